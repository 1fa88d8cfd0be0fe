package io.plimsoll.whatif.recommendations;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.planning.Planner;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.template.Price;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses which sets of fixes to simulate, and simulates them.
 *
 * <p>A node is removed only when all its reasons are resolved, so the sets are those that nodes need: first all of
 * them together, then the harmless ones, then each alone, the most valuable first. A simulation may add two more sets:
 * one without the fixes that freed nothing, and one with fixes for the reasons that it revealed.
 */
final class FixSearch {
    private final Snapshot snapshot;
    private final Set<String> goingAnyway;
    private final List<Action> boughtAnyway;
    private final FixCatalog fixes;
    private final Map<String, Price> prices = new HashMap<>();
    private final Map<String, Set<Fix>> needs = new TreeMap<>();
    private final Map<String, Set<Fix>> laterNeeds = new HashMap<>();
    private final Deque<Set<Fix>> untried = new ArrayDeque<>();
    private final Set<Set<Fix>> tried = new HashSet<>();

    FixSearch(Snapshot snapshot, SimulationResult baseline, Set<Harm> unwanted) {
        this.boughtAnyway = growActions(baseline);
        this.snapshot = snapshot;
        this.goingAnyway = freedIn(baseline);
        this.fixes = new FixCatalog(snapshot, unwanted);
        needs.putAll(needsIn(baseline));
        if (needs.isEmpty()) {
            return;
        }
        ClusterModel.of(snapshot).nodes().stream()
                .filter(NodeState::managed)
                .forEach(state ->
                        prices.put(state.name(), Price.of(state.slice().prices().of(state))));
        Map<Set<Fix>, BigDecimal> atStake = new LinkedHashMap<>();
        needs.forEach((node, itsFixes) -> atStake.merge(itsFixes, price(node).hourly(), BigDecimal::add));
        untried.add(union(atStake.keySet().stream()));
        untried.add(union(atStake.keySet().stream()
                .filter(set -> set.stream().allMatch(fix -> fix.harms().isEmpty()))));
        atStake.entrySet().stream()
                .sorted(Map.Entry.<Set<Fix>, BigDecimal>comparingByValue().reversed())
                .forEach(entry -> untried.add(entry.getKey()));
    }

    List<FixOutcome> run(int maxSimulations) {
        List<FixOutcome> outcomes = new ArrayList<>();
        while (!untried.isEmpty() && outcomes.size() < maxSimulations) {
            Set<Fix> next = untried.removeFirst();
            if (!next.isEmpty() && tried.add(next)) {
                outcomes.add(simulate(next));
            }
        }
        return outcomes;
    }

    /** Returns how many sets of fixes have not been simulated. */
    int untriedCount() {
        return (int) untried.stream()
                .filter(set -> !set.isEmpty() && !tried.contains(set))
                .distinct()
                .count();
    }

    private FixOutcome simulate(Set<Fix> chosen) {
        SnapshotDraft draft = new SnapshotDraft(snapshot);
        chosen.forEach(fix -> fix.applyTo(draft));
        SimulationResult result = SimulationResult.of(draft.build());
        Set<String> going = freedIn(result);
        List<String> freed =
                going.stream().filter(node -> !goingAnyway.contains(node)).toList();
        List<String> kept =
                goingAnyway.stream().filter(node -> !going.contains(node)).toList();
        List<Fix> inOrder = chosen.stream().sorted(Fix.IN_ORDER).toList();
        FixOutcome outcome = new FixOutcome(
                chosen,
                inOrder.stream().map(fix -> fix.describe(result)).toList(),
                inOrder.stream().flatMap(fix -> fix.remedies(result).stream()).toList(),
                freed,
                kept,
                bought(result),
                saved(freed, kept, result),
                draft.policyPatch());
        followUp(outcome, result);
        return outcome;
    }

    private void followUp(FixOutcome outcome, SimulationResult result) {
        Set<Fix> chosen = outcome.fixes();
        Set<Fix> used = union(outcome.freed().stream()
                .flatMap(node -> Stream.of(known(node), laterNeeds.getOrDefault(node, Set.of()))));
        Map<String, Set<Fix>> revealed = needsIn(result);
        revealed.entrySet()
                .removeIf(node -> Collections.disjoint(known(node.getKey()), chosen)
                        || known(node.getKey()).containsAll(node.getValue()));
        revealed.forEach(
                (node, more) -> laterNeeds.merge(node, more, (some, others) -> union(Stream.of(some, others))));
        if (!revealed.isEmpty()) {
            untried.addFirst(union(Stream.concat(Stream.of(chosen), revealed.values().stream())));
        }
        untried.addFirst(used.stream().filter(chosen::contains).collect(Collectors.toSet()));
    }

    private Map<String, Set<Fix>> needsIn(SimulationResult result) {
        Map<String, Set<Fix>> found = new HashMap<>();
        result.nodes().stream()
                .filter(node -> node.verdict() == Verdict.BLOCKED || node.verdict() == Verdict.NEEDED)
                .forEach(node -> found.put(node.name(), fixes.neededBy(node)));
        found.values().removeIf(Set::isEmpty);
        return found;
    }

    private Price saved(List<String> freed, List<String> kept, SimulationResult result) {
        List<Action> room = growActions(result);
        return new Price(
                cost(freed).subtract(cost(kept)).subtract(cost(room, result)).add(cost(boughtAnyway, result)),
                Stream.concat(freed.stream(), kept.stream())
                                .anyMatch(node -> price(node).estimated())
                        || room.stream().anyMatch(grow -> slice(grow, result).priceEstimated()));
    }

    private Map<String, Integer> bought(SimulationResult result) {
        Map<String, Integer> more = new TreeMap<>();
        growActions(result)
                .forEach(grow -> more.merge(requireNonNull(grow.target().nodeGroup()), grow.count(), Integer::sum));
        boughtAnyway.forEach(
                grow -> more.merge(requireNonNull(grow.target().nodeGroup()), -grow.count(), Integer::sum));
        more.values().removeIf(count -> count <= 0);
        return more;
    }

    /** Returns the grow actions, except for replacements, whose old nodes do not count as freed either. */
    private static List<Action> growActions(SimulationResult result) {
        return result.actions().stream()
                .filter(action -> action.type() == ActionType.GROW
                        && action.reasons().stream()
                                .noneMatch(reason ->
                                        Planner.CAUSES.termsOf(reason.code()).savesMoney()))
                .toList();
    }

    private static BigDecimal cost(List<Action> grows, SimulationResult result) {
        return grows.stream()
                .map(grow -> slice(grow, result).hourlyPrice().multiply(BigDecimal.valueOf(grow.count())))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static SliceStatus slice(Action grow, SimulationResult result) {
        return result.nodeGroups().stream()
                .filter(group -> group.id().equals(grow.target().nodeGroupId()))
                .flatMap(group -> group.slices().stream())
                .filter(slice -> slice.name().equals(grow.target().slice()))
                .findFirst()
                .orElseThrow();
    }

    private BigDecimal cost(List<String> nodes) {
        return nodes.stream().map(node -> price(node).hourly()).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private Set<Fix> known(String node) {
        return needs.getOrDefault(node, Set.of());
    }

    private Price price(String node) {
        return requireNonNull(prices.get(node));
    }

    private static Set<String> freedIn(SimulationResult result) {
        return result.freed().stream().map(NodeVerdict::name).collect(Collectors.toCollection(TreeSet::new));
    }

    private static Set<Fix> union(Stream<Set<Fix>> sets) {
        return sets.flatMap(Set::stream).collect(Collectors.toSet());
    }
}
