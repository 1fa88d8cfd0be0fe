package io.plimsoll.api.rollouts;

import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.registry.policy.RotationSpec;
import io.plimsoll.registry.validation.AcceptsNumber;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "RolloutSpec",
        description = "Which nodes a rollout replaces. A node must meet both `select` and `olderThan`.")
record RolloutSpec(
        @Schema(
                description =
                        "`OUTDATED` takes the nodes that the cloud shows as outdated, and never those of which that is unknown. Default `OUTDATED`.")
        RolloutRequest.@Nullable Select select,

        @Schema(description = "Only nodes of at least this age, such as `30d` or `12h`. By default any age.")
        @AcceptsNumber
        @Nullable
        String olderThan,

        @Schema(
                description =
                        "How many nodes are replaced at a time, and by how many the group may exceed its `maxSize`. From 1 to 100. Default 1.")
        @Nullable
        Integer maxSurge) {

    static final RolloutSpec EMPTY = new RolloutSpec(null, null, null);

    RolloutRequest resolve(FieldChecks checks) {
        checks.between("maxSurge", maxSurge, 1, RotationSpec.MAX_SURGE);
        return new RolloutRequest(
                Objects.requireNonNullElse(select, RolloutRequest.Select.OUTDATED),
                checks.duration("olderThan", olderThan, Duration.ZERO),
                Objects.requireNonNullElse(maxSurge, 1));
    }
}
