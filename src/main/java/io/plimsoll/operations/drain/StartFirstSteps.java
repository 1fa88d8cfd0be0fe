package io.plimsoll.operations.drain;

import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.model.decision.StartFirstCheck;
import io.plimsoll.model.operation.DetachedPod;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.OperationProgress;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.ReplicaSetReading;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.operations.OperationContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes the calls by which a drain starts a pod's replacement first. It detaches the pod from its ReplicaSet, which
 * then creates another, and lets the pod be evicted once that is available. Each is a further EVICTING step, and is
 * committed before its call. A rollback gives the pod back, and the ReplicaSet then drops the pod that is less ready.
 */
record StartFirstSteps(OperationContext context) {
    private static final int MAX_PODS_NAMED = 5;

    /** By default a pod tolerates an unreachable node for five minutes. */
    private static final Duration DEAD_PODS_DELETED_WITHIN = Duration.ofMinutes(6);

    /**
     * What the ReplicaSets of some detached pods say, as read now.
     *
     * @param replaced the pods whose ReplicaSets have enough available pods without them
     * @param superseded names those whose ReplicaSets have shrunk or gone, as after a rollout that the watch never showed
     */
    record Confirmation(List<Pod> replaced, List<Reason> superseded) {}

    Confirmation confirm(Operation drain, List<Pod> detached) {
        Confirmation result = new Confirmation(new ArrayList<>(), new ArrayList<>());
        for (Pod pod : detached) {
            DetachedPod record = recordOf(drain, pod);
            Optional<ReplicaSetReading> set =
                    context.cluster().readReplicaSet(pod).filter(reading -> reading.replicas() >= record.replicas());
            if (set.isEmpty()) {
                result.superseded()
                        .add(ReasonCode.CANNOT_START_FIRST
                                .about(
                                        Subject.workloadOf(pod),
                                        "Pod %s goes back to its ReplicaSet, which has been scaled down."
                                                .formatted(pod.qualifiedName()))
                                .withRemedy("None is needed."));
            } else if (set.get().available() >= record.available()) {
                result.replaced().add(pod);
            }
        }
        return result;
    }

    /** Takes a step if some of these pods were not yet known to be replaced. */
    Optional<Operation> noteReplaced(Operation drain, List<Pod> replaced) {
        List<Pod> news = replaced.stream()
                .filter(pod -> !recordOf(drain, pod).replaced())
                .toList();
        if (news.isEmpty()) {
            return Optional.empty();
        }
        OperationProgress progress = drain.progress();
        for (Pod pod : news) {
            progress = progress.withDetached(recordOf(drain, pod).asReplaced());
        }
        return Optional.of(context.moveTo(
                drain.with(progress), Step.EVICTING, "A new pod is available in place of " + names(news) + "."));
    }

    /** Takes a step that records those of the pods that have no record yet, if their Deployments are still steady. */
    Optional<Operation> planToDetach(Operation drain, List<Pod> pods) {
        OperationProgress progress = drain.progress();
        List<Pod> planned = new ArrayList<>();
        for (Pod pod : pods) {
            Optional<DetachedPod> record = progress.findDetached(pod).isPresent() ? Optional.empty() : newRecord(pod);
            if (record.isPresent()) {
                progress = progress.withDetached(record.get());
                planned.add(pod);
            }
        }
        return planned.isEmpty()
                ? Optional.empty()
                : Optional.of(context.moveTo(
                        drain.with(progress),
                        Step.EVICTING,
                        "Starting a new pod before evicting " + names(planned) + "."));
    }

    /** Detaches the pods that have a record. A refusal is recorded for the planner, and an unknown outcome is tried again. */
    Operation detach(Operation initial, StartFirstCheck due, List<Pod> replaced, List<Reason> waits) {
        due.toConfirm().stream()
                .filter(pod -> !replaced.contains(pod))
                .map(StartFirstSteps::startingReason)
                .forEach(waits::add);
        Operation drain = context.reattach(initial, due.toReattach(), waits);
        for (Pod pod : due.toDetach()) {
            waits.add(startingReason(pod));
            Optional<DetachedPod> record = drain.progress().findDetached(pod).filter(known -> known.refusal() == null);
            if (record.isEmpty()) {
                continue;
            }
            drain = context.commit(drain);
            try {
                context.detach(pod, drain);
            } catch (ClusterException failure) {
                if (failure.problem().kind() == ClusterProblem.Kind.UNREACHABLE) {
                    waits.add(failure.problem().reason(Subject.of(pod)));
                    break;
                }
                drain = context.commit(drain.with(drain.progress()
                        .withDetached(record.get().asRefused(failure.problem().message()))));
            }
        }
        return drain;
    }

    /** Gives back every pod that the drain has detached. It adds a wait for each that it could not. */
    Operation reattachAll(Operation drain, String node, List<Reason> waits) {
        if (drain.progress().detached().isEmpty()) {
            return drain;
        }
        List<Pod> pods;
        boolean dead;
        try {
            pods = context.cluster().readPods(node).stream()
                    .filter(pod -> pod.detached() && !pod.terminating())
                    .toList();
            dead = !pods.isEmpty()
                    && DrainSteps.readNode(context.cluster(), drain)
                            .filter(found -> found.status().ready())
                            .isEmpty();
        } catch (ClusterException failure) {
            waits.add(failure.problem().reason(Subject.node(node)));
            return drain;
        }
        // Given back a pod that can no longer run, a ReplicaSet may drop the replacement in its place.
        if (dead && context.now().isBefore(drain.lastStepAt().plus(DEAD_PODS_DELETED_WITHIN))) {
            waits.add(ReasonCode.NODE_GONE.about(
                    Subject.node(node),
                    "Node %s is down, so Kubernetes is left to delete %s.".formatted(node, names(pods))));
            return drain;
        }
        return context.reattach(drain, pods, waits);
    }

    private static Reason startingReason(Pod pod) {
        return ReasonCode.REPLACEMENT_POD_STARTING.about(
                Subject.of(pod), "Pod %s serves until its replacement is available.".formatted(pod.qualifiedName()));
    }

    /** Returns empty while the Deployment is changing, which the watch has yet to show. */
    private Optional<DetachedPod> newRecord(Pod pod) {
        Optional<ReplicaSetReading> read = context.cluster().readReplicaSet(pod);
        if (read.isEmpty()) {
            return Optional.of(
                    new DetachedPod(pod.uid(), context.now(), 0, 1, false, "That does not belong to a Deployment."));
        }
        return read.filter(set -> set.deployment().state() == Deployment.State.STEADY
                        && set.replicas() > 0
                        && set.replicas() == set.deployment().replicas())
                .map(set -> new DetachedPod(
                        pod.uid(),
                        context.now(),
                        set.replicas(),
                        Math.max(1, Math.min(set.available(), set.replicas())),
                        false,
                        null));
    }

    private static DetachedPod recordOf(Operation drain, Pod pod) {
        return drain.progress().findDetached(pod).orElseThrow();
    }

    private static String names(List<Pod> pods) {
        return Words.firstFew(pods.stream().map(Pod::qualifiedName).toList(), MAX_PODS_NAMED);
    }
}
