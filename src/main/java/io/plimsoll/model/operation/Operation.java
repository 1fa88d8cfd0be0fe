package io.plimsoll.model.operation;

import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An action being carried out.
 *
 * @param revision the revision of the stored copy that this was derived from; 0 if there is none yet
 * @param decisionId the decision that started it; null while it is only requested
 * @param steps never empty; the last is the current one
 */
public record Operation(
        UUID id,
        long revision,
        @Nullable UUID decisionId,
        Action action,
        List<StepRecord> steps,
        OperationProgress progress) {

    public static Operation planned(UUID id, UUID decisionId, Action action, Instant now) {
        StepRecord first =
                new StepRecord(Step.PLANNED, now, action.reasons().get(0).message());
        return new Operation(id, 0, decisionId, action.withOperationId(id), List.of(first), OperationProgress.NONE);
    }

    /** Creates a removal that someone asked for. The planner fills in the machine when it admits the request. */
    public static Operation requested(
            UUID id, UUID nodeGroupId, String nodeGroup, String node, List<ReasonCode> override, Instant now) {
        String passing = override.isEmpty()
                ? ""
                : override.stream().map(ReasonCode::name).collect(Collectors.joining(", ", ", overriding ", ""));
        Reason reason = ReasonCode.REQUESTED.about(
                Subject.node(node), "The removal of " + node + " was requested" + passing + ".");
        Action action = Action.drain(new ActionTarget(nodeGroupId, nodeGroup, null, node, null, null), reason);
        StepRecord first = new StepRecord(Step.REQUESTED, now, reason.message());
        return new Operation(
                id, 0, null, action.withOperationId(id), List.of(first), OperationProgress.NONE.withOverride(override));
    }

    /**
     * Moves a waiting drain on to {@link Step#PLANNED}, with the action that the planner completed. A drain that is under
     * way keeps its step, and takes only the action, whose reasons give it another cause.
     */
    public Operation asAdmitted(UUID decision, Action complete, Instant now) {
        if (step() != Step.REQUESTED && step() != Step.AWAITING_JOBS) {
            return new Operation(id, revision, decisionId, complete, steps, progress);
        }
        Operation decided = new Operation(id, revision, decision, complete, steps, progress);
        return decided.moveTo(
                Step.PLANNED,
                now,
                step() == Step.AWAITING_JOBS ? "The wait for its jobs is over." : "Nothing stands in the way.");
    }

    public ActionType type() {
        return action.type();
    }

    public ActionTarget target() {
        return action.target();
    }

    public Step step() {
        return steps.get(steps.size() - 1).step();
    }

    /** Returns the sentence on what happened at the current step. */
    public String note() {
        return steps.get(steps.size() - 1).note();
    }

    public Instant startedAt() {
        return steps.get(0).at();
    }

    /** Returns when the operation reached its current step. */
    public Instant lastStepAt() {
        return steps.get(steps.size() - 1).at();
    }

    public Optional<Instant> firstReachedAt(Step step) {
        return timesOf(step).findFirst();
    }

    public Optional<Instant> lastReachedAt(Step step) {
        return timesOf(step).reduce((earlier, later) -> later);
    }

    public boolean cancelRequested() {
        return !progress.cancellation().isEmpty();
    }

    /** Returns whether this is a drain whose machine the cloud has so far refused to delete. */
    public boolean deletionRefused() {
        return step().deletionCommitted() && progress.failure() != null;
    }

    /** Returns whether it can still be cancelled: no request to delete its machine can have taken effect. */
    public boolean cancellable() {
        return step() == Step.DELETE_DUE
                ? firstReachedAt(Step.DELETE_ACCEPTED).isEmpty()
                : !step().ended() && !step().deletionCommitted();
    }

    public Operation moveTo(Step next, Instant now, String note) {
        if (!step().successors().contains(next)) {
            throw new IllegalStateException("Operation " + id + " cannot go from " + step() + " to " + next);
        }
        List<StepRecord> longer = new ArrayList<>(steps);
        longer.add(new StepRecord(next, now, note));
        return new Operation(id, revision, decisionId, action, List.copyOf(longer), progress.withWaitingFor(List.of()));
    }

    /** Fails the operation at its current step, because its group is no longer registered. */
    public Operation asAbandoned(Instant now) {
        return moveTo(Step.FAILED, now, "The group was removed, and the operation could not be finished.");
    }

    public Operation withWaitingFor(List<Reason> reasons) {
        return with(progress.withWaitingFor(reasons));
    }

    public Operation withCancelRequest(List<Reason> reasons) {
        return with(progress.withCancellation(reasons));
    }

    public Operation with(OperationProgress other) {
        return new Operation(id, revision, decisionId, action, steps, other);
    }

    /** Returns the copy that results from storing this one. */
    public Operation withNextRevision() {
        return new Operation(id, revision + 1, decisionId, action, steps, progress);
    }

    private Stream<Instant> timesOf(Step step) {
        return steps.stream().filter(past -> past.step() == step).map(StepRecord::at);
    }
}
