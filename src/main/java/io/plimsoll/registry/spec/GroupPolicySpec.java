package io.plimsoll.registry.spec;

import io.plimsoll.model.policy.Policy;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "The fields of the cluster's policy that a group may override. Each defaults to the cluster's.")
public record GroupPolicySpec(
        @Nullable ScaleUp scaleUp, @Nullable ScaleDown scaleDown) {

    @Schema(name = "GroupScaleUpSpec", description = "How the group grows. See `ScaleUpSpec`.")
    public record ScaleUp(
            @OrNumber @Nullable String provisionTimeout,
            @Nullable List<String> startupTaints) {
        private ScaleUpSpec widened() {
            return new ScaleUpSpec(null, provisionTimeout, startupTaints, null, null);
        }
    }

    @Schema(name = "GroupScaleDownSpec", description = "When the group's nodes go. See `ScaleDownSpec`.")
    public record ScaleDown(
            @Nullable Boolean enabled,
            @Nullable BigDecimal utilizationThreshold,
            @OrNumber @Nullable String unneededFor,
            @OrNumber @Nullable String unreadyFor,
            @OrNumber @Nullable String delayAfterScaleUp,
            @OrNumber @Nullable String drainTimeout,
            @Nullable Boolean strandPods) {
        private ScaleDownSpec widened() {
            return new ScaleDownSpec(
                    enabled,
                    utilizationThreshold,
                    unneededFor,
                    unreadyFor,
                    delayAfterScaleUp,
                    null,
                    drainTimeout,
                    null,
                    null,
                    strandPods);
        }
    }

    Policy over(Policy base, Checks checks) {
        return new PolicySpec(
                        null,
                        null,
                        scaleUp == null ? null : scaleUp.widened(),
                        scaleDown == null ? null : scaleDown.widened(),
                        null)
                .over(base, checks);
    }
}
