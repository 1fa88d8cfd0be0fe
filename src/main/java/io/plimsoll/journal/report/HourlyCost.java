package io.plimsoll.journal.report;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.SliceStatus;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The hourly cost of some machines, counted at their groups' target sizes.
 *
 * @param estimated the part of {@code hourly} that is an estimate, because neither a group nor its account has a price
 * @param unpricedNodes how many nodes are left out, because nothing tells what they cost
 * @param partial whether an unknown number of further nodes is left out
 */
public record HourlyCost(
        BigDecimal hourly,
        BigDecimal estimated,
        @AddedLater int unpricedNodes,
        @AddedLater boolean partial) {

    public static final HourlyCost NONE = unpriced(0, false);

    public static HourlyCost unpriced(int unpricedNodes, boolean partial) {
        return new HourlyCost(BigDecimal.ZERO, BigDecimal.ZERO, unpricedNodes, partial);
    }

    public static HourlyCost of(GroupStatus group) {
        return sum(group.slices().stream().map(HourlyCost::of));
    }

    private static HourlyCost of(SliceStatus slice) {
        BigDecimal hourly = requireNonNullElse(
                slice.hourlyCost(), slice.hourlyPrice().multiply(BigDecimal.valueOf(slice.targetSize())));
        boolean unpriced = slice.priceEstimated() && slice.hourlyPrice().signum() == 0;
        return new HourlyCost(
                hourly, slice.priceEstimated() ? hourly : BigDecimal.ZERO, unpriced ? slice.targetSize() : 0, false);
    }

    /** Returns the cost of this many of a group's machines, at their average price. */
    static HourlyCost of(GroupStatus group, long machines) {
        int size = group.slices().stream().mapToInt(SliceStatus::targetSize).sum();
        if (size == 0) {
            return NONE;
        }
        HourlyCost whole = of(group);
        UnaryOperator<BigDecimal> share = amount -> amount.multiply(BigDecimal.valueOf(machines))
                .divide(BigDecimal.valueOf(size), 6, RoundingMode.HALF_EVEN);
        return new HourlyCost(
                share.apply(whole.hourly),
                share.apply(whole.estimated),
                (int) (whole.unpricedNodes * machines / size),
                false);
    }

    public static HourlyCost sum(Stream<HourlyCost> costs) {
        return costs.reduce(NONE, HourlyCost::plus);
    }

    public HourlyCost plus(HourlyCost other) {
        return new HourlyCost(
                hourly.add(other.hourly),
                estimated.add(other.estimated),
                unpricedNodes + other.unpricedNodes,
                partial || other.partial);
    }
}
