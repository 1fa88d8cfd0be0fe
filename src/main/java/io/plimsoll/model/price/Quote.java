package io.plimsoll.model.price;

import java.math.BigDecimal;

/**
 * The price of an offering in one cloud account.
 *
 * @param recentLow the lowest that the price has been in the last few days
 * @param recentHigh the highest in that time
 */
public record Quote(Offering offering, NodePrice price, BigDecimal recentLow, BigDecimal recentHigh) {}
