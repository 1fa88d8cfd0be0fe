package io.plimsoll.model.operation;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.cost.CostChange;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the planner wants done.
 *
 * @param count how many nodes or machines it concerns
 * @param pods a sample of the pods that a scale-up is for, or that a drain will move
 * @param machines the machines whose scale-in protection changes
 * @param template what a scale-up expects its nodes to look like
 * @param operationId the operation that carries it out or that it cancels; null while there is none
 * @param observedOnly whether it is only reported, and not carried out
 * @param resize the sizes of an external resize
 * @param surge by how many nodes a scale-up may take its group past the maximum size
 * @param costChange null if it adds or removes no machine, or their price is not known
 */
public record Action(
        ActionType type,
        ActionTarget target,
        int count,
        List<Reason> reasons,
        List<Subject> pods,
        List<String> machines,
        @Nullable NodeTemplate template,
        @Nullable UUID operationId,
        boolean observedOnly,
        @Nullable Resize resize,
        @AddedLater int surge,
        @AddedLater @Nullable CostChange costChange) {

    public static Action externalResize(ActionTarget slice, Resize resize, Reason reason) {
        int count = Math.abs(resize.toSize() - resize.fromSize());
        ActionType type = ActionType.EXTERNAL_RESIZE;
        return new Action(type, slice, count, List.of(reason), List.of(), List.of(), null, null, true, resize, 0, null);
    }

    /** Creates the entry that history keeps of an interruption. */
    public static Action interruption(ActionTarget target, Reason reason) {
        return new Action(
                ActionType.INTERRUPTION,
                target,
                1,
                List.of(reason),
                List.of(),
                List.of(),
                null,
                null,
                true,
                null,
                0,
                null);
    }

    public static Action grow(ActionTarget slice, int count, NodeTemplate template, List<Reason> reasons) {
        return new Action(
                ActionType.GROW, slice, count, reasons, List.of(), List.of(), template, null, false, null, 0, null);
    }

    public static Action drain(ActionTarget node, Reason reason) {
        return new Action(
                ActionType.DRAIN, node, 1, List.of(reason), List.of(), List.of(), null, null, false, null, 0, null);
    }

    public static Action delete(ActionTarget machine, Reason reason) {
        return new Action(
                ActionType.DELETE, machine, 1, List.of(reason), List.of(), List.of(), null, null, false, null, 0, null);
    }

    public static Action cancel(UUID operationId, ActionTarget target, List<Reason> reasons) {
        return new Action(
                ActionType.CANCEL, target, 0, reasons, List.of(), List.of(), null, operationId, false, null, 0, null);
    }

    public static Action restore(ActionTarget node, Reason reason) {
        return new Action(
                ActionType.RESTORE, node, 0, List.of(reason), List.of(), List.of(), null, null, false, null, 0, null);
    }

    public static Action trim(ActionTarget slice, int count, Reason cause) {
        return new Action(
                ActionType.TRIM, slice, count, List.of(cause), List.of(), List.of(), null, null, false, null, 0, null);
    }

    public static Action protection(ActionTarget slice, boolean on, List<String> machines, List<Reason> reasons) {
        ActionType type = on ? ActionType.PROTECT : ActionType.UNPROTECT;
        return new Action(type, slice, machines.size(), reasons, List.of(), machines, null, null, false, null, 0, null);
    }

    public Action withPods(List<Subject> sample) {
        return new Action(
                type,
                target,
                count,
                reasons,
                sample,
                machines,
                template,
                operationId,
                observedOnly,
                resize,
                surge,
                costChange);
    }

    public Action withAddedReason(Reason another) {
        return withReasons(Stream.concat(reasons.stream(), Stream.of(another)).toList());
    }

    public Action withReasons(List<Reason> all) {
        return new Action(
                type,
                target,
                count,
                all,
                pods,
                machines,
                template,
                operationId,
                observedOnly,
                resize,
                surge,
                costChange);
    }

    public Action withOperationId(UUID operation) {
        return new Action(
                type,
                target,
                count,
                reasons,
                pods,
                machines,
                template,
                operation,
                observedOnly,
                resize,
                surge,
                costChange);
    }

    public Action withObservedOnly(boolean observed) {
        return new Action(
                type,
                target,
                count,
                reasons,
                pods,
                machines,
                template,
                operationId,
                observed,
                resize,
                surge,
                costChange);
    }

    public Action withCostChange(@Nullable CostChange change) {
        return new Action(
                type,
                target,
                count,
                reasons,
                pods,
                machines,
                template,
                operationId,
                observedOnly,
                resize,
                surge,
                change);
    }

    public Action withSurge(int nodes) {
        return new Action(
                type,
                target,
                count,
                reasons,
                pods,
                machines,
                template,
                operationId,
                observedOnly,
                resize,
                nodes,
                costChange);
    }

    /** Whether it records what someone else did. History has it, and no plan does. */
    public boolean doneByOthers() {
        return type == ActionType.EXTERNAL_RESIZE || type == ActionType.INTERRUPTION;
    }

    public boolean hasReason(ReasonCode code) {
        return reasons.stream().anyMatch(reason -> reason.code() == code);
    }

    /** Returns whether this is a drain that expects to start some pod's replacement before it evicts that pod. */
    public boolean startsPodsFirst() {
        return hasReason(ReasonCode.STARTING_PODS_FIRST);
    }

    /** Returns whether this is a drain that only closes its node, and then waits for the node's jobs to end. */
    public boolean waitsForJobs() {
        return hasReason(ReasonCode.WAITING_FOR_JOBS);
    }
}
