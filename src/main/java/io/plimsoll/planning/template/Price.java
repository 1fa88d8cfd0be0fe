package io.plimsoll.planning.template;

import io.plimsoll.model.node.Resources;
import io.plimsoll.model.price.NodePrice;
import java.math.BigDecimal;

/** What one node costs an hour, as plans compare it. An estimate only ranks groups, and no limit is based on it. */
public record Price(BigDecimal hourly, boolean estimated) {
    private static final double PER_CORE = 0.033;
    private static final double PER_GIB = 0.0045;
    private static final double PER_GPU = 0.7;
    private static final double GIB = 1 << 30;

    public static Price of(NodePrice price) {
        return new Price(price.hourly(), price.estimated());
    }

    /** Estimates the hourly price of a mix of resources, by which nodes and pods of different shapes compare. */
    public static double estimate(Resources resources) {
        return resources.weightedSum(PER_CORE / 1000, PER_GIB / GIB, PER_GPU);
    }
}
