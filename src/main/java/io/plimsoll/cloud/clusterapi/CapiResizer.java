package io.plimsoll.cloud.clusterapi;

import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Hazard;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Changes the replicas of one group. An instance serves one call.
 *
 * <p>Cluster API answers fewer replicas by deleting the surplus, starting with Machines that are marked with the
 * delete annotation. So the replicas are lowered only after a read in which the marked Machines are exactly that
 * surplus, and only if the group has not changed since. Nothing needs remembering across a crash: once they are
 * lowered, there is a surplus or a deleted Machine, and either stops a repeat.
 */
final class CapiResizer {
    private static final int MAX_ATTEMPTS = 6;

    private final CapiClient api;
    private final ClusterApiGroup settings;

    /** Holds the Machines that this call has marked, or may have. */
    private final Set<String> marked = new HashSet<>();

    CapiResizer(CapiClient api, ClusterApiGroup settings) {
        this.api = api;
        this.settings = settings;
    }

    void grow(GrowRequest request) {
        int size = request.fromSize() + request.count();
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            CapiGroup group = read();
            if (group.replicas() >= size) {
                return;
            }
            refuseFor(group, Hazard.Stops.GROWTH);
            if (size > group.bounds().maxSize()) {
                throw CloudException.refused("%s may have %d Machines at most."
                        .formatted(group, group.bounds().maxSize()));
            }
            if (api.scale(group, size)) {
                return;
            }
        }
        throw keepsChanging();
    }

    void remove(String machineId) {
        CapiGroup group = read();
        List<CapiMachine> live = group.live();
        Optional<CapiMachine> target =
                live.stream().filter(member -> member.id().equals(machineId)).findFirst();
        if (target.isEmpty()) {
            return;
        }
        boolean onlyOneMarked =
                live.stream().filter(CapiMachine::marked).toList().equals(List.of(target.get()));
        if (onlyOneMarked
                && live.size() == group.replicas() + 1
                && (group.populatedSets().size() < 2
                        || group.revisions()
                                .shrinksFirst()
                                .filter(target.get()::belongsTo)
                                .isPresent())) {
            return;
        }
        // With a replica unfilled, Cluster API would give up that and keep the Machine.
        if (live.size() != group.replicas()) {
            throw notCaughtUp(group);
        }
        if (group.replicas() <= group.bounds().minSize()) {
            throw CloudException.refused("%s must have %d Machines at least."
                    .formatted(group, group.bounds().minSize()));
        }
        lower(group, group.replicas() - 1, Set.of(machineId));
    }

    void trimUnfilled() {
        CapiGroup group = read();
        List<CapiMachine> live = group.live();
        int launched = (int) live.stream().filter(CapiMachine::launched).count();
        int size = Math.max(launched, Math.min(group.bounds().minSize(), group.replicas() - group.terminalFailures()));
        if (size < group.replicas()) {
            Set<String> toDelete = live.stream()
                    .filter(member -> !member.launched())
                    .sorted(Comparator.comparing(member -> !member.failed()))
                    .limit(Math.max(0, live.size() - size))
                    .map(CapiMachine::id)
                    .collect(Collectors.toSet());
            lower(group, size, toDelete);
        }
    }

    private void lower(CapiGroup first, int size, Set<String> toDelete) {
        Set<String> withNodes = withNodes(first, toDelete);
        boolean lowering = false;
        try {
            CapiGroup group = first;
            for (int attempt = 1; ; attempt++) {
                if (group.replicas() != first.replicas() || !withNodes.containsAll(withNodes(group, toDelete))) {
                    throw keepsChanging();
                }
                check(group, size, toDelete);
                lowering = !setMarks(group, toDelete);
                if (lowering && api.scale(group, size)) {
                    return;
                }
                lowering = false;
                if (attempt == MAX_ATTEMPTS) {
                    throw keepsChanging();
                }
                group = read();
            }
        } catch (CloudException failed) {
            // If the replicas may have been lowered, only the marks keep Cluster API from choosing by itself.
            if (!lowering || failed.failure().kind() != CloudFailure.Kind.UNKNOWN_OUTCOME) {
                removeOurMarks();
            }
            throw failed;
        }
    }

    private static Set<String> withNodes(CapiGroup group, Set<String> toDelete) {
        return group.live().stream()
                .filter(CapiMachine::hasNode)
                .map(CapiMachine::id)
                .filter(toDelete::contains)
                .collect(Collectors.toSet());
    }

    private static void check(CapiGroup group, int size, Set<String> toDelete) {
        refuseFor(group, Hazard.Stops.REMOVAL);
        group.revisions().shrinksFirst().ifPresent(old -> checkOnDelete(group, old, size, toDelete));
        List<CapiMachine> staying = group.live().stream()
                .filter(member -> !toDelete.contains(member.id()))
                .toList();
        if (staying.size() > size || group.live().size() > group.replicas() || !controllersCaughtUp(group)) {
            throw notCaughtUp(group);
        }
        // A Machine that is created just now has no mark, and is deleted first only because it has no node.
        boolean newMachinesDue = group.live().size() < group.replicas();
        staying.stream()
                .filter(member -> member.launched() && member.hasHighDeletePriority())
                .filter(member ->
                        newMachinesDue || (group.ranksMarksWithUnhealthy() && namedBefore(member, group, toDelete)))
                .findFirst()
                .ifPresent(member -> {
                    throw retryLater("Machine %s is not healthy, so Cluster API could delete it in place of %s."
                            .formatted(member.object().name(), newMachinesDue ? "a new one" : "the annotated one"));
                });
    }

    /** Throws unless the old MachineSet, from which Cluster API takes every replica, would lose just these Machines. */
    private static void checkOnDelete(CapiGroup group, CapiObject old, int size, Set<String> toDelete) {
        List<CapiMachine> inOld =
                group.live().stream().filter(member -> member.belongsTo(old)).toList();
        if (inOld.stream().map(CapiMachine::id).filter(toDelete::contains).count() != group.replicas() - size) {
            throw CloudException.refused(
                    "%s has the strategy OnDelete, so with fewer replicas Cluster API would delete another Machine, of MachineSet %s."
                            .formatted(group, old.name()));
        }
        int inSets = group.sets().stream()
                .mapToInt(set -> set.number("/spec/replicas"))
                .sum();
        if (inOld.size() != old.number("/spec/replicas") || inSets != group.replicas()) {
            throw notCaughtUp(group);
        }
    }

    /** Returns whether its name sorts before that of a Machine that is to be deleted. */
    private static boolean namedBefore(CapiMachine member, CapiGroup group, Set<String> toDelete) {
        return group.members().stream()
                .filter(other -> toDelete.contains(other.id()) || other.object().deleting())
                .anyMatch(
                        other -> member.object().name().compareTo(other.object().name()) < 0);
    }

    /**
     * Returns whether the controllers have caught up with the group, so that no rollout is about to begin and no
     * machine is unknown.
     */
    private static boolean controllersCaughtUp(CapiGroup group) {
        CapiObject object = group.object();
        if (group.pool()) {
            Set<String> known =
                    group.members().stream().map(CapiMachine::providerId).collect(Collectors.toSet());
            return object.each("/spec/providerIDList").allMatch(id -> known.contains(id.text("")));
        }
        return object.text("/status/observedGeneration").equals(object.text("/metadata/generation"))
                && object.number("/status/replicas") <= group.members().size();
    }

    /**
     * Marks the Machines to delete, and removes any mark that an interrupted call has left. Returns false if there was
     * nothing to write.
     */
    private boolean setMarks(CapiGroup group, Set<String> toDelete) {
        boolean wrote = false;
        for (CapiMachine member : group.live()) {
            boolean target = toDelete.contains(member.id());
            if (target != member.marked()) {
                if (target) {
                    marked.add(member.id());
                }
                api.annotate(member, CapiMachine.DELETE_ANNOTATION, target ? CapiMachine.OUR_VALUE : null);
                wrote = true;
            }
        }
        return wrote;
    }

    /**
     * Removes this call's marks, unless someone has lowered the replicas: another Machine would then be deleted
     * instead.
     */
    private void removeOurMarks() {
        if (marked.isEmpty()) {
            return;
        }
        try {
            CapiGroup group = read();
            if (group.live().size() <= group.replicas()) {
                group.live().stream()
                        .filter(member -> member.markedByUs() && marked.contains(member.id()))
                        .forEach(member -> api.annotate(member, CapiMachine.DELETE_ANNOTATION, null));
            }
        } catch (CloudException leftForTheNextLowering) {
            marked.clear();
        }
    }

    private CapiGroup read() {
        return CapiGroupReader.find(
                        CapiGroupReader.read(api, requireNonNull(settings.namespace()), Set.of(settings.kind())),
                        settings)
                .orElseThrow(() -> CloudException.refused("There is no " + settings.key() + "."))
                .requireKnownMembers();
    }

    private static void refuseFor(CapiGroup group, Hazard.Stops change) {
        CapiHazards.of(group).stream()
                .filter(hazard -> hazard.stops() == change || hazard.stops() == Hazard.Stops.EVERYTHING)
                .map(Hazard::message)
                .findFirst()
                .or(() -> group.managedBy().map(other -> group + " is scaled by " + other + "."))
                .ifPresent(message -> {
                    throw CloudException.refused(message);
                });
    }

    private static CloudException notCaughtUp(CapiGroup group) {
        return retryLater("Cluster API has yet to catch up with %s, which has %d Machines for %d replicas."
                .formatted(group, group.live().size(), group.replicas()));
    }

    private CloudException keepsChanging() {
        return retryLater(settings.key() + " changed while it was being resized.");
    }

    private static CloudException retryLater(String message) {
        return new CloudException(CloudFailure.of(CloudFailure.Kind.THROTTLED, message));
    }
}
