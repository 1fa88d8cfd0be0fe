package io.plimsoll.api;

import io.plimsoll.journal.Cost;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.Currency;

@Schema(name = "Cost", description = "What the machines of node groups cost, at their target sizes.")
public record CostView(
        BigDecimal hourly,
        String currency,

        @Schema(description = "Whether some of it is an estimate, because a group has no hourlyPrice.")
        boolean estimated,

        @Schema(description = "How much of hourly is estimated.")
        BigDecimal hourlyEstimated) {
    public static CostView of(Cost cost, Currency currency) {
        return new CostView(
                cost.hourly().stripTrailingZeros(),
                currency.getCurrencyCode(),
                cost.estimated().signum() > 0,
                cost.estimated().stripTrailingZeros());
    }
}
