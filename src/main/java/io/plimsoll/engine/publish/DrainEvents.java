package io.plimsoll.engine.publish;

import static io.plimsoll.kubernetes.ClusterEvent.Type.CLEANUP;
import static io.plimsoll.kubernetes.ClusterEvent.Type.SCALE_DOWN;
import static io.plimsoll.kubernetes.ClusterEvent.Type.SCALE_DOWN_FAILED;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.kubernetes.ClusterEvent;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.operation.StepRecord;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCategory;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the Events for a node and its pods when a drain or a restore reaches a new step. */
record DrainEvents(Operation operation, String node, String nodeUid, Supplier<List<Pod>> allPods) {
    /** A rollback counts as a failure only for one of these reasons, or for an eviction rule. */
    private static final Set<ReasonCode> FAILURES = EnumSet.of(
            ReasonCode.DRAIN_TIMEOUT,
            ReasonCode.EVICTION_REFUSED,
            ReasonCode.POD_ARRIVED,
            ReasonCode.MISSING_PERMISSION,
            ReasonCode.CLUSTER_UNREACHABLE,
            ReasonCode.CLOUD_ERROR);

    static List<ScopedEvent> of(Operation operation, Supplier<List<Pod>> allPods) {
        ActionTarget target = operation.target();
        if (target.node() == null || target.nodeUid() == null) {
            return List.of();
        }
        return new DrainEvents(operation, target.node(), target.nodeUid(), allPods)
                .events()
                .map(event -> new ScopedEvent(event, target.nodeGroupId()))
                .toList();
    }

    static List<ScopedEvent> ofInterruption(Action interruption, DecisionRecord decision) {
        ActionTarget target = interruption.target();
        if (target.node() == null || target.nodeUid() == null) {
            return List.of();
        }
        String message = interruption.reasons().get(0).message();
        ClusterEvent event = new ClusterEvent(
                Subject.node(target.node()),
                target.nodeUid(),
                ClusterEvent.Type.NODE_INTERRUPTED,
                decision.id().toString(),
                message,
                1,
                decision.at());
        return List.of(new ScopedEvent(event, target.nodeGroupId()));
    }

    private Stream<ClusterEvent> events() {
        String cause = operation.action().reasons().get(0).message();
        if (operation.type() == ActionType.RESTORE) {
            return operation.step() == Step.SUCCEEDED
                    ? onNode(CLEANUP, "marking the node as schedulable: " + cause)
                    : Stream.empty();
        }
        return switch (operation.step()) {
            case AWAITING_JOBS -> onNode(SCALE_DOWN, "closing the node until its jobs have ended: " + cause);
            case CLOSED -> onNode(SCALE_DOWN, "draining the node to remove it: " + cause);
            case EVICTING -> evicting();
            case ROLLING_BACK -> rollingBack();
            case CANCELLED ->
                operation
                                .firstReachedAt(Step.CLOSED)
                                .or(() -> operation.firstReachedAt(Step.AWAITING_JOBS))
                                .isPresent()
                        ? onNode(CLEANUP, "marking the node as schedulable: " + cancellationMessage())
                        : Stream.empty();
            case DELETE_DUE ->
                operation.deletionRefused()
                        ? onNode(SCALE_DOWN_FAILED, "failed to delete the node: " + operation.note())
                        : Stream.empty();
            case FAILED -> onNode(SCALE_DOWN_FAILED, "failed to remove the node: " + operation.note());
            default -> Stream.empty();
        };
    }

    private Stream<ClusterEvent> evicting() {
        List<StepRecord> steps = operation.steps();
        if (steps.get(steps.size() - 2).step() != Step.EVICTING) {
            return onPods(
                    pod -> operation.progress().podUids().contains(pod.uid()),
                    SCALE_DOWN,
                    "evicting the pod to remove node " + node + ".");
        }
        return onPods(
                pod -> operation
                        .progress()
                        .findDetached(pod)
                        .filter(record -> !record.replaced() && record.refusal() == null)
                        .isPresent(),
                ClusterEvent.Type.STARTING_REPLACEMENT,
                "starting a new pod first; this one is evicted from node " + node + " once that is available.");
    }

    private Stream<ClusterEvent> rollingBack() {
        List<Reason> reasons = operation.progress().cancellation();
        if (reasons.stream()
                .noneMatch(reason ->
                        FAILURES.contains(reason.code()) || reason.code().category() == ReasonCategory.EVICTION)) {
            return Stream.empty();
        }
        Set<Subject> blocking = reasons.stream().map(Reason::subject).collect(Collectors.toSet());
        return Stream.concat(
                onNode(SCALE_DOWN_FAILED, "failed to drain the node: " + cancellationMessage()),
                onPods(
                        pod -> blocking.contains(Subject.of(pod))
                                || operation.progress().findDetached(pod).isPresent(),
                        SCALE_DOWN_FAILED,
                        "failed to drain node " + node + ": " + cancellationMessage()));
    }

    private String cancellationMessage() {
        return operation.progress().cancellation().stream().map(Reason::message).collect(Collectors.joining(" "));
    }

    private Stream<ClusterEvent> onNode(ClusterEvent.Type type, String message) {
        return Stream.of(new ClusterEvent(
                Subject.node(node), nodeUid, type, operation.id().toString(), message, 1, operation.lastStepAt()));
    }

    private Stream<ClusterEvent> onPods(Predicate<Pod> which, ClusterEvent.Type type, String message) {
        return allPods.get().stream()
                .filter(pod -> node.equals(pod.status().node()) && which.test(pod))
                .map(pod -> ClusterEvent.about(pod, type, operation.id().toString(), message, operation.lastStepAt()));
    }
}
