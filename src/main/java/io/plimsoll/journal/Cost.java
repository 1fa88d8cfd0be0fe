package io.plimsoll.journal;

import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.SliceStatus;
import java.math.BigDecimal;

/**
 * What machines cost an hour, at their groups' target sizes.
 *
 * @param estimated the part of it that is an estimate, because a group has no {@code hourlyPrice}
 */
public record Cost(BigDecimal hourly, BigDecimal estimated) {
    public static final Cost NONE = new Cost(BigDecimal.ZERO, BigDecimal.ZERO);

    public static Cost of(GroupStatus group) {
        return group.slices().stream().map(Cost::of).reduce(NONE, Cost::plus);
    }

    private static Cost of(SliceStatus slice) {
        BigDecimal hourly = slice.hourlyPrice().multiply(BigDecimal.valueOf(slice.targetSize()));
        return new Cost(hourly, slice.priceEstimated() ? hourly : BigDecimal.ZERO);
    }

    public Cost plus(Cost other) {
        return new Cost(hourly.add(other.hourly), estimated.add(other.estimated));
    }
}
