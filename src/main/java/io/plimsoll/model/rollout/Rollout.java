package io.plimsoll.model.rollout;

import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.reason.Subject;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The replacement of some of a group's nodes. The API changes only its state, and the planner does the rest.
 *
 * @param revision the revision of the stored copy that this was derived from; 0 if there is none yet
 * @param request null if the group's rotation policy started it
 * @param steps never empty; the last holds the current state
 */
public record Rollout(
        UUID id,
        long revision,
        UUID nodeGroupId,
        String nodeGroup,
        @Nullable RolloutRequest request,
        List<RolloutStep> steps,
        RolloutProgress progress) {

    /** Creates a rollout whose nodes the planner has yet to select. */
    public static Rollout begin(UUID id, GroupSettings group, @Nullable RolloutRequest request, Instant now) {
        String note = request == null ? "The rotation policy found nodes to replace." : "The rollout was requested.";
        return new Rollout(
                id,
                0,
                group.id(),
                group.name(),
                request,
                List.of(new RolloutStep(RolloutState.RUNNING, now, note)),
                RolloutProgress.NONE);
    }

    public RolloutState state() {
        return lastStep().state();
    }

    public RolloutStep lastStep() {
        return steps.get(steps.size() - 1);
    }

    public Instant startedAt() {
        return steps.get(0).at();
    }

    public Subject subject() {
        return new Subject("Rollout", null, id.toString());
    }

    public Rollout moveTo(RolloutState next, Instant now, String note) {
        if (!state().successors().contains(next)) {
            throw new IllegalStateException("Rollout " + id + " cannot go from " + state() + " to " + next);
        }
        List<RolloutStep> longer = Stream.concat(steps.stream(), Stream.of(new RolloutStep(next, now, note)))
                .toList();
        return new Rollout(id, revision, nodeGroupId, nodeGroup, request, longer, progress);
    }

    /** Lets a paused or stopped rollout go on. Nodes that it had given up are tried again. */
    public Rollout resumed(Instant now, String note) {
        return moveTo(RolloutState.RUNNING, now, note).with(progress.withFailuresForgotten());
    }

    public Rollout with(RolloutProgress other) {
        return new Rollout(id, revision, nodeGroupId, nodeGroup, request, steps, other);
    }

    /** Returns the copy that results from storing this one. */
    public Rollout withNextRevision() {
        return new Rollout(id, revision + 1, nodeGroupId, nodeGroup, request, steps, progress);
    }
}
