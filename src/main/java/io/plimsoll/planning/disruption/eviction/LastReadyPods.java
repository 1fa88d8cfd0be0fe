package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.volume.VolumeClaim;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Keeps one pod of every workload with several replicas ready, with or without a PDB. A drain evicts the last ready
 * pod only once a sibling is ready elsewhere, and no drain starts to save money if it could only wait for that.
 */
public final class LastReadyPods {
    private final Snapshot snapshot;
    private final WorkloadReplicas replicas;
    private final Set<String> readyNodes;
    private final Set<String> closedNodes;

    /** For each workload, the node of each of its pods that serves. */
    private final IdentityHashMap<List<Pod>, List<String>> servingFrom = new IdentityHashMap<>();

    public LastReadyPods(Snapshot snapshot, WorkloadReplicas replicas) {
        this.snapshot = snapshot;
        this.replicas = replicas;
        this.closedNodes = snapshot.cluster().nodes().stream()
                .filter(node -> node.marks().drainOperationId().isPresent())
                .map(Node::name)
                .collect(Collectors.toSet());
        this.readyNodes = snapshot.cluster().nodes().stream()
                .filter(node -> node.status().ready())
                .map(Node::name)
                .collect(Collectors.toSet());
    }

    /** Whether moving the pod stops its workload for a while, however it is done. */
    public boolean isOnlyReplica(Pod pod) {
        return pod.ready() && replicas.of(pod).size() == 1;
    }

    /** Returns why a drain of these pods should not start while the given nodes are being emptied. */
    public List<Reason> objections(List<Pod> pods, Set<String> emptying) {
        return pods.stream()
                .filter(pod -> pod.ready() && stalls(pod, emptying) && mustKeepOneReady(pod))
                .map(LastReadyPods::reason)
                .distinct()
                .toList();
    }

    /**
     * Returns why a running drain must not evict the pod yet.
     *
     * @param going the UIDs of the pods that it is about to evict
     * @param brokenBefore an unready replica that was created before this time is not waited for
     */
    public Optional<Reason> delay(Pod pod, Set<String> going, Instant brokenBefore) {
        if (!mustKeepOneReady(pod)) {
            return Optional.empty();
        }
        String node = Objects.requireNonNull(pod.status().node());
        List<Pod> siblings = replicas.of(pod).stream()
                .filter(other -> !other.uid().equals(pod.uid()))
                .toList();
        Set<String> evictingFirst = evictingBefore(pod);
        if (watchIsCurrent(node)
                && siblings.stream()
                        .anyMatch(other -> isServing(other)
                                && !other.detached()
                                && !going.contains(other.uid())
                                && !evictingFirst.contains(other.status().node()))) {
            return Optional.empty();
        }
        return siblings.stream()
                                .anyMatch(other ->
                                        other.ready() || other.createdAt().isAfter(brokenBefore))
                        || awaitsCreation(pod)
                ? Optional.of(reason(pod))
                : Optional.empty();
    }

    /** Returns why a pod whose replicas take turns must wait for one that is on the move. See {@link #delay} for the parameters. */
    public Optional<Reason> turnDelay(Pod pod, Set<String> going, Instant brokenBefore) {
        Predicate<Pod> onTheMove = other -> other.terminating()
                || going.contains(other.uid())
                || (!other.ready() && other.createdAt().isAfter(brokenBefore));
        return mustKeepOneReady(pod)
                        && (awaitsCreation(pod) || replicas.of(pod).stream().anyMatch(onTheMove))
                ? Optional.of(turnReason(pod))
                : Optional.empty();
    }

    public static Reason turnReason(Pod pod) {
        Subject workload = PodWorkloads.of(pod);
        return ReasonCode.REPLACEMENT_POD_STARTING
                .about(
                        workload,
                        workload
                                + " has no PodDisruptionBudget, so its pods leave one at a time, and one is on the move.")
                .withRemedy("Wait, or give it a PodDisruptionBudget that says how many may go at once.");
    }

    /**
     * Whether evicting the pod would have to wait for a ready sibling. Two ready pods on one node can take turns,
     * unless another is already moving.
     */
    private boolean stalls(Pod pod, Set<String> emptying) {
        List<Pod> all = replicas.of(pod);
        int readyHere = 0;
        boolean moving = false;
        for (String node : servingFrom.computeIfAbsent(all, this::nodesServing)) {
            if (node.equals(pod.status().node())) {
                readyHere++;
            } else if (emptying.contains(node)) {
                moving = true;
            } else {
                return false;
            }
        }
        return all.size() > 1 && (readyHere < 2 || moving);
    }

    private List<String> nodesServing(List<Pod> workload) {
        List<String> nodes = new ArrayList<>();
        for (Pod pod : workload) {
            if (isServing(pod) && !pod.detached()) {
                nodes.add(Objects.requireNonNull(pod.status().node()));
            }
        }
        return nodes;
    }

    /**
     * Whether the watch shows this node closed. Until it does, it may not show that another drain has evicted the
     * sibling either.
     */
    private boolean watchIsCurrent(String node) {
        return closedNodes.contains(node);
    }

    /**
     * Returns the nodes whose pods do not count as staying. Of two drains that hold a workload's last ready pods, the
     * first by name goes ahead and the other waits, except that the one with a detached pod never does. Where a drain is past evicting, a pod that the watch still shows
     * has gone.
     */
    private Set<String> evictingBefore(Pod pod) {
        String node = Objects.requireNonNull(pod.status().node());
        Set<String> nodes = new HashSet<>(closedNodes);
        for (Operation operation : snapshot.operations()) {
            String other = operation.target().node();
            boolean evicting = operation.step() == Step.CLOSED || operation.step() == Step.EVICTING;
            if (other == null) {
                continue;
            }
            if (operation.step() == Step.DRAINED
                    || operation.step().deletionCommitted()
                    || (evicting && !pod.detached() && other.compareTo(node) < 0)) {
                nodes.add(other);
            } else {
                nodes.remove(other);
            }
        }
        return nodes;
    }

    /**
     * Whether an evicted sibling has no replacement yet, as while a StatefulSet has yet to create it or a quota
     * refuses it.
     */
    private boolean awaitsCreation(Pod pod) {
        PlannerMemory.Move move =
                snapshot.memory().moves().get(pod.controller().orElseThrow().uid());
        return move != null
                && move.outcome() == PlannerMemory.MoveOutcome.MOVED
                && move.replicas() > replicas.of(pod).size();
    }

    private boolean mustKeepOneReady(Pod pod) {
        return isServing(pod) && !replicas.of(pod).isEmpty() && !movesOnlyWithSiblings(pod);
    }

    private boolean isServing(Pod pod) {
        return pod.ready()
                && !pod.terminating()
                && readyNodes.contains(pod.status().node());
    }

    /** Replicas that must be beside each other, or share a disk, cannot start elsewhere until the last has left. */
    private boolean movesOnlyWithSiblings(Pod pod) {
        if (pod.demands().interPod().affinity().stream()
                .anyMatch(term -> term.topologyKey().equals(Node.HOSTNAME_LABEL)
                        && term.selector().matches(pod.shape().labels()))) {
            return true;
        }
        List<Pod> all = replicas.of(pod);
        for (String name : pod.demands().claims()) {
            VolumeClaim claim = snapshot.cluster().storage().claims().get(pod.namespace() + "/" + name);
            if (claim != null
                    && claim.traits().accessModes().stream().noneMatch(mode -> mode.endsWith("Many"))
                    && all.size() > 1
                    && all.stream().allMatch(other -> other.demands().claims().contains(name))) {
                return true;
            }
        }
        return false;
    }

    private static Reason reason(Pod pod) {
        Subject workload = PodWorkloads.of(pod);
        return ReasonCode.LAST_READY_POD.about(
                workload,
                "%s has no ready pod that stays, so its pod on node %s waits for one."
                        .formatted(workload, pod.status().node()));
    }
}
