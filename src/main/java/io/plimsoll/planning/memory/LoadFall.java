package io.plimsoll.planning.memory;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.planning.template.Price;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * Notices when the services' requests have fallen well below their peak since a move or a replacement failed. What
 * failed in a full cluster says little about an emptier one, so those back-offs then end. Under a steady load they run
 * their course.
 *
 * @param peak what to remember: the highest load since such a failure, or 0 if none is remembered
 */
public record LoadFall(boolean happened, double peak) {
    /** The load has fallen once it is less than this share of the peak. */
    private static final double SHARE_OF_PEAK = 0.75;

    /** After a rollback, a controller may still have to remove a pod that was started first. */
    private static final Duration SETTLED_AFTER_DRAIN = Duration.ofSeconds(30);

    public static LoadFall in(Snapshot snapshot) {
        if (!anyFailure(snapshot)) {
            return new LoadFall(false, 0);
        }
        // A pod that is being moved may exist twice, or be about to be recreated. Neither may look like a fall.
        double peak = snapshot.memory().savings().peakLoad();
        if (load(snapshot, pod -> true) < SHARE_OF_PEAK * peak) {
            return new LoadFall(true, 0);
        }
        boolean moving = snapshot.operations().stream().anyMatch(operation -> operation.type() == ActionType.DRAIN)
                || snapshot.memory().lastSeenDraining().values().stream()
                        .anyMatch(at -> snapshot.now().isBefore(at.plus(SETTLED_AFTER_DRAIN)));
        return new LoadFall(
                false,
                moving
                        ? peak
                        : Math.max(peak, load(snapshot, pod -> !pod.terminating() && !mayBeExtra(pod, snapshot))));
    }

    /** A rollback can be late, and the ReplicaSet then has yet to drop the pod that was started first. */
    private static boolean mayBeExtra(Pod pod, Snapshot snapshot) {
        return pod.detached()
                || (!pod.ready()
                        && pod.controller()
                                .filter(owner -> snapshot.memory().moves().containsKey(owner.uid()))
                                .isPresent());
    }

    private static boolean anyFailure(Snapshot snapshot) {
        PlannerMemory memory = snapshot.memory();
        return !memory.savings().replacementBackoffs().isEmpty()
                || memory.moves().values().stream()
                        .anyMatch(move -> move.outcome() == PlannerMemory.MoveOutcome.NEEDED_A_NODE)
                || !DrainHistory.rolledBackNodes(snapshot).isEmpty();
    }

    /** Returns the estimated price of the pods' requests. Jobs and builds come and go all the time, and DaemonSets with the nodes. */
    private static double load(Snapshot snapshot, Predicate<Pod> counted) {
        double load = 0;
        for (Pod pod : snapshot.cluster().pods()) {
            if (!pod.daemonOrStatic()
                    && !pod.ownedByJob()
                    && !pod.shape().eviction().runsToCompletion()
                    && counted.test(pod)) {
                load += Price.estimate(pod.demands().requests());
            }
        }
        return load;
    }
}
