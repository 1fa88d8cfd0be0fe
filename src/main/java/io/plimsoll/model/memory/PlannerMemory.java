package io.plimsoll.model.memory;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.operation.ActionTarget;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state that the planner carries from one pass to the next.
 *
 * @param timers by key: since when a condition has held without a break, not counting unobserved time
 * @param slices by group id and slice name
 * @param lastSeenDraining by node UID: when a node that still exists was last seen draining
 * @param moves by controller UID: the workloads that a drain has recently moved
 * @param observedSlices the slices of observed groups; the engine keeps these, and the planner does not read them
 * @param startFirstBackoffs by ReplicaSet UID: the workloads whose replacement pod did not come up
 */
public record PlannerMemory(
        Map<String, Instant> timers,
        Map<String, SliceMemory> slices,
        Map<String, Instant> lastSeenDraining,
        Map<String, Move> moves,
        SavingsMemory savings,
        List<ObservedSlice> observedSlices,
        @AddedLater Map<String, Backoff> startFirstBackoffs,
        @AddedLater List<Interruption> interruptions) {
    public static final PlannerMemory EMPTY =
            new PlannerMemory(Map.of(), Map.of(), Map.of(), Map.of(), SavingsMemory.EMPTY);

    public PlannerMemory(
            Map<String, Instant> timers,
            Map<String, SliceMemory> slices,
            Map<String, Instant> lastSeenDraining,
            Map<String, Move> moves,
            SavingsMemory savings) {
        this(timers, slices, lastSeenDraining, moves, savings, List.of(), Map.of(), List.of());
    }

    /** Returns what is remembered of a group's slices, whether or not it is listed now. */
    public Stream<SliceMemory> slicesOf(UUID group) {
        String prefix = group + "/";
        return slices.entrySet().stream()
                .filter(slice -> slice.getKey().startsWith(prefix))
                .map(Map.Entry::getValue);
    }

    public PlannerMemory withSlices(Map<String, SliceMemory> others) {
        return new PlannerMemory(
                timers, others, lastSeenDraining, moves, savings, observedSlices, startFirstBackoffs, interruptions);
    }

    public PlannerMemory withStartFirstBackoffs(Map<String, Backoff> others) {
        return new PlannerMemory(
                timers, slices, lastSeenDraining, moves, savings, observedSlices, others, interruptions);
    }

    public PlannerMemory withInterruptions(List<Interruption> others) {
        return new PlannerMemory(
                timers, slices, lastSeenDraining, moves, savings, observedSlices, startFirstBackoffs, others);
    }

    public PlannerMemory withObservedSlices(List<ObservedSlice> others) {
        return new PlannerMemory(
                timers, slices, lastSeenDraining, moves, savings, others, startFirstBackoffs, interruptions);
    }

    /** A slice's size when it was last seen, and the size that Plimsoll would then have given it. */
    public record ObservedSlice(ActionTarget slice, int size, int plimsollSize) {}

    /**
     * A workload's latest move.
     *
     * @param at when it last had a pod to evict, or when the move went wrong
     * @param replicas how many pods it had when the move began, or has had since if that is fewer
     * @param from the latest drain that began to move it
     */
    public record Move(
            Instant at,
            int replicas,
            MoveOutcome outcome,
            @AddedLater @Nullable MoveOrigin from) {}

    public record MoveOrigin(String node, Instant begunAt) {}

    /** How a move ended, from best to worst. Callers compare by this order. */
    public enum MoveOutcome {
        MOVED,

        /** A node then had to be added or kept for one of its pods. */
        NEEDED_A_NODE,
        /** Its pods then took headroom slots, for which a node was added or kept. */
        TOOK_HEADROOM,
        /** A pod that was started first was put in another zone, and would have left the old pod's without one. */
        LEFT_ITS_ZONE,
        /** One of its pods then had nowhere to go at all. */
        STRANDED,
        /** One of its pods was put back on the node that it was to leave. */
        RETURNED
    }
}
