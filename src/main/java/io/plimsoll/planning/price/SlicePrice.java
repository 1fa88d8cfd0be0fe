package io.plimsoll.planning.price;

import io.plimsoll.model.price.NodePrice;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The price of a slice's next node, in the forms that different decisions need.
 *
 * @param expected the mean of all that the cloud may launch
 * @param forRanking the same, evened out over the cluster's zones, so that a cheaper zone does not draw all new nodes
 * @param recentLow the least that such a node has cost in the last few days
 * @param recentHigh the most in that time
 * @param forLimits what a cost limit counts for it; null if no limit may rely on the price
 */
public record SlicePrice(
        NodePrice expected,
        BigDecimal forRanking,
        BigDecimal recentLow,
        BigDecimal recentHigh,
        @Nullable BigDecimal forLimits) {}
