package io.plimsoll.registry.fleetrule;

import io.plimsoll.model.policy.Budget;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.registry.policy.LimitsSpec;
import io.plimsoll.registry.validation.AcceptsNumber;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A budget as its user wrote it. What was left out is null. */
public record BudgetSpec(
        @Schema(description = "The clusters that share it, by their labels, in kubectl's syntax. By default all.")
        @Nullable
        String labelSelector,

        @Schema(description = "The most nodes.") @Nullable Integer maxNodes,

        @Schema(description = "The most of each resource, as Kubernetes quantities.") @AcceptsNumber @Nullable
        Map<String, String> maxResources,

        @Schema(
                description =
                        "The most that the nodes may cost in an hour, by their groups' `hourlyPrice` or else their cloud account's prices.")
        @Nullable
        BigDecimal maxHourlyCost)
        implements FleetRuleSpec {

    public Budget resolve(String name) {
        return new Budget(name, clusters(), limits(FieldChecks.ignored()));
    }

    @Override
    public void check(FieldChecks checks) {
        if (limits(checks).equals(Limits.NONE) && checks.errors().isEmpty()) {
            checks.refuse("maxNodes", "Required, or else maxResources or maxHourlyCost.");
        }
    }

    private Limits limits(FieldChecks checks) {
        return new LimitsSpec(maxNodes, maxResources, maxHourlyCost).resolve(checks);
    }
}
