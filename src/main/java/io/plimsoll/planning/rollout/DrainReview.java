package io.plimsoll.planning.rollout;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.group.Drift;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Follows a node from the start of its drain until it has gone. Its machine is released once its pods have been ready
 * elsewhere for a moment. If they do not become ready on a new node, the drain is rolled back and the rollout stops.
 */
final class DrainReview {

    /** A pod that crashes soon after its start is ready in between, so one look is not enough. */
    private static final int PASSES_READY = 3;

    private static final Duration LEAST_TIME_READY = Duration.ofSeconds(3);
    private static final Duration MOST_TIME_READY = Duration.ofSeconds(30);

    private final RolloutDraft draft;
    private final RelapseReview relapses;
    private final Disruption disruption;
    private final ClusterModel model;
    private final Plan plan;
    private final Timers timers;
    private final Duration timeReady;

    private final Duration timeToBeReady;

    DrainReview(RolloutDraft draft, RelapseReview relapses, Disruption disruption) {
        this.draft = draft;
        this.relapses = relapses;
        this.disruption = disruption;
        this.model = disruption.model();
        this.plan = disruption.plan();
        this.timers = model.timers();
        Policy policy = draft.group().policy();
        Duration drainTimeout = policy.scaleDown().drain().timeout();
        Duration passes = Collections.max(List.of(policy.scanInterval().multipliedBy(PASSES_READY), LEAST_TIME_READY));
        this.timeReady = Collections.min(List.of(passes, MOST_TIME_READY, drainTimeout.dividedBy(4)));
        this.timeToBeReady = timeToBeReady(drainTimeout);
    }

    /** Returns a time that is shorter than the drain's timeout, so that the failure is known for what it is. */
    static Duration timeToBeReady(Duration drainTimeout) {
        return drainTimeout.multipliedBy(2).dividedBy(3);
    }

    void review(RolloutNode entry) {
        NodeState old = draft.member(entry.uid()).orElse(null);
        if (old == null) {
            boolean mayReturn = entry.state() == RolloutNode.State.DRAINING && draft.unlisted(entry.uid());
            draft.put(entry.with(mayReturn ? RolloutNode.State.WAITING : RolloutNode.State.REPLACED, List.of()));
        } else if (old.doomed()) {
            // The interruption takes the drain over, and the new node stays in the old one's place.
            draft.put(entry.with(RolloutNode.State.DELETING, List.of()));
        } else if (!plan.leaving(old)
                || old.drain().filter(RolloutReplacement::owns).isEmpty()) {
            rolledBack(entry, old);
        } else if (entry.state() == RolloutNode.State.DRAINING) {
            reviewDrain(entry, old, requireNonNull(entry.successor()));
        } else {
            draft.put(entry.with(
                    RolloutNode.State.DELETING,
                    old.drain().orElseThrow().progress().waitingFor()));
        }
    }

    private void reviewDrain(RolloutNode entry, NodeState old, RolloutNode.Successor successor) {
        List<Reason> updates = requireNonNull(draft.group().cloud().listing())
                .cloudUpdates(draft.group().name());
        NodeState added = draft.member(successor.nodeUid())
                .filter(node -> !plan.leaving(node) && !plan.isDraining(node))
                .orElse(null);
        if (draft.state() == RolloutState.CANCELLING) {
            cancel(old, List.of(ReasonCode.REQUESTED.about(old.subject(), "The rollout was cancelled.")));
            callOff(entry, old, successor);
        } else if (draft.failed() && old.waitsForJobs()) {
            cancel(
                    old,
                    List.of(ReasonCode.ROLLOUT_STOPPED.about(
                            old.subject(), "The rollout stopped before the drain evicted a pod.")));
            draft.release(entry, List.of(), /* faulty= */ true);
        } else if (added != null && revertedTo(old, added)) {
            List<Reason> reverted = List.of(ReasonCode.SETTINGS_CHANGED.about(
                    old.subject(),
                    "Node %s is current again, and the new node %s is outdated.".formatted(old.name(), added.name())));
            cancel(old, reverted);
            callOff(entry, old, successor);
        } else if (!updates.isEmpty()) {
            cancel(old, updates);
            draft.put(entry.with(RolloutNode.State.PROVISIONING, updates));
        } else if (added == null) {
            List<Reason> lost = List.of(SuccessorReview.lostReason(successor));
            cancel(old, lost);
            draft.setBack(entry, lost, /* faulty= */ false);
        } else {
            checkPods(entry, old, added, successor);
        }
    }

    /** Whether the group's template has been changed back to the old node's. */
    private static boolean revertedTo(NodeState old, NodeState added) {
        return old.machine().drift().state() == Drift.State.CURRENT
                && added.machine().drift().state() == Drift.State.OUTDATED;
    }

    /** Gives the new node up. Pods that do not run yet go back too, since a bad image may be why someone has stepped in. */
    private void callOff(RolloutNode entry, NodeState old, RolloutNode.Successor successor) {
        Set<String> workloads = Set.copyOf(successor.workloads());
        Instant began = old.drain().orElseThrow().startedAt().truncatedTo(ChronoUnit.SECONDS);
        List<Pod> unready = draft.newNodePods().unready(workloads);
        boolean unsettled = !unready.isEmpty() || !unplaced(workloads, began).isEmpty();
        boolean outdated = draft.member(successor.nodeUid())
                .filter(SuccessorReview::outdated)
                .isPresent();
        draft.release(entry, List.of(), unsettled || outdated);
        giveUpHostsOf(unready.stream()
                .filter(pod -> !pod.createdAt().isBefore(began)
                        && !model.now().isBefore(pod.createdAt().plus(timeToBeReady.dividedBy(3))))
                .toList());
    }

    /** Returns the workloads' pods that were created since then, and have no node. */
    private List<Pod> unplaced(Set<String> workloads, Instant since) {
        return MovedPods.unready(model.unboundPods(), workloads).stream()
                .filter(pod ->
                        !pod.daemonOrStatic() && !pod.createdAt().isBefore(since.truncatedTo(ChronoUnit.SECONDS)))
                .toList();
    }

    private void checkPods(RolloutNode entry, NodeState old, NodeState added, RolloutNode.Successor successor) {
        Operation drain = old.drain().orElseThrow();
        Set<String> workloads = Set.copyOf(successor.workloads());
        List<Pod> unready = draft.newNodePods().unready(workloads);
        List<Reason> waits = new ArrayList<>();
        if (!added.usable()) {
            waits.add(ReasonCode.AWAITING_PODS.about(
                    added.subject(),
                    "The new node " + added.name() + " " + added.readiness().whyNotUsable() + "."));
        }
        unready.forEach(pod -> waits.add(ReasonCode.AWAITING_PODS.about(
                Subject.of(pod),
                "Pod %s is not ready on the new node %s."
                        .formatted(pod.qualifiedName(), pod.status().node()))));
        Timer.Key troubled = Timer.SUCCESSOR_PODS_UNREADY.of(entry.uid());
        if (!waits.isEmpty()) {
            timers.startOrKeep(troubled);
        }
        List<Pod> overdue = unready.stream()
                .filter(pod -> !model.now().isBefore(pod.createdAt().plus(timeToBeReady)))
                .toList();
        if (timers.hasRunFor(troubled, timeToBeReady) && (!added.usable() || !overdue.isEmpty())) {
            fail(entry, old, overdue, waits);
            return;
        }
        unplaced(workloads, drain.startedAt())
                .forEach(pod -> waits.add(ReasonCode.AWAITING_PODS.about(
                        Subject.of(pod), "Pod " + pod.qualifiedName() + " has no node yet.")));
        boolean settled = waits.isEmpty() && trackSettled(entry, drain);
        if (settled && drain.step() == Step.DRAINED) {
            release(entry, added, successor);
            return;
        }
        if (!settled) {
            timers.keepIfRunning(troubled);
        }
        plan.addReasons(old, waits);
        waits.addAll(drain.progress().waitingFor());
        draft.put(entry.with(RolloutNode.State.DRAINING, waits));
    }

    /** Lets the old machine go. A new node that got no pods proves its slice only if there are none to move. */
    private void release(RolloutNode entry, NodeState added, RolloutNode.Successor successor) {
        if (!added.idle()
                || added.slice().nodes().stream().filter(draft::selected).allMatch(NodeState::idle)) {
            draft.recordProof(successor);
        }
        draft.put(entry.with(RolloutNode.State.DELETING, List.of()));
        relapses.watch(entry);
        new SparedNodes(timers).recordAdded(added, successor.definition());
    }

    /** Counts this pass as one with all pods ready. The count starts anew when the node is empty. */
    private boolean trackSettled(RolloutNode entry, Operation drain) {
        Timer.Key ready =
                Timer.SUCCESSOR_PODS_READY.of(entry.uid(), drain.step() == Step.DRAINED ? "drained" : "draining");
        timers.startOrKeep(ready);
        return timers.hasRunFor(ready, timeReady);
    }

    private void fail(RolloutNode entry, NodeState old, List<Pod> overdue, List<Reason> waits) {
        List<Reason> causes = failures(waits);
        cancel(old, causes);
        giveUpHostsOf(overdue);
        draft.fail(entry, causes);
    }

    private void giveUpHostsOf(List<Pod> pods) {
        Set<String> hosts =
                pods.stream().map(pod -> requireNonNull(pod.status().node())).collect(Collectors.toSet());
        draft.group().nodes().stream()
                .filter(node -> hosts.contains(node.name()))
                .forEach(node -> draft.addSurplus(node, /* faulty= */ true));
    }

    /** Keeps the new node for another try, unless its pods had long been in trouble when the drain was given up. */
    private void rolledBack(RolloutNode entry, NodeState old) {
        List<Reason> awaited = entry.reasons().stream()
                .filter(reason -> reason.code() == ReasonCode.AWAITING_PODS
                        && !reason.subject().equals(old.subject()))
                .toList();
        if (!awaited.isEmpty()
                && timers.hasRunFor(Timer.SUCCESSOR_PODS_UNREADY.of(entry.uid()), timeToBeReady.dividedBy(3))) {
            model.drainHistory().skipBackoff(old.kubeNode());
            draft.fail(entry, failures(awaited));
            return;
        }
        List<Reason> why = new ArrayList<>(plan.cancellationOf(old));
        old.operation().ifPresent(drain -> why.addAll(drain.progress().cancellation()));
        why.add(ReasonCode.DRAIN_ROLLED_BACK.about(
                old.subject(), "A drain of node " + old.name() + " was rolled back."));
        boolean blameless = !draft.standstill().isEmpty()
                || model.evictionWindows().closedWindowReason().isPresent();
        draft.put(entry.with(RolloutNode.State.PROVISIONING, why).withSetbacks(entry.setbacks() + (blameless ? 0 : 1)));
    }

    private static List<Reason> failures(List<Reason> waits) {
        return waits.stream()
                .map(wait -> ReasonCode.NEW_NODE_FAILED.about(wait.subject(), wait.message()))
                .toList();
    }

    private void cancel(NodeState old, List<Reason> reasons) {
        if (plan.hasCancellableDrain(old)) {
            disruption.simulation().cancelDrain(old, reasons);
            plan.addReasons(old, reasons);
            model.drainHistory().skipBackoff(old.kubeNode());
        }
    }
}
