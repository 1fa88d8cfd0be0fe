package io.plimsoll.model.cost;

import java.math.BigDecimal;

/**
 * By how much an action changes the hourly bill if it succeeds, at the prices of its decision.
 *
 * @param hourly negative if the bill falls
 */
public record CostChange(BigDecimal hourly, boolean estimated) {}
