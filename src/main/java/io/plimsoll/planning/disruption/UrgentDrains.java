package io.plimsoll.planning.disruption;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.Interruptions;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Drains the doomed nodes, for whose pods scale-up has already found or bought what room there is. Such a drain takes
 * no turn and passes no veto of a pod: it evicts what may be evicted, and leaves the rest to the cloud.
 */
public final class UrgentDrains {
    /** Keeps a drain that something ends at once, such as a refused call, from being started in every pass. */
    private static final Duration RETRY_AFTER = Duration.ofSeconds(30);

    /** What stops the deletion of a machine, or guards nodes that might recover, does not stop these evictions. */
    private static final Set<ReasonCode> NO_BAR = EnumSet.of(
            ReasonCode.CLUSTER_UNHEALTHY,
            ReasonCode.CLOUD_ERROR,
            ReasonCode.UPGRADE_IN_PROGRESS,
            ReasonCode.BOUNDS_CONFLICT);

    private final Disruption disruption;
    private final ClusterModel model;
    private final Plan plan;

    public UrgentDrains(Disruption disruption) {
        this.disruption = disruption;
        this.model = disruption.model();
        this.plan = disruption.plan();
    }

    /** Starts the doomed node's drain, or takes over one that runs for another cause, and gives the node its verdict. */
    public void drain(NodeState node, Reason reason) {

        Candidate candidate = disruption.candidateRules().of(node);
        List<Reason> waits = List.of();
        Optional<Operation> open =
                node.operation().filter(operation -> operation.step() != Step.REQUESTED || operation.cancelRequested());
        if (open.isPresent()) {
            node.drain().ifPresent(running -> takeOver(node, running, reason));
        } else {
            waits = reasonsToWait(candidate);
            if (waits.isEmpty()
                    && !(node.machineDeleting() && candidate.toEvict().isEmpty())) {
                start(candidate, reason);
            }
        }
        Optional<NodeVerdict> soFar = plan.verdictOf(node);
        plan.setVerdict(
                node,
                soFar.isPresent() || node.machineDeleting() ? Verdict.DRAINING : Verdict.BLOCKED,
                List.of(reason));
        plan.addReasons(node, waits);
        plan.addReasons(node, node.group().observeOnlyReasons());
        soFar.ifPresent(verdict -> plan.addReasons(node, verdict.reasons()));
        plan.addReasons(node, plan.missingRoomOf(node));
        plan.addReasons(node, disruption.causes().termsOf(reason.code()).withoutWaived(candidate.blockers()));
        keepRetryTimer(node);
    }

    /** Ends the drain of a node whose machine has gone. Until the node is seen to be down, it stays closed to pods. */
    public void endIfDead(NodeState node) {
        node.drain()
                .filter(drain -> plan.termsOf(drain).has(DrainTerms.Term.URGENT))
                .filter(drain -> node.gone() && !node.kubeNode().status().ready() && drain.cancellable())
                .ifPresent(drain -> plan.cancel(
                        drain,
                        List.of(ReasonCode.NODE_GONE.about(
                                node.subject(), "The cloud has taken node " + node.name() + " away."))));
    }

    /**
     * Returns why the drained machine is not deleted yet. It may well outlast a scheduled event, such as a reboot, and is
     * then all that its pods have if no other can be launched.
     */
    public static List<Reason> whyKeptThroughEvent(NodeState node, Snapshot snapshot) {
        if (node.interruption()
                .filter(each -> each.notice().kind() == InterruptionNotice.Kind.SCHEDULED_EVENT)
                .isEmpty()) {
            return List.of();
        }
        boolean launching = snapshot.operations().stream()
                .anyMatch(
                        open -> open.type() == ActionType.GROW && open.action().hasReason(ReasonCode.INTERRUPTED));
        if (launching) {
            return List.of(ReasonCode.WAITING_FOR_ROOM.about(
                    node.subject(),
                    "The machine may outlast its event, so it is kept until the new nodes have joined."));
        }
        SliceState slice = node.slice();
        List<Reason> problems = NodePurchases.launchProblems(slice);
        Backoff last = slice.memory().backoff();
        if (!problems.isEmpty() || last == null) {
            return problems;
        }
        // The back-off has run out, and the next launch is being tried or is about to be.
        return last.activeAt(snapshot.now().minus(RETRY_AFTER))
                        || !slice.scaleUps().isEmpty()
                ? List.of(last.cause())
                : List.of();
    }

    /** Puts the reason first in a running drain, which gives that the terms of the reason's cause. */
    private void takeOver(NodeState node, Operation drain, Reason reason) {
        if (drain.cancellable()
                && !node.group().observedOnly()
                && !plan.termsOf(drain).has(DrainTerms.Term.URGENT)) {
            Stream<Reason> earlier =
                    drain.action().reasons().stream().filter(each -> each.code() != ReasonCode.WAITING_FOR_JOBS);
            plan.add(drain.action()
                    .withReasons(Stream.concat(Stream.of(reason), earlier).toList()));
        }
    }

    private List<Reason> reasonsToWait(Candidate candidate) {
        NodeState node = candidate.node();
        List<Reason> waits = new ArrayList<>(node.group().hazards(Hazard.Stops.EVERYTHING));
        node.group().scaleDownBlockers().stream()
                .filter(blocker -> !NO_BAR.contains(blocker.code()))
                .forEach(waits::add);
        candidate.blockers().stream()
                .filter(blocker -> blocker.code() == ReasonCode.DO_NOT_EVICT
                        && blocker.subject().equals(node.subject()))
                .forEach(waits::add);
        Instant goesAt = node.interruption().orElseThrow().notice().goesAt();
        if (goesAt != null && model.now().isBefore(goesAt.minus(Interruptions.LAST_CALL))) {
            waits.addAll(plan.missingRoomOf(node));
        }
        if (model.timers().wasRunning(retryTimer(node))) {
            waits.add(ReasonCode.DRAIN_ROLLED_BACK.about(
                    node.subject(),
                    "A drain of %s was rolled back, so it is tried again within %s."
                            .formatted(node.name(), Durations.format(RETRY_AFTER))));
        }
        return waits;
    }

    private void start(Candidate candidate, Reason reason) {
        disruption.drainStarter().startAtOnce(candidate, reason);
        if (!candidate.group().observedOnly()) {
            model.timers().startOrKeep(retryTimer(candidate.node()));
        }
    }

    private void keepRetryTimer(NodeState node) {
        if (!model.timers().hasRunFor(retryTimer(node), RETRY_AFTER)) {
            model.timers().keepIfRunning(retryTimer(node));
        }
    }

    private static Timer.Key retryTimer(NodeState node) {
        return Timer.URGENT_DRAIN_STARTED.of(node.uid());
    }
}
