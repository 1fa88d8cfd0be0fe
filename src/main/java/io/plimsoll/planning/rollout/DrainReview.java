package io.plimsoll.planning.rollout;

import static java.util.Objects.requireNonNull;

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
    private final Disruption disruption;
    private final ClusterModel model;
    private final Plan plan;
    private final Timers timers;
    private final Duration timeReady;

    /** Shorter than the drain's timeout, so that the failure is known for what it is. */
    private final Duration timeToBeReady;

    DrainReview(RolloutDraft draft, Disruption disruption) {
        this.draft = draft;
        this.disruption = disruption;
        this.model = disruption.model();
        this.plan = disruption.plan();
        this.timers = model.timers();
        Policy policy = draft.group().policy();
        Duration drainTimeout = policy.scaleDown().drain().timeout();
        Duration passes = Collections.max(List.of(policy.scanInterval().multipliedBy(PASSES_READY), LEAST_TIME_READY));
        this.timeReady = Collections.min(List.of(passes, MOST_TIME_READY, drainTimeout.dividedBy(4)));
        this.timeToBeReady = drainTimeout.multipliedBy(2).dividedBy(3);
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
            draft.release(entry, List.of(), /* faulty= */ false);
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

    private void checkPods(RolloutNode entry, NodeState old, NodeState added, RolloutNode.Successor successor) {
        Operation drain = old.drain().orElseThrow();
        Set<String> workloads = Set.copyOf(successor.workloads());
        List<Pod> unready = MovedPods.unready(
                draft.newNodeUids().stream()
                        .sorted()
                        .flatMap(uid -> draft.member(uid).stream())
                        .flatMap(node -> node.pods().stream())
                        .toList(),
                workloads);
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
        MovedPods.unready(model.unboundPods(), workloads).stream()
                .filter(pod -> !pod.daemonOrStatic()
                        && !pod.createdAt().isBefore(drain.startedAt().truncatedTo(ChronoUnit.SECONDS)))
                .forEach(pod -> waits.add(ReasonCode.AWAITING_PODS.about(
                        Subject.of(pod), "Pod " + pod.qualifiedName() + " has no node yet.")));
        boolean settled = waits.isEmpty() && trackSettled(entry, drain);
        if (settled && drain.step() == Step.DRAINED) {
            draft.recordProof(successor);
            draft.put(entry.with(RolloutNode.State.DELETING, List.of()));
            return;
        }
        if (!settled) {
            timers.keepIfRunning(troubled);
        }
        plan.addReasons(old, waits);
        waits.addAll(drain.progress().waitingFor());
        draft.put(entry.with(RolloutNode.State.DRAINING, waits));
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
        Set<String> hosts =
                overdue.stream().map(pod -> requireNonNull(pod.status().node())).collect(Collectors.toSet());
        draft.group().nodes().stream()
                .filter(node -> hosts.contains(node.name()))
                .forEach(node -> draft.addSurplus(node, /* faulty= */ true));
        draft.fail(entry, causes);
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
