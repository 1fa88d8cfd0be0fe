package io.plimsoll.registry.policy;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.ScaleUpPolicy;
import io.plimsoll.registry.validation.AcceptsNumber;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.NameRule;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(name = "ScaleUpSpec", description = "How groups grow.")
public record ScaleUpSpec(
        @Schema(description = "The quiet time that ends a batch of pending pods, at most `1m`. Default `100ms`.")
        @AcceptsNumber
        @Nullable
        String batchWindow,

        @Schema(description = "How long a new node may take to become usable. Default `15m`.") @AcceptsNumber @Nullable
        String provisionTimeout,

        @Schema(description = "Keys of taints that mark a node as still starting.") @Nullable
        List<String> startupTaints,

        @Schema(description = "The rest after a first failure to grow. Default `5m`.") @AcceptsNumber @Nullable
        String initialBackoff,

        @Schema(description = "The longest rest after repeated failures. Default `30m`.") @AcceptsNumber @Nullable
        String maxBackoff,

        @Schema(
                description =
                        "How long a pending pod that Karpenter may buy a node for is left to it. With `0s` both may buy. Default `5m`.")
        @AddedLater
        @AcceptsNumber
        @Nullable
        String waitForKarpenter) {

    static ScaleUpSpec of(ScaleUpPolicy policy) {
        return new ScaleUpSpec(
                Durations.format(policy.batchWindow()),
                Durations.format(policy.provisionTimeout()),
                policy.startupTaints(),
                Durations.format(policy.initialBackoff()),
                Durations.format(policy.maxBackoff()),
                Durations.format(policy.waitForKarpenter()));
    }

    ScaleUpPolicy over(ScaleUpPolicy base, FieldChecks checks) {
        ScaleUpPolicy policy = new ScaleUpPolicy(
                checks.duration("batchWindow", batchWindow, base.batchWindow(), Duration.ZERO, Duration.ofMinutes(1)),
                checks.positiveDuration("provisionTimeout", provisionTimeout, base.provisionTimeout()),
                checks.names("startupTaints", startupTaints, NameRule.KEY, base.startupTaints()),
                checks.positiveDuration("initialBackoff", initialBackoff, base.initialBackoff()),
                checks.positiveDuration("maxBackoff", maxBackoff, base.maxBackoff()),
                checks.duration("waitForKarpenter", waitForKarpenter, base.waitForKarpenter()));
        if (checks.passed("initialBackoff", "maxBackoff")
                && policy.maxBackoff().compareTo(policy.initialBackoff()) < 0) {
            checks.refuse(
                    maxBackoff == null ? "initialBackoff" : "maxBackoff",
                    "maxBackoff (%s) must not be shorter than initialBackoff (%s)."
                            .formatted(
                                    Durations.format(policy.maxBackoff()), Durations.format(policy.initialBackoff())));
        }
        return policy;
    }
}
