package io.plimsoll.operations.grow;

import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.operations.OperationContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Scales a group up by raising the target size of one slice, which is a part of the group that the cloud sizes
 * separately.
 *
 * <p>The usual steps are PLANNED, GROW_SENT, GROW_ACCEPTED and PROVISIONING. The planner takes over from there: it
 * ends the operation when the nodes are usable, or cancels it, and {@link TrimSteps} then lowers the target again.
 *
 * <p>The request is sent at most once, unless the cloud answers that it did not carry it out. If the outcome is
 * unknown, a later listing decides it, and the group gets no other write until then.
 */
public record GrowSteps(OperationContext context) {
    public Operation advance(Operation grow) {
        return switch (grow.step()) {
            case PLANNED -> checkAndSend(grow);
            case GROW_SENT, GROW_ACCEPTED -> confirmInListing(grow);
            case GROW_REFUSED ->
                shouldCancel(grow) ? context.cancel(grow, Step.FAILED, context.observeOnlyReasons()) : grow;
            case PROVISIONING -> shouldCancel(grow) ? new TrimSteps(context).advance(grow) : grow;
            case CANCEL_SENT -> new TrimSteps(context).advance(grow);
            default -> throw new IllegalStateException("A grow has no step " + grow.step());
        };
    }

    private boolean shouldCancel(Operation grow) {
        return grow.cancelRequested() || !context.observeOnlyReasons().isEmpty();
    }

    /** Sends the request if a recent listing shows that the group can still grow as planned. */
    private Operation checkAndSend(Operation grow) {
        if (shouldCancel(grow)) {
            return context.cancel(grow, Step.CANCELLED, context.observeOnlyReasons());
        }
        Optional<CloudGroup> listing =
                context.cloudView().listedAfter(context.now().minus(ClusterState.STALE_AFTER));
        if (listing.isEmpty() || !context.staleDataReasons().isEmpty()) {
            return context.waitFor(
                    grow, listing.isEmpty() ? context.listingFailureReasons() : context.staleDataReasons());
        }
        List<Reason> blockers = Stream.concat(
                        context.hazardReasons(Hazard.Stops.GROWTH, Hazard.Stops.EVERYTHING).stream(),
                        context.holdReasons(ReasonCode.GROWTH_HELD).stream())
                .toList();
        if (!blockers.isEmpty()) {
            return context.cancel(grow, Step.CANCELLED, blockers);
        }
        if (context.otherWriteUnconfirmed(grow) || context.inRetryBackoff(grow, Step.GROW_SENT)) {
            return grow;
        }
        Optional<Slice> slice = slice(listing.get(), grow);
        int newSize = listing.get().size() + grow.action().count();
        int maxSize = context.settings()
                .maxSizeWithSurge(listing.get(), context.now(), grow.action().surge());
        if (slice.isEmpty() || newSize > maxSize) {
            String group = context.settings().name();
            return context.cancel(
                    grow,
                    Step.CANCELLED,
                    List.of(ReasonCode.SETTINGS_CHANGED.about(
                            Subject.nodeGroup(group),
                            "Group %s can no longer grow to %d as planned.".formatted(group, newSize))));
        }
        return send(grow, slice.get());
    }

    /** Commits GROW_SENT before the call, so that a crash cannot lead to a second request. */
    private Operation send(Operation planned, Slice slice) {
        int count = planned.action().count();
        Operation sent = context.moveTo(
                planned.with(planned.progress().withFromSize(slice.target())),
                Step.GROW_SENT,
                "Raising the size from %d to %d.".formatted(slice.target(), slice.target() + count));
        try {
            NodeTemplate template = requireNonNull(sent.action().template());
            context.provider()
                    .grow(
                            context.groupRef(),
                            new GrowRequest(sent.id(), slice.name(), slice.target(), count, template));
        } catch (CloudException error) {
            CloudFailure failure = error.failure();
            return switch (failure.kind()) {
                case UNKNOWN_OUTCOME ->
                    context.waitFor(
                            sent, List.of(failure.reason(context.settings().name())));
                case THROTTLED -> context.moveTo(sent, Step.PLANNED, failure.message());
                case STOCK_OUT, QUOTA, REFUSED ->
                    context.moveTo(
                            sent.with(sent.progress().withFailure(failure)), Step.GROW_REFUSED, failure.message());
            };
        }
        return context.moveTo(sent, Step.GROW_ACCEPTED, "The cloud accepted the request.");
    }

    /** Waits for a listing to show the raised target. Fails if the call expires with no effect. */
    private Operation confirmInListing(Operation grow) {
        Optional<CloudGroup> listing = context.pollListingSinceStep(grow);
        if (listing.isEmpty()) {
            return grow;
        }
        int sizeBefore = requireNonNull(grow.progress().fromSize());
        int target = slice(listing.get(), grow).map(Slice::target).orElse(0);
        if (target >= sizeBefore + grow.action().count() || (target > sizeBefore && context.callExpired(grow))) {
            return context.moveTo(grow, Step.PROVISIONING, "The cloud lists a size of " + target + ".");
        }
        return context.callExpired(grow)
                ? context.moveTo(grow, Step.FAILED, "The request had no effect: the size is " + target + ".")
                : grow;
    }

    private static Optional<Slice> slice(CloudGroup listing, Operation grow) {
        return listing.slice(requireNonNull(grow.target().slice()));
    }
}
