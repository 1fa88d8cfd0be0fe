package io.plimsoll.operations.drain;

import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.operations.OperationContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Deletes a machine by its id: either that of a drained node, or one that never registered as a node.
 *
 * <p>The usual steps are DELETE_SENT, DELETE_ACCEPTED and SUCCEEDED. Every attempt passes the {@link DeletionGate}
 * first. The call is retried, from DELETE_DUE, only after the cloud has refused it or a listing has shown that it had
 * no effect. The removal can be cancelled between two attempts.
 */
public record DeleteSteps(OperationContext context) {
    /** A cloud may list a machine for minutes after it has agreed to delete it. */
    private static final Duration MAX_DELETION_LAG = Duration.ofMinutes(10);

    /** Advances a DRAIN whose node is empty, or a DELETE of an unregistered machine. */
    public Operation advance(Operation removal) {
        if (removal.step().awaitsCloudOutcome()) {
            return confirmInListing(removal);
        }
        boolean isRetry = removal.step() == Step.DELETE_DUE;
        if (isRetry
                && context.cloudView()
                        .listedAfter(removal.lastStepAt())
                        .filter(listing -> !listing.hasLiveMachine(machineId(removal)))
                        .isPresent()) {
            return succeed(removal);
        }
        List<Reason> forbidden = context.removalForbiddenReasons();
        if (removal.cancelRequested() || !forbidden.isEmpty()) {
            return cancelWhenSafe(removal, forbidden);
        }
        List<Reason> waits = waitsBeforeGate(removal);
        if (!waits.isEmpty()) {
            return waitFor(removal, waits);
        }
        if (context.inRetryBackoff(removal, Step.DELETE_SENT)) {
            return awaitRetry(removal);
        }
        if (!mayCallCloud(removal)) {
            return isRetry && context.listingFailureReasons().isEmpty()
                    ? removal
                    : waitFor(removal, context.listingFailureReasons());
        }
        DeletionGate.Objections objections = new DeletionGate(context).check(removal);
        if (objections.none()) {
            return send(removal);
        }
        return objections.blockers().isEmpty()
                ? waitFor(removal, objections.waits())
                : cancelWhenSafe(removal, objections.blockers());
    }

    private List<Reason> waitsBeforeGate(Operation removal) {
        List<Reason> staleData = context.staleDataReasons();
        return staleData.isEmpty() && removal.step() == Step.DRAINED ? context.deletionWaits(removal) : staleData;
    }

    /** Returns whether the group has a fresh listing, no unconfirmed write, and no scale-up waiting to be sent. */
    private boolean mayCallCloud(Operation removal) {
        boolean scaleUpPlanned = context.otherOperations(removal).stream()
                .anyMatch(other -> other.type() == ActionType.GROW && other.step() == Step.PLANNED);
        return context.pollListingSinceStep(removal).isPresent()
                && !context.otherWriteUnconfirmed(removal)
                && !scaleUpPlanned;
    }

    /** Waits out the retry back-off, which may last half an hour. Rolls back at once if someone uncordons the node. */
    private Operation awaitRetry(Operation removal) {
        boolean looksUncordoned = context.watchedNodes().stream()
                .anyMatch(node -> node.uid().equals(removal.target().nodeUid())
                        && !node.marks().cordonedAndTaintedBy(removal.id().toString()));
        if (!looksUncordoned || context.cloudView().listing() == null) {
            return removal;
        }
        List<Reason> blockers = new DeletionGate(context).check(removal).blockers();
        return blockers.isEmpty() ? removal : cancelWhenSafe(removal, blockers);
    }

    /** Waits. Before the first attempt the drain's timeout applies, except to delays that annotations ask for. */
    private Operation waitFor(Operation removal, List<Reason> reasons) {
        return removal.step() == Step.DRAINED && reasons.stream().noneMatch(DeletionGate::isAnnotatedDelay)
                ? new DrainSteps(context).waitOrTimeOut(removal, reasons)
                : context.waitFor(removal, reasons);
    }

    /** Cancels the removal. The node stays cordoned while a call that the cloud accepted may still delete it. */
    private Operation cancelWhenSafe(Operation removal, List<Reason> reasons) {
        if (removal.type() == ActionType.DELETE) {
            return context.cancel(removal, Step.CANCELLED, reasons);
        }
        boolean mayStillBeDeleted = removal.lastReachedAt(Step.DELETE_ACCEPTED)
                .filter(accepted -> context.now().isBefore(accepted.plus(MAX_DELETION_LAG)))
                .isPresent();
        return mayStillBeDeleted
                ? context.waitFor(removal, reasons)
                : context.cancel(removal, Step.ROLLING_BACK, reasons);
    }

    /** Waits for a listing without the machine. If the call turns out to have had no effect, it becomes due again. */
    private Operation confirmInListing(Operation removal) {
        Optional<CloudGroup> listing = context.pollListingSinceStep(removal);
        if (listing.isEmpty()) {
            return removal;
        }
        if (!listing.get().hasLiveMachine(machineId(removal))) {
            return succeed(removal);
        }
        boolean targetLowered = targetSize(listing.get(), removal)
                < requireNonNull(removal.progress().fromSize());
        boolean hadNoEffect = targetLowered
                ? context.cloudView().listedAt().isAfter(removal.lastStepAt().plus(MAX_DELETION_LAG))
                : context.callExpired(removal);
        return hadNoEffect ? context.moveTo(removal, Step.DELETE_DUE, "The cloud still lists the machine.") : removal;
    }

    /** Commits DELETE_SENT before the call, so that the next owner knows of it after a crash. */
    private Operation send(Operation removal) {
        Operation sent = context.moveTo(
                removal.with(removal.progress()
                        .withFromSize(
                                targetSize(requireNonNull(context.cloudView().listing()), removal))),
                Step.DELETE_SENT,
                "Deleting machine " + machineId(removal) + ".");
        try {
            if (context.termsOf(sent).has(DrainTerms.Term.FAILING_NODE) && atCloudMinimum()) {
                context.provider().removeAtMinimum(context.groupRef(), machineId(sent), sent.id());
            } else {
                context.provider().remove(context.groupRef(), machineId(sent), sent.id());
            }
        } catch (CloudException error) {
            CloudFailure failure = error.failure();
            Operation next = failure.kind() == CloudFailure.Kind.UNKNOWN_OUTCOME
                    ? sent
                    : sent.with(sent.progress().withFailure(failure))
                            .moveTo(Step.DELETE_DUE, context.now(), failure.message());
            return context.commit(next.withWaitingFor(
                    List.of(failure.reason(context.settings().name()).withSince(context.now()))));
        }
        return context.moveTo(sent, Step.DELETE_ACCEPTED, "The cloud accepted the request.");
    }

    private boolean atCloudMinimum() {
        CloudGroup listing = requireNonNull(context.cloudView().listing());
        return listing.bounds() != null && listing.size() <= listing.bounds().minSize();
    }

    private Operation succeed(Operation removal) {
        return context.moveTo(removal, Step.SUCCEEDED, "The cloud has let machine " + machineId(removal) + " go.");
    }

    private static int targetSize(CloudGroup listing, Operation removal) {
        return listing.slice(requireNonNull(removal.target().slice()))
                .map(Slice::target)
                .orElse(0);
    }

    private static String machineId(Operation removal) {
        return requireNonNull(removal.target().machine());
    }
}
