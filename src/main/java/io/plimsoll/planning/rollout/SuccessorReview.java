package io.plimsoll.planning.rollout;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.DrainStarter;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.Readiness;
import io.plimsoll.planning.state.SliceState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows a node from the purchase of its new node to the start of its drain. The drain starts only when the new node
 * is usable and current, runs its DaemonSets, and does not cost the group a zone.
 */
final class SuccessorReview {

    private final RolloutDraft draft;
    private final RolloutQueue queue;
    private final Disruption disruption;
    private final ClusterModel model;
    private final Plan plan;
    private final Timers timers;
    private final Policy policy;

    SuccessorReview(RolloutDraft draft, RolloutQueue queue, Disruption disruption) {
        this.draft = draft;
        this.queue = queue;
        this.disruption = disruption;
        this.model = disruption.model();
        this.plan = disruption.plan();
        this.timers = model.timers();
        this.policy = draft.group().policy();
    }

    void review(RolloutNode entry) {
        NodeState old = draft.member(entry.uid()).orElse(null);
        RolloutNode.Successor successor = requireNonNull(entry.successor());
        if (old == null || old.doomed()) {
            // The new node stays, as the group has lost the old one anyway.
            draft.put(entry.with(RolloutNode.State.WAITING, List.of()));
            if (old == null) {
                passOnIfSpare(successor);
            }
        } else if (!draft.standstill().isEmpty() && !givesBackDespiteStandstill()) {
            if (draft.state() == RolloutState.CANCELLING) {
                draft.release(entry, List.of(), /* faulty= */ false);
            } else {
                hold(entry, old, draft.standstill());
            }
        } else if (successor.nodeUid() == null) {
            awaitNode(entry, old, successor);
        } else {
            draft.member(successor.nodeUid())
                    .filter(added -> !plan.leaving(added) && !plan.isDraining(added))
                    .ifPresentOrElse(
                            added -> judge(entry, old, added),
                            () -> draft.setBack(entry, List.of(lostReason(successor)), /* faulty= */ false));
        }
    }

    /** Gives the new node to the next in the queue if the group is too large, as when the cloud has replaced the lost one. */
    private void passOnIfSpare(RolloutNode.Successor successor) {
        GroupState group = draft.group();
        int underWay = draft.entries(RolloutNode.State::underWay).size();
        if (draft.state() != RolloutState.RUNNING
                || group.size() <= group.bounds().maxSize() + underWay) {
            return;
        }
        queue.next(node -> node.slice().listed().name().equals(successor.slice()))
                .ifPresent(next -> review(
                        next.with(RolloutNode.State.PROVISIONING, List.of()).with(successor)));
    }

    /** Whether the rollout is cancelled, and can tell its new node. That is then removed when the standstill ends. */
    private boolean givesBackDespiteStandstill() {
        return draft.state() == RolloutState.CANCELLING
                && !draft.group().observedOnly()
                && draft.standstill().stream()
                        .map(Reason::code)
                        .noneMatch(code -> code == ReasonCode.LISTING_FAILED || code == ReasonCode.UPGRADE_IN_PROGRESS);
    }

    static Reason lostReason(RolloutNode.Successor successor) {
        String node = requireNonNull(successor.node());
        return ReasonCode.NODE_GONE.about(
                Subject.node(node), "The new node " + node + " has gone, or is going, by other means.");
    }

    /**
     * Claims a node that has joined the slice since the purchase. Nodes cannot be traced to their scale-up, so a
     * doubtful one is claimed only when no other is coming.
     */
    private void awaitNode(RolloutNode entry, NodeState old, RolloutNode.Successor successor) {
        SliceState slice = old.slice();
        boolean overdue = trackOverdue(entry);
        boolean coming = !overdue && model.upcoming().expectedCount(slice) > 0;
        Set<String> taken = draft.newNodeUids();
        Optional<NodeState> joined = slice.nodes().stream()
                .filter(node -> node.kubeNode().createdSince(successor.requestedAt())
                        && node.removalCandidate()
                        && !plan.hasVerdict(node))
                .filter(node -> !draft.selected(node) && !taken.contains(node.uid()))
                .min(Comparator.comparing((NodeState node) -> outdated(node))
                        .thenComparing(node -> !node.usable())
                        .thenComparingInt(node -> node.pods().size()))
                .filter(node -> !coming || (node.usable() && !outdated(node)));
        if (joined.isPresent()) {
            judge(entry.with(successor.joinedAs(joined.get().kubeNode())), old, joined.get());
        } else if (coming) {
            drainOrWait(entry, old, List.of(DrainStarter.waitingForRoomReason(slice)));
        } else {
            undelivered(entry, slice, overdue);
        }
    }

    /** Stops the rollout if the cloud failed to deliver. A request that a crash or a person called off is repeated. */
    private void undelivered(RolloutNode entry, SliceState slice, boolean overdue) {
        List<Reason> causes = NodePurchases.launchProblems(slice).stream()
                .filter(reason -> reason.code() != ReasonCode.BACKED_OFF)
                .toList();
        Reason missing = ReasonCode.NEW_NODE_FAILED.about(
                slice.group().subject(), "No new node has joined " + slice.displayName() + ".");
        if (!causes.isEmpty() || overdue || !model.upcoming().overdue(slice).isEmpty()) {
            draft.fail(entry, causes.isEmpty() ? List.of(missing) : causes);
        } else {
            draft.setBack(entry, List.of(missing), /* faulty= */ false);
        }
    }

    private void judge(RolloutNode entry, NodeState old, NodeState added) {
        boolean windingDown = draft.failed() || draft.state() == RolloutState.CANCELLING;
        Optional<Reason> doubt = draft.selection().doubtAbout(old);
        // One failed look-up in the cloud is no reason to give the new node up.
        if (!windingDown && doubt.isPresent() && !trackOverdue(entry)) {
            hold(entry, old, List.of(doubt.get()));
            return;
        }
        if (windingDown || draft.selection().why(old).isEmpty()) {
            draft.release(
                    entry,
                    List.of(),
                    draft.failed()
                            || outdated(added)
                            || unreadyPod(entry, old, added).isPresent());
            return;
        }
        if (outdated(added)) {
            List<Reason> stale = List.of(failed(
                    added, "is outdated itself. " + added.machine().drift().why()));
            if (requireNonNull(entry.successor())
                    .definition()
                    .equals(added.slice().memory().fingerprint())) {
                draft.fail(entry, stale);
            } else {
                // The template changed again while the node was on its way, which is no failure of either version.
                draft.setBack(entry, stale, /* faulty= */ true);
            }
            return;
        }
        awaitFitness(entry, old, added);
    }

    /** Goes on to the drain once the new node lacks nothing, and stops the rollout if that takes too long. */
    private void awaitFitness(RolloutNode entry, NodeState old, NodeState added) {
        Optional<String> fault = fault(entry, old, added);
        if (fault.isEmpty() && !draft.delays().isEmpty()) {
            hold(entry, old, draft.delays());
        } else if (fault.isEmpty()) {
            replace(entry, old, added);
        } else if (trackOverdue(entry) || added.is(Readiness.State.UNREADY)) {
            draft.fail(entry, List.of(failed(added, fault.get())));
        } else {
            drainOrWait(
                    entry,
                    old,
                    List.of(ReasonCode.WAITING_FOR_ROOM.about(
                            added.subject(), "The new node " + added.name() + " " + fault.get())));
        }
    }

    /** Returns what the new node still lacks, as the end of a sentence that begins "The new node". */
    private Optional<String> fault(RolloutNode entry, NodeState old, NodeState added) {
        if (!added.usable()) {
            return Optional.of(added.readiness().whyNotUsable() + ".");
        }
        if (added.failing()) {
            return Optional.of("is failing.");
        }
        // Some clouds can tell only once the machine has settled, and some never can.
        Instant knownBy = added.kubeNode()
                .createdAt()
                .plus(policy.scaleUp().provisionTimeout().dividedBy(5));
        if (draft.selection().onlyForDrift(old)
                && added.machine().drift().state() == Drift.State.UNKNOWN
                && model.now().isBefore(knownBy)) {
            return Optional.of(
                    "is not known to be current. " + added.machine().drift().why());
        }
        return unreadyPod(entry, old, added)
                .map(pod -> "does not run pod " + pod.qualifiedName() + ", which is not ready.");
    }

    /** Looks at the old node's DaemonSets, and at the pods that an earlier, rolled-back drain has moved. */
    private Optional<Pod> unreadyPod(RolloutNode entry, NodeState old, NodeState added) {
        Set<String> daemonSets = Set.copyOf(MovedPods.workloadsOf(
                old.pods().stream().filter(Pod::daemonOrStatic).toList()));
        Stream<Pod> moved =
                draft
                        .newNodePods()
                        .unready(Set.copyOf(requireNonNull(entry.successor()).workloads()))
                        .stream()
                        .filter(pod -> added.name().equals(pod.status().node()));
        return Stream.concat(MovedPods.unready(added.pods(), daemonSets).stream(), moved)
                .findFirst();
    }

    /** Drains the old node, or another of the new node's zone if this one cannot go or is in another zone. */
    private void replace(RolloutNode entry, NodeState old, NodeState added) {
        boolean otherZone =
                !old.zone().isEmpty() && !added.zone().isEmpty() && !old.zone().equals(added.zone());
        RolloutNode other =
                otherZone || !queue.canBegin(old) ? queue.nextFor(added).orElse(null) : null;
        if (other != null) {
            RolloutNode.Successor successor = requireNonNull(entry.successor());
            draft.put(entry.with(
                    entry.setbacks() < RolloutDraft.MAX_SETBACKS
                            ? RolloutNode.State.WAITING
                            : RolloutNode.State.BLOCKED,
                    entry.reasons()));
            drainOrGiveUp(
                    other.with(RolloutNode.State.PROVISIONING, List.of()).with(successor),
                    draft.member(other.uid()).orElseThrow(),
                    added);
            return;
        }
        List<Reason> lostZone = otherZone ? lostZone(old, added) : List.of();
        if (!lostZone.isEmpty()) {
            draft.setBack(entry, lostZone, /* faulty= */ false);
        } else if (entry.setbacks() >= RolloutDraft.MAX_SETBACKS) {
            draft.release(entry, entry.reasons(), /* faulty= */ false);
        } else {
            drainOrGiveUp(entry, old, added);
        }
    }

    /** Objects if the group, or a workload that is spread, would be left in fewer zones. */
    private List<Reason> lostZone(NodeState old, NodeState added) {
        Map<String, Long> others = draft.group().nodes().stream()
                .filter(node -> !node.equals(old) && !node.equals(added) && !node.leaving())
                .collect(Collectors.groupingBy(NodeState::zone, Collectors.counting()));
        if (!others.containsKey(added.zone())
                || policy.scaleDown().savings().mayEmptyZones()
                || (others.containsKey(old.zone())
                        && disruption.simulation().lastInZone(old).isEmpty())) {
            return List.of();
        }
        return List.of(
                ReasonCode.LAST_IN_ZONE
                        .about(
                                old.subject(),
                                "The cloud put the new node in zone %s, and without node %s the group or one of its workloads would lose zone %s."
                                        .formatted(added.zone(), old.name(), old.zone()))
                        .withRemedy(
                                "Use a maxSurge as large as the number of zones, or one group for each zone. Or set scaleDown.mayEmptyZones."));
    }

    /** Gives the new node up if no drain can start for a drain's whole timeout, so that it does not stand idle. */
    private void drainOrGiveUp(RolloutNode entry, NodeState old, NodeState added) {
        Timer.Key idle = Timer.SUCCESSOR_IDLE.of(added.uid());
        if (timers.wasRunning(idle)
                && timers.hasRunFor(idle, policy.scaleDown().drain().timeout())) {
            if (model.evictionWindows().closedWindowReason().isPresent()) {
                draft.release(entry, entry.reasons(), /* faulty= */ false);
            } else {
                draft.setBack(entry, entry.reasons(), /* faulty= */ false);
            }
            return;
        }
        drainOrWait(entry, old, List.of());
        List<Reason> mismatch = mismatch(old, added);
        if (!mismatch.isEmpty()) {
            draft.fail(entry, mismatch);
        } else if (draft.entries(state -> state == RolloutNode.State.DRAINING || state == RolloutNode.State.DELETING)
                .isEmpty()) {
            timers.startOrKeep(idle);
        }
    }

    /** Returns why the drain cannot start, if that is because the new node is not what its template promised. */
    private List<Reason> mismatch(NodeState old, NodeState added) {
        List<Reason> waits = plan.verdictOf(old).map(NodeVerdict::reasons).orElse(List.of());
        Capacity capacity = disruption.capacity();
        boolean unfit = old.zone().equals(added.zone())
                && waits.stream().anyMatch(reason -> reason.code() == ReasonCode.TEMPLATE_MISMATCH)
                && old.pods().stream()
                        .anyMatch(pod ->
                                !pod.daemonOrStatic() && capacity.placement().canNeverFit(pod, capacity.host(added)));
        return unfit
                ? Stream.concat(
                                Stream.of(failed(added, "cannot take the pods of node " + old.name() + ".")),
                                waits.stream().filter(reason -> reason.code() != ReasonCode.ROLLOUT))
                        .toList()
                : List.of();
    }

    private void drainOrWait(RolloutNode entry, NodeState old, List<Reason> waits) {
        if (!old.removalCandidate()
                || plan.hasVerdict(old)
                || draft.failed()
                || draft.state() == RolloutState.CANCELLING) {
            hold(entry, old, waits.isEmpty() ? entry.reasons() : waits);
            return;
        }
        draft.removalOf(old).remove(disruption.candidateRules().of(old), waits);
        if (plan.isDraining(old)) {
            RolloutNode.Successor successor = requireNonNull(entry.successor());
            draft.put(entry.with(RolloutNode.State.DRAINING, List.of())
                    .with(successor.withWorkloads(MovedPods.workloadsOf(old.pods()))));
        } else {
            hold(
                    entry,
                    old,
                    plan.verdictOf(old).orElseThrow().reasons().stream()
                            .filter(reason -> reason.code() != ReasonCode.ROLLOUT)
                            .toList());
        }
    }

    /** Counts the old node out of its group, so that the new one is not taken for a node too many. */
    private void hold(RolloutNode entry, NodeState old, List<Reason> waits) {
        disruption.simulation().markLeaving(old);
        plan.addOutOfBoundsReasons(draft.group(), List.of(draft.reasonFor(old)));
        if (!plan.hasVerdict(old) && old.removalCandidate()) {
            plan.setVerdict(old, Verdict.BLOCKED, List.of(draft.reasonFor(old)));
            plan.addReasons(old, waits);
            plan.addReasons(old, disruption.candidateRules().of(old).blockers());
        }
        draft.put(entry.with(RolloutNode.State.PROVISIONING, waits));
    }

    private boolean trackOverdue(RolloutNode entry) {
        Timer.Key awaited = Timer.SUCCESSOR_AWAITED.of(
                entry.uid(), requireNonNull(entry.successor()).requestedAt().toString());
        timers.startOrKeep(awaited);
        return timers.hasRunFor(awaited, policy.scaleUp().provisionTimeout());
    }

    static boolean outdated(NodeState node) {
        return node.machine().drift().state() == Drift.State.OUTDATED;
    }

    private static Reason failed(NodeState added, String fault) {
        return ReasonCode.NEW_NODE_FAILED.about(added.subject(), "The new node " + added.name() + " " + fault);
    }
}
