package io.plimsoll.api.nodes;

import io.plimsoll.model.cost.BlockedCost;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Verdict;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "BlockedCost",
        description =
                "What a node has cost in all the time that its verdict was `BLOCKED`. Removing it might have saved less, since its pods need room too.")
record BlockedCostView(
        @Schema(description = "Its whole price for that time, up to a minute ago.")
        BigDecimal cost,

        @Schema(description = "Of the cost.") String currency,

        @Schema(description = "Whether some of it is at an estimated price.")
        boolean estimated,

        @Schema(description = "For how long it was seen to be blocked.")
        BigDecimal hours) {

    /** Returns null for a node that is not blocked, and never was. */
    static @Nullable BlockedCostView of(NodeVerdict node, Map<String, BlockedCost> recorded, Currency currency) {
        if (node.verdict() != Verdict.BLOCKED && !recorded.containsKey(node.name())) {
            return null;
        }
        BlockedCost blocked = recorded.getOrDefault(node.name(), BlockedCost.ZERO);
        return new BlockedCostView(
                rounded(blocked.cost()), currency.getCurrencyCode(), blocked.estimated() > 0, rounded(blocked.hours()));
    }

    private static BigDecimal rounded(double value) {
        return BigDecimal.valueOf(value).setScale(6, RoundingMode.HALF_UP).stripTrailingZeros();
    }
}
