package io.plimsoll.operations.drain;

import static java.util.Objects.requireNonNull;

import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.model.calendar.EvictionWindows;
import io.plimsoll.model.decision.DrainCheck;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.StartFirstCheck;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.operations.OperationContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Cordons a node and evicts its pods. {@link DeleteSteps} then deletes its machine.
 *
 * <p>The usual steps are PLANNED, CLOSED (the node is tainted and cordoned), EVICTING and DRAINED. Before every step
 * after the cordon, the node and its pods are read from the API server and checked again. Pods leave only through the
 * Eviction API. The drain waits for an exhausted PodDisruptionBudget. Any other new blocker, or the timeout, rolls it
 * back, which removes only the taint and the cordon that carry this operation's id.
 */
public record DrainSteps(OperationContext context) {
    /** Gives kube-scheduler time to see the taint, and to finish the bindings that it has already decided on. */
    private static final Duration SCHEDULER_LAG = Duration.ofSeconds(2);

    /** Limits how long evictions go on without a check that the lease is still held and the drain not cancelled. */
    private static final Duration RECOMMIT_INTERVAL = Duration.ofSeconds(1);

    public Operation advance(Operation drain) {
        if (drain.step() == Step.ROLLING_BACK) {
            return uncordonAndUntaint(drain);
        }
        List<Reason> forbidden = context.removalForbiddenReasons();
        if (drain.cancelRequested() || !forbidden.isEmpty()) {
            return context.cancel(
                    drain, drain.step() == Step.REQUESTED ? Step.CANCELLED : Step.ROLLING_BACK, forbidden);
        }
        if (drain.step() == Step.REQUESTED) {
            return drain;
        }
        if (drain.step() == Step.AWAITING_JOBS) {
            return awaitJobs(drain);
        }
        if (!context.staleDataReasons().isEmpty()) {
            return waitOrTimeOut(drain, context.staleDataReasons());
        }
        // After a takeover, the planner sees the node as unmanaged and checks nothing until the group is listed.
        if (context.cloudView().listing() == null) {
            return waitOrTimeOut(drain, context.listingFailureReasons());
        }
        return drain.step() == Step.PLANNED ? cordonAndTaint(drain) : readNodeAndContinue(drain);
    }

    /**
     * Taints and cordons the node. It stays in its load balancers while it has pods that must go on serving: until its
     * Jobs have ended, and while replacements are started first.
     */
    private Operation cordonAndTaint(Operation planned) {
        String id = planned.id().toString();
        boolean awaitsJobs = planned.action().waitsForJobs();
        Operation drain = planned;
        try {
            if (drain.firstReachedAt(Step.AWAITING_JOBS).isPresent()) {
                Optional<Reason> lost = cordonLostReason(drain, readNode(context.cluster(), drain));
                if (lost.isPresent()) {
                    return rollBack(drain, List.of(lost.get()));
                }
            }
            // Committing it unchanged confirms the lease, and that nobody has cancelled the drain.
            drain = context.commit(drain);
            boolean exists = (awaitsJobs || planned.action().startsPodsFirst())
                    ? context.cluster().cordonNodeKeepingTraffic(nodeName(drain), nodeUid(drain), id)
                    : context.cluster().cordonNode(nodeName(drain), nodeUid(drain), id);
            return exists
                    ? context.moveTo(
                            drain.with(drain.progress()
                                    .withKeepsTraffic(planned.action().startsPodsFirst())),
                            awaitsJobs ? Step.AWAITING_JOBS : Step.CLOSED,
                            "The node is tainted and cordoned.")
                    : rollBack(drain, ReasonCode.NODE_GONE, "no longer exists");
        } catch (ClusterException failure) {
            return handleApiFailure(drain, failure);
        }
    }

    /**
     * Waits for the planner, which ends this step when the node's Jobs have finished or have taken too long. The
     * slightly later deadline here rolls the drain back if the planner cannot see the cluster.
     */
    private Operation awaitJobs(Operation drain) {
        Duration maxWait = context.settings().policy().scaleDown().savings().waitForJobs();

        return context.now().isBefore(drain.lastStepAt().plus(maxWait).plus(plannerMargin()))
                ? drain
                : rollBack(
                        drain,
                        ReasonCode.JOB_WAIT_TIMEOUT,
                        "has been closed for its jobs for " + Durations.format(maxWait));
    }

    private Operation readNodeAndContinue(Operation drain) {
        if (drain.step() == Step.CLOSED
                && context.now().isBefore(drain.lastStepAt().plus(SCHEDULER_LAG))) {
            return drain;
        }

        Optional<Node> node;
        List<Pod> pods;
        try {
            node = readNode(context.cluster(), drain);
            pods = context.cluster().readPods(nodeName(drain));
        } catch (ClusterException failure) {
            return handleApiFailure(drain, failure);
        }
        return cordonLostReason(drain, node)
                .map(lost -> rollBack(drain, List.of(lost)))
                .orElseGet(() -> checkPodsAndContinue(drain, node.orElseThrow(), pods));
    }

    /** Reads the drain's node from the API server. A new node with the same name does not count. */
    static Optional<Node> readNode(ClusterConnection cluster, Operation drain) {
        return cluster.readNode(nodeName(drain)).filter(found -> found.uid().equals(nodeUid(drain)));
    }

    /** Returns a reason if the node is gone, or no longer has this drain's taint and cordon. */
    static Optional<Reason> cordonLostReason(Operation drain, Optional<Node> node) {
        if (node.isEmpty()) {
            return Optional.of(nodeReason(drain, ReasonCode.NODE_GONE, "no longer exists"));
        }
        return node.get().marks().cordonedAndTaintedBy(drain.id().toString())
                ? Optional.empty()
                : Optional.of(nodeReason(
                        drain, ReasonCode.REOPENED_BY_OTHERS, "was untainted or uncordoned by someone else"));
    }

    /** Rolls back if a pod blocks the drain or is new on the node. Otherwise takes the next step, or evicts. */
    private Operation checkPodsAndContinue(Operation drain, Node node, List<Pod> pods) {
        DrainCheck check = context.checkPods(drain, node, pods);
        List<Reason> blockers = new ArrayList<>(check.blockers());
        if (!check.remaining().stream().allMatch(Pod::terminating)) {
            blockers.addAll(evictionWindowReasons(drain));
        }
        blockers.addAll(
                drain.step() == Step.CLOSED
                        ? context.plannerObjections(drain, node, pods)
                        : urgent(drain) ? List.of() : newPodReasons(drain, check));
        if (!blockers.isEmpty()) {
            return rollBack(drain, blockers.stream().distinct().toList());
        }
        if (check.remaining().isEmpty()) {
            return drain.progress().keepsTraffic()
                    ? leaveLoadBalancers(drain)
                    : context.moveTo(
                            new DaemonSetEvictions(context).evict(drain, pods),
                            Step.DRAINED,
                            "No pod is left that needs to move.");
        }
        if (drain.step() == Step.CLOSED) {
            List<String> uids = check.remaining().stream().map(Pod::uid).toList();
            return context.moveTo(
                    drain.with(drain.progress().withPodUids(uids)),
                    Step.EVICTING,
                    "Pods to move: " + uids.size() + ".");
        }
        return movePods(drain, check);
    }

    /** Takes the steps that starting replacements first calls for, and then evicts. */
    private Operation movePods(Operation drain, DrainCheck check) {
        // After the timeout, pods that are already terminating still get their whole grace period.
        if (timedOut(drain) && !check.remaining().stream().allMatch(Pod::terminating)) {
            return waitOrTimeOut(drain, drain.progress().waitingFor());
        }
        StartFirstSteps startFirst = new StartFirstSteps(context);
        StartFirstCheck due = check.startFirst();
        List<Pod> replaced;
        try {
            StartFirstSteps.Confirmation confirmed = startFirst.confirm(drain, due.toConfirm());
            if (!confirmed.superseded().isEmpty()) {
                return rollBack(drain, confirmed.superseded());
            }
            replaced = confirmed.replaced();
            Optional<Operation> next =
                    startFirst.noteReplaced(drain, replaced).or(() -> startFirst.planToDetach(drain, due.toDetach()));
            if (next.isPresent()) {
                return next.get();
            }
        } catch (ClusterException failure) {
            if (!urgent(drain)) {
                return handleApiFailure(drain, failure);
            }
            replaced = List.of();
        }
        if (drain.progress().keepsTraffic() && due.allReplaced(replaced)) {
            return leaveLoadBalancers(drain);
        }
        return evictPods(drain, check, replaced);
    }

    /** Adds the taint that takes the node out of its load balancers, now that no pod on it has to go on serving. */
    private Operation leaveLoadBalancers(Operation initial) {
        Operation drain = context.commit(initial);
        try {
            context.cluster()
                    .cordonNode(nodeName(drain), nodeUid(drain), drain.id().toString());
        } catch (ClusterException failure) {
            return handleApiFailure(drain, failure);
        }
        return context.moveTo(
                drain.with(drain.progress().withKeepsTraffic(false)),
                Step.EVICTING,
                "The node is taken out of its load balancers.");
    }

    /** Evicts every pod that may go now, detaches those whose replacements start first, and records what the rest wait for. */
    private Operation evictPods(Operation initial, DrainCheck check, List<Pod> replaced) {
        Operation drain = initial;
        Instant committedAt = Instant.EPOCH;
        List<Reason> waits = new ArrayList<>(check.waits());
        waits.addAll(newPodReasons(drain, check));
        for (Pod pod :
                Stream.concat(replaced.stream(), check.evictable().stream()).toList()) {
            if (context.now().isAfter(committedAt.plus(RECOMMIT_INTERVAL))) {
                drain = context.commit(drain);
                committedAt = context.now();
            }
            if (!evictionWindowReasons(drain).isEmpty()) {
                break;
            }
            EvictionResult result;
            try {
                result = context.evict(pod);
            } catch (ClusterException failure) {
                return handleApiFailure(drain, failure);
            }
            String refusal = "Pod %s was not evicted: %s".formatted(pod.qualifiedName(), result.message());
            switch (result.outcome()) {
                case EVICTED -> waits.add(podStoppingReason(pod));
                case WAIT -> waits.add(ReasonCode.DISRUPTION_BUDGET.about(Subject.of(pod), refusal));
                case REFUSED -> {
                    Reason refused = ReasonCode.EVICTION_REFUSED.about(Subject.of(pod), refusal);
                    if (!urgent(drain)) {
                        return rollBack(drain, List.of(refused));
                    }
                    waits.add(refused);
                }
            }
        }
        drain = new StartFirstSteps(context).detach(drain, check.startFirst(), replaced, waits);
        check.remaining().stream()
                .filter(Pod::terminating)
                .map(DrainSteps::podStoppingReason)
                .forEach(waits::add);
        return context.waitFor(drain, waits);
    }

    /** Returns a reason if the eviction window is closed, unless the drain's terms ignore windows. */
    private List<Reason> evictionWindowReasons(Operation drain) {
        return context.settings()
                .policy()
                .scaleDown()
                .evictionWindows()
                .closedUntil(context.now())
                .filter(opensAt -> !context.termsOf(drain).has(DrainTerms.Term.IGNORES_WINDOWS))
                .map(opensAt -> List.of(EvictionWindows.closed(Subject.node(nodeName(drain)), opensAt)))
                .orElse(List.of());
    }

    /** Gives detached pods back first, so that their replacements are not scheduled onto the reopened node. */
    private Operation uncordonAndUntaint(Operation initial) {
        List<Reason> waits = new ArrayList<>();
        Operation drain = context.commit(new StartFirstSteps(context).reattachAll(initial, nodeName(initial), waits));
        try {
            context.cluster()
                    .uncordonNode(nodeName(drain), nodeUid(drain), drain.id().toString());
        } catch (ClusterException failure) {
            waits.add(apiFailureReason(drain, failure));
        }
        if (!waits.isEmpty()) {
            return context.waitFor(drain, waits.stream().distinct().toList());
        }
        return context.moveTo(
                drain,
                Step.CANCELLED,
                "The node no longer has this operation's taint or cordon"
                        + (drain.progress().detached().isEmpty() ? "." : ", and no pod is detached."));
    }

    private static List<Reason> newPodReasons(Operation drain, DrainCheck check) {
        return check.remaining().stream()
                .filter(pod -> !drain.progress().podUids().contains(pod.uid()))
                .map(DrainSteps::podArrivedReason)
                .toList();
    }

    static Reason podArrivedReason(Pod pod) {
        return ReasonCode.POD_ARRIVED.about(
                Subject.of(pod), "Pod %s was bound to the node during its drain.".formatted(pod.qualifiedName()));
    }

    /** Waits if the API server is unreachable, and rolls back if it refused the call. */
    private Operation handleApiFailure(Operation drain, ClusterException failure) {
        List<Reason> cause = List.of(apiFailureReason(drain, failure));
        return failure.problem().kind() == ClusterProblem.Kind.UNREACHABLE
                ? waitOrTimeOut(drain, cause)
                : rollBack(drain, cause);
    }

    /** Waits for the given reasons, or rolls the drain back if it has timed out. */
    Operation waitOrTimeOut(Operation drain, List<Reason> reasons) {
        if (!timedOut(drain)) {
            return context.waitFor(drain, reasons);
        }
        Reason timeout = ReasonCode.DRAIN_TIMEOUT.about(
                Subject.node(nodeName(drain)),
                "Node %s was not drained within %s.".formatted(nodeName(drain), Durations.format(timeout())));
        return rollBack(
                drain, Stream.concat(Stream.of(timeout), reasons.stream()).toList());
    }

    /**
     * Returns whether the drain has run out of time. Waiting for Jobs does not count. The timeout starts again with
     * each pod that is detached, for which the planner's own deadline comes first. It does so too once the node is
     * empty, since a long grace period may have used it up.
     */
    private boolean timedOut(Operation drain) {
        Instant start = drain.firstReachedAt(Step.DRAINED)
                .or(() -> drain.progress().detached().stream()
                        .map(pod -> pod.at().plus(plannerMargin()))
                        .max(Comparator.naturalOrder()))
                .or(() -> drain.lastReachedAt(Step.PLANNED))
                .orElseThrow();
        return !urgent(drain) && !context.now().isBefore(start.plus(timeout()));
    }

    /** Whether the node is doomed, so that nothing would be gained by opening it again. */
    private boolean urgent(Operation drain) {
        return context.termsOf(drain).has(DrainTerms.Term.URGENT);
    }

    private Duration plannerMargin() {
        return context.settings().policy().scanInterval().multipliedBy(2).plusSeconds(30);
    }

    private Duration timeout() {
        return context.settings().policy().scaleDown().drain().timeout();
    }

    private Operation rollBack(Operation drain, List<Reason> reasons) {
        return context.cancel(drain, Step.ROLLING_BACK, reasons);
    }

    private Operation rollBack(Operation drain, ReasonCode code, String whatHappened) {
        return rollBack(drain, List.of(nodeReason(drain, code, whatHappened)));
    }

    private static Reason nodeReason(Operation drain, ReasonCode code, String whatHappened) {
        return code.about(Subject.node(nodeName(drain)), "Node " + nodeName(drain) + " " + whatHappened + ".");
    }

    private static Reason apiFailureReason(Operation drain, ClusterException failure) {
        return failure.problem().reason(Subject.node(nodeName(drain)));
    }

    static Reason podStoppingReason(Pod pod) {
        return ReasonCode.POD_STOPPING.about(Subject.of(pod), "Pod " + pod.qualifiedName() + " is stopping.");
    }

    private static String nodeName(Operation drain) {
        return requireNonNull(drain.target().node());
    }

    private static String nodeUid(Operation drain) {
        return requireNonNull(drain.target().nodeUid());
    }
}
