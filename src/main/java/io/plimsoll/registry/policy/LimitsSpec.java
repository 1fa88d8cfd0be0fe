package io.plimsoll.registry.policy;

import io.plimsoll.model.policy.Limits;
import io.plimsoll.registry.validation.AcceptsNumber;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(name = "LimitsSpec", description = "Caps on the whole cluster. By default there are none.")
public record LimitsSpec(
        @Schema(description = "The most nodes.") @Nullable Integer maxNodes,

        @Schema(description = "The most of each resource, as Kubernetes quantities.") @AcceptsNumber @Nullable
        Map<String, String> maxResources,

        @Schema(
                description =
                        "The most that the nodes may cost in an hour, by their groups' `hourlyPrice` or else their cloud account's prices.")
        @Nullable
        BigDecimal maxHourlyCost) {

    static LimitsSpec of(Limits limits) {
        return new LimitsSpec(limits.maxNodes(), limits.maxResources().quantities(), limits.maxHourlyCost());
    }

    public Limits resolve(FieldChecks checks) {
        checks.nodeCount("maxNodes", maxNodes);
        checks.money("maxHourlyCost", maxHourlyCost);
        return new Limits(maxNodes, checks.resources("maxResources", maxResources), maxHourlyCost);
    }
}
