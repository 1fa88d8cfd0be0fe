package io.plimsoll.planning.memory;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.memory.SavingsMemory;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/** Limits how often a workload is moved to save money. The allowance grows with its replicas, so a large one is not slowed. */
public final class MoveLimit {
    private static final Duration PERIOD = Duration.ofHours(1);

    private final Instant now;
    private final int movesPerReplica;
    private final ToIntFunction<ControllerRef> replicas;
    private final Map<String, SavingsMemory.MoveCount> tallies;

    MoveLimit(Snapshot snapshot, ToIntFunction<ControllerRef> replicas) {
        this.now = snapshot.now();
        this.movesPerReplica = snapshot.policy().scaleDown().savings().maxMovesPerHour();
        this.replicas = replicas;
        this.tallies = new TreeMap<>(snapshot.memory().savings().moveCounts());
        tallies.values().removeIf(tally -> !now.isBefore(tally.since().plus(PERIOD)));
    }

    public void recordMoves(List<Pod> pods) {
        for (Pod pod : pods) {
            pod.controller().ifPresent(owner -> {
                int size = replicas.applyAsInt(owner);
                SavingsMemory.MoveCount known =
                        tallies.getOrDefault(owner.uid(), new SavingsMemory.MoveCount(now, 0, size));
                tallies.put(owner.uid(), new SavingsMemory.MoveCount(known.since(), movesAt(size, known) + 1, size));
            });
        }
    }

    /** Returns the moves that count at this size. A scale-in takes its share of them along with the pods that it ends. */
    private static int movesAt(int size, SavingsMemory.MoveCount tally) {
        return size >= tally.replicas()
                ? tally.pods()
                : (int) Math.round((double) tally.pods() * size / tally.replicas());
    }

    /** Returns a reason for each workload among the pods that has used up its moves. */
    public List<Reason> objections(List<Pod> pods) {
        if (tallies.isEmpty()) {
            return List.of();
        }
        return pods.stream().flatMap(pod -> objection(pod).stream()).distinct().toList();
    }

    public Map<String, SavingsMemory.MoveCount> tallies() {
        return tallies;
    }

    private Optional<Reason> objection(Pod pod) {
        ControllerRef owner = pod.shape().controller();
        SavingsMemory.MoveCount tally = owner == null ? null : tallies.get(owner.uid());
        if (owner == null || tally == null) {
            return Optional.empty();
        }
        int size = replicas.applyAsInt(owner);
        int moves = movesAt(size, tally);
        if (moves < movesPerReplica * size) {
            return Optional.empty();
        }
        Subject workload = Subject.workloadOf(pod);
        return Optional.of(ReasonCode.MOVED_TOO_OFTEN.about(
                workload,
                "%s has %s and has had %s since %s, so it is not moved to save money before %s."
                        .formatted(
                                workload,
                                Words.count(size, "pod"),
                                Words.count(moves, "move"),
                                Words.time(tally.since()),
                                Words.time(tally.since().plus(PERIOD)))));
    }
}
