package io.plimsoll.model.decision;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.price.NodePrice;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A slice as the planner saw it.
 *
 * @param overhead what DaemonSets and static pods take of each new node
 * @param hourlyPrice of its next node; estimated when neither the group nor its account has a price
 * @param price the same with its source; null if too little is known for an estimate
 * @param hourlyCost of its target size, with each node at its own price; null in a report of an earlier release
 */
public record SliceStatus(
        String name,
        int targetSize,
        NodeTemplate template,
        Resources overhead,
        BigDecimal hourlyPrice,
        boolean priceEstimated,
        @Nullable Backoff backoff,
        @AddedLater @Nullable NodePrice price,
        @AddedLater @Nullable BigDecimal hourlyCost) {}
