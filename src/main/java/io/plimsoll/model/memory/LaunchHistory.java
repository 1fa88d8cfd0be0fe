package io.plimsoll.model.memory;

import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.price.Offering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a slice launches, and what it launched when its older machines were made. Nodes' labels do not always say, and
 * anyone who can edit a node can change them.
 *
 * @param current as of the last pass; empty if the provider stated none
 */
public record LaunchHistory(List<Offering> current, List<Earlier> earlier) {
    public static final LaunchHistory NONE = new LaunchHistory(List.of(), List.of());

    /** The machines that are left from the time when the slice launched these offerings. */
    public record Earlier(List<Offering> offerings, List<String> machines) {}

    /**
     * Returns the history as of this listing.
     *
     * @param seenBefore the ids of the machines that the last pass knew, which no new definition can have made
     */
    public LaunchHistory followedBy(Slice listed, Stream<String> seenBefore) {
        List<Offering> launched = listed.definition().offerings();
        if (earlier.isEmpty() && launched.equals(current)) {
            return this;
        }
        List<Earlier> all = new ArrayList<>(earlier);
        if (!current.isEmpty() && !launched.equals(current)) {
            all.add(new Earlier(current, seenBefore.sorted().toList()));
        }
        Set<String> unassigned =
                listed.machines().stream().map(Machine::id).collect(Collectors.toCollection(HashSet::new));
        List<Earlier> kept = new ArrayList<>();
        for (Earlier each : all) {
            List<String> left = new ArrayList<>(each.machines());
            left.removeIf(machine -> !unassigned.remove(machine));
            if (!left.isEmpty() && !each.offerings().equals(launched)) {
                kept.add(new Earlier(each.offerings(), List.copyOf(left)));
            }
        }
        return new LaunchHistory(launched, List.copyOf(kept));
    }

    /** Returns a look-up of what each machine may be, by its id. */
    public Function<String, List<Offering>> byMachine() {
        Map<String, List<Offering>> older = new HashMap<>();
        earlier.forEach(each -> each.machines().forEach(machine -> older.put(machine, each.offerings())));
        return machine -> older.getOrDefault(machine, current);
    }

    /** Returns all that the slice's machines may be. */
    public Stream<Offering> offerings() {
        return Stream.concat(current.stream(), earlier.stream().flatMap(each -> each.offerings().stream()));
    }
}
