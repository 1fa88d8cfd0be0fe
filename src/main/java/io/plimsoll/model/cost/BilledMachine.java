package io.plimsoll.model.cost;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A machine that is running, and so is paid for.
 *
 * @param node null while it has not joined the cluster
 * @param nodeGroup null if it is in no registered group
 * @param hourlyPrice null if too little is known even for an estimate
 */
public record BilledMachine(
        @Nullable String node,
        @Nullable String nodeGroup,
        @Nullable BigDecimal hourlyPrice,
        boolean estimated,
        boolean prepaid) {}
