package io.plimsoll.model.decision;

import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutCounts;
import io.plimsoll.model.rollout.RolloutState;
import java.util.UUID;

/** A group's open rollout, in brief. */
public record RolloutStatus(UUID id, RolloutState state, RolloutCounts counts) {

    public static RolloutStatus of(Rollout rollout) {
        return new RolloutStatus(
                rollout.id(),
                rollout.state(),
                RolloutCounts.of(rollout.progress().nodes()));
    }
}
