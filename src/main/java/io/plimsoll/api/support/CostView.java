package io.plimsoll.api.support;

import io.plimsoll.journal.report.HourlyCost;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.Currency;

@Schema(name = "Cost", description = "What the machines of node groups cost, at their target sizes.")
public record CostView(
        BigDecimal hourly,
        String currency,

        @Schema(description = "Whether it is inexact: a price is an estimate, or it is not complete.")
        boolean estimated,

        @Schema(description = "How much of hourly is estimated.")
        BigDecimal hourlyEstimated,

        @Schema(description = "How many nodes it leaves out, because nothing tells what they cost.")
        int unpricedNodes,

        @Schema(
                description =
                        "False if it leaves out nodes, a group that is not listed, or a cluster that has not been read. The true cost is then higher.")
        boolean complete) {
    public static CostView of(HourlyCost cost, Currency currency) {
        boolean complete = cost.unpricedNodes() == 0 && !cost.partial();
        return new CostView(
                cost.hourly().stripTrailingZeros(),
                currency.getCurrencyCode(),
                cost.estimated().signum() > 0 || !complete,
                cost.estimated().stripTrailingZeros(),
                cost.unpricedNodes(),
                complete);
    }
}
