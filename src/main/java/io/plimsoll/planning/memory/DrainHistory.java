package io.plimsoll.planning.memory;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.memory.PlannerMemory.Move;
import io.plimsoll.model.memory.PlannerMemory.MoveOrigin;
import io.plimsoll.model.memory.PlannerMemory.MoveOutcome;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Remembers what drains did, so that one which went wrong is not soon tried again. */
public final class DrainHistory {
    private static final Duration NODE_BACKOFF = Duration.ofMinutes(5);
    private static final Duration MOVE_TRACKED_FOR = Duration.ofMinutes(10);
    private static final Duration REPLACED_WITHIN = Duration.ofMinutes(1);
    private static final Duration CREATION_RETRIED_FOR = Duration.ofMinutes(5);
    private static final Duration WORKLOAD_BACKOFF = Duration.ofHours(12);

    private final Snapshot snapshot;
    private final Instant now;
    private final MoveLimit moveLimit;
    private final StartFirstBackoffs startFirstBackoffs;
    private final Map<String, Instant> lastSeenDraining = new TreeMap<>();
    private final Map<String, Move> moves = new TreeMap<>();
    private final Map<String, Integer> replicas = new HashMap<>();

    public DrainHistory(Snapshot snapshot, LoadFall loadFall) {
        this.snapshot = snapshot;
        this.now = snapshot.now();
        this.moveLimit = new MoveLimit(snapshot, this::replicasOf);
        this.startFirstBackoffs = new StartFirstBackoffs(snapshot);
        lastSeenDraining.putAll(snapshot.memory().lastSeenDraining());
        lastSeenDraining.values().removeIf(at -> !now.isBefore(at.plus(NODE_BACKOFF)));
        moves.putAll(snapshot.memory().moves());
        moves.values().removeIf(move -> !now.isBefore(expiryOf(move)));
        if (loadFall.happened()) {
            lastSeenDraining.keySet().removeAll(rolledBackNodes(snapshot));
            moves.values().removeIf(move -> move.outcome() == MoveOutcome.NEEDED_A_NODE);
        }
        if (!moves.isEmpty()) {
            Set<String> drained = snapshot.cluster().nodes().stream()
                    .filter(node -> lastSeenDraining.containsKey(node.uid()))
                    .map(Node::name)
                    .collect(Collectors.toCollection(HashSet::new));
            trackScaleIns(drained);
            noteReturns(drained);
        }
    }

    /**
     * Lowers each move's replica count to the fewest since it began, so that any later rise counts as the workload's
     * own growth.
     */
    private void trackScaleIns(Set<String> draining) {
        Map<String, Integer> counts = new HashMap<>();
        for (Pod pod : snapshot.cluster().pods()) {
            ControllerRef owner = pod.shape().controller();
            // An evicted pod counts until its controller has made another.
            if (owner != null
                    && moves.containsKey(owner.uid())
                    && (!pod.terminating() || draining.contains(pod.status().node()))) {
                counts.merge(owner.uid(), 1, Integer::sum);
            }
        }
        moves.replaceAll((uid, move) -> {
            int lowest = Math.min(move.replicas(), Math.max(counts.getOrDefault(uid, 0), lowestCredibleCount(move)));
            return new Move(move.at(), lowest, move.outcome(), move.from());
        });
    }

    /**
     * Returns the lowest count that is taken for a real scale-in. With no pod, the only one is being replaced. With
     * one, a quota or a webhook may be refusing the replacement of another, and for a while the last ready pod waits
     * for that.
     */
    private int lowestCredibleCount(Move move) {
        MoveOrigin from = move.from();
        return from != null && now.isBefore(from.begunAt().plus(CREATION_RETRIED_FOR)) ? 2 : 1;
    }

    /**
     * Finds evicted pods whose replacements are on the node that they left, as happens where a pod template names its
     * node.
     */
    private void noteReturns(Set<String> drained) {
        Set<String> rolledBack = new HashSet<>(drained);
        snapshot.operations().forEach(open -> rolledBack.remove(open.target().node()));
        if (rolledBack.isEmpty()) {
            return;
        }
        for (Pod pod : snapshot.cluster().pods()) {
            if (rolledBack.contains(pod.status().node())) {
                pod.controller()
                        .map(owner -> moves.get(owner.uid()))
                        .filter(move -> move.outcome() == MoveOutcome.MOVED)
                        .map(Move::from)
                        .filter(from -> from.node().equals(pod.status().node())
                                && pod.createdAt().isAfter(from.begunAt()))
                        .ifPresent(from -> recordFailedMove(pod, MoveOutcome.RETURNED));
            }
        }
    }

    /** Returns the UIDs of the nodes that were draining a short time ago, and are now open to pods. */
    static Set<String> rolledBackNodes(Snapshot snapshot) {
        Map<String, Instant> drained = snapshot.memory().lastSeenDraining();
        if (drained.isEmpty()) {
            return Set.of();
        }
        Set<String> uids = snapshot.cluster().nodes().stream()
                .filter(node -> drained.containsKey(node.uid())
                        && node.marks().drainOperationId().isEmpty())
                .map(Node::uid)
                .collect(Collectors.toCollection(HashSet::new));
        snapshot.operations().forEach(open -> uids.remove(open.target().nodeUid()));
        return uids;
    }

    public MoveLimit moveLimit() {
        return moveLimit;
    }

    public StartFirstBackoffs startFirstBackoffs() {
        return startFirstBackoffs;
    }

    /** Notes that a node is being drained of these pods. */
    public void recordDrain(Node node, List<Pod> pods) {
        // Drains that follow each other extend a move, and must not keep its count from before the workload grew.
        boolean begins = lastSeenDraining.put(node.uid(), now) == null;
        for (Pod pod : pods) {
            ControllerRef owner = pod.shape().controller();
            if (owner == null) {
                continue;
            }
            Move known = moves.get(owner.uid());
            if (known == null || (begins && known.outcome() == MoveOutcome.MOVED)) {
                int count = Math.max(replicasOf(owner), known == null ? 0 : known.replicas());
                moves.put(owner.uid(), new Move(now, count, MoveOutcome.MOVED, new MoveOrigin(node.name(), now)));
            } else if (known.outcome() == MoveOutcome.MOVED) {
                moves.put(owner.uid(), new Move(now, known.replicas(), known.outcome(), known.from()));
            }
        }
    }

    /** Notes that a drain was cancelled for a reason that is no fault of the node, so the node gets no back-off. */
    public void skipBackoff(Node node) {
        lastSeenDraining.remove(node.uid());
    }

    /**
     * Whether the pod replaces one that we evicted: it was created while its workload was moved, and that has not
     * grown since.
     */
    public boolean replacesEvictedPod(Pod pod) {
        return pod.controller()
                .flatMap(owner -> Optional.ofNullable(moves.get(owner.uid()))
                        .filter(move -> now.isBefore(move.at().plus(MOVE_TRACKED_FOR)))
                        .filter(move -> !pod.createdAt().isAfter(replacementDeadline(move, pod)))
                        .filter(move -> replicasOf(owner) <= move.replicas()))
                .isPresent();
    }

    /**
     * Returns the latest time for a replacement's creation. The last eviction follows the last pass that saw the pod,
     * and some controllers then wait for the pod to stop.
     */
    private Instant replacementDeadline(Move move, Pod pod) {
        return move.at()
                .plus(snapshot.policy().scanInterval())
                .plus(pod.shape().eviction().gracePeriod())
                .plus(REPLACED_WITHIN);
    }

    /** Counts the outcome against the pod's workload, if the pod replaces one that we evicted. */
    public void recordFailedMove(Pod pod, MoveOutcome outcome) {
        if (replacesEvictedPod(pod)) {
            moves.computeIfPresent(
                    pod.controller().orElseThrow().uid(),
                    (uid, move) -> outcome.compareTo(move.outcome()) > 0
                            ? new Move(now, move.replicas(), outcome, move.from())
                            : move);
        }
    }

    /** Notes that the replacement of this detached pod was put in another zone. */
    public void recordLeftZone(Pod pod) {
        moves.computeIfPresent(
                pod.controller().orElseThrow().uid(),
                (uid, move) -> new Move(now, move.replicas(), MoveOutcome.LEFT_ITS_ZONE, move.from()));
    }

    /**
     * Notes that a node is bought or kept for a group's headroom. That counts against the pods that our drains moved
     * into the group, unless another pod came last: the scheduler spreads pods, and so can break up slots that a plan
     * left whole.
     */
    public void recordHeadroomTaken(List<Pod> podsInGroup) {
        List<Pod> recent = podsInGroup.stream()
                .filter(pod ->
                        !pod.daemonOrStatic() && now.isBefore(pod.createdAt().plus(MOVE_TRACKED_FOR)))
                .toList();
        Instant latest = recent.stream()
                .map(Pod::createdAt)
                .max(Comparator.naturalOrder())
                .orElse(now);
        if (recent.stream().filter(pod -> pod.createdAt().equals(latest)).allMatch(this::replacesEvictedPod)) {
            recent.forEach(pod -> recordFailedMove(pod, MoveOutcome.TOOK_HEADROOM));
        }
    }

    /** Whether a drain is moving the pod's workload, or has just done so. */
    public boolean recentlyMoved(Pod pod) {
        return pod.controller()
                .map(owner -> moves.get(owner.uid()))
                .filter(move -> move.outcome() == MoveOutcome.MOVED)
                .isPresent();
    }

    public boolean anyMoves() {
        return !moves.isEmpty();
    }

    /** Objects to moving a pod whose workload's last move ended at least this badly. */
    public Optional<Reason> failedMoveReason(Pod pod, MoveOutcome atLeast) {
        return pod.controller()
                .map(owner -> moves.get(owner.uid()))
                .filter(move -> move.outcome().compareTo(atLeast) >= 0)
                .map(move -> ReasonCode.MOVE_FAILED_BEFORE.about(
                        Subject.workloadOf(pod),
                        "Moving %s %s at %s, so it is not moved again before %s."
                                .formatted(
                                        Subject.workloadOf(pod),
                                        switch (move.outcome()) {
                                            case TOOK_HEADROOM -> "took slots of a headroom";
                                            case LEFT_ITS_ZONE -> "started a pod in another zone";
                                            case RETURNED -> "only brought a pod back to the same node";
                                            case MOVED, NEEDED_A_NODE, STRANDED -> "left a pod without a node";
                                        },
                                        Words.time(move.at()),
                                        Words.time(expiryOf(move)))));
    }

    /** Objects to a node that was draining a short time ago and is still here. */
    public Optional<Reason> rolledBackReason(Node node) {
        return Optional.ofNullable(lastSeenDraining.get(node.uid()))
                .map(at -> ReasonCode.DRAIN_ROLLED_BACK.about(
                        Subject.node(node.name()),
                        "A drain of %s was rolled back, so it is not tried again before %s."
                                .formatted(node.name(), Words.time(at.plus(NODE_BACKOFF)))));
    }

    public Map<String, Instant> lastSeenDraining() {
        return lastSeenDraining;
    }

    public Map<String, Move> moves() {
        return moves;
    }

    private static Instant expiryOf(Move move) {
        return move.at().plus(move.outcome() == MoveOutcome.MOVED ? MOVE_TRACKED_FOR : WORKLOAD_BACKOFF);
    }

    private int replicasOf(ControllerRef owner) {
        if (replicas.isEmpty()) {
            snapshot.cluster().pods().stream()
                    .filter(pod -> !pod.terminating() && !pod.detached())
                    .flatMap(pod -> pod.controller().stream())
                    .forEach(controller -> replicas.merge(controller.uid(), 1, Integer::sum));
        }
        return replicas.getOrDefault(owner.uid(), 0);
    }
}
