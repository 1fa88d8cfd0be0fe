package io.plimsoll.api.support;

import io.plimsoll.model.cost.CostChange;
import io.plimsoll.model.operation.Action;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "CostChange",
        description =
                "What an action does to the hourly bill, at the prices of its decision. Amounts are negative if the bill falls.")
public record CostChangeView(
        @Schema(
                description =
                        "What it changed. It is 0 until its operation has succeeded, and stays 0 if that fails or is rolled back, or if the action is only observed.")
        BigDecimal hourly,

        @Schema(description = "What it changes if it succeeds.")
        BigDecimal plannedHourly,

        @Schema(description = "Whether the price is an estimate.")
        boolean estimated) {

    /** Returns null for an action that adds or removes no machine of a known price. */
    public static @Nullable CostChangeView of(Action action, boolean succeeded) {
        CostChange change = action.costChange();
        if (change == null) {
            return null;
        }
        BigDecimal planned = change.hourly().stripTrailingZeros();
        return new CostChangeView(succeeded ? planned : BigDecimal.ZERO, planned, change.estimated());
    }
}
