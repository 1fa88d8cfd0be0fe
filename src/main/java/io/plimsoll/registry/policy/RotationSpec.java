package io.plimsoll.registry.policy;

import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.RotationPolicy;
import io.plimsoll.registry.validation.AcceptsNumber;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "RotationSpec",
        description = "Which nodes are replaced unasked, by rollouts that Plimsoll starts. Off by default.")
public record RotationSpec(
        @Schema(description = "Whether nodes are replaced once the cloud shows them as outdated. Default `false`.")
        @Nullable
        Boolean outdated,

        @Schema(
                description =
                        "The age by which a node is due, such as `30d`. Each is due up to a tenth earlier, so that nodes of one age do not go together. Default `0s`, for never.")
        @AcceptsNumber
        @Nullable
        String maxAge,

        @Schema(description = "How many nodes of a group are replaced at a time, from 1 to 100. Default 1.") @Nullable
        Integer maxSurge) {

    public static final int MAX_SURGE = 100;

    static RotationSpec of(RotationPolicy policy) {
        return new RotationSpec(policy.outdated(), Durations.format(policy.maxAge()), policy.maxSurge());
    }

    RotationPolicy over(RotationPolicy base, FieldChecks checks) {
        checks.between("maxSurge", maxSurge, 1, MAX_SURGE);
        return new RotationPolicy(
                Objects.requireNonNullElse(outdated, base.outdated()),
                checks.duration("maxAge", maxAge, base.maxAge()),
                Objects.requireNonNullElse(maxSurge, base.maxSurge()));
    }
}
