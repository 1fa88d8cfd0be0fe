package io.plimsoll.model.price;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What one node costs in an hour, in the installation's currency.
 *
 * @param fetchedAt when the cloud last gave the price; null for the other sources
 */
public record NodePrice(
        BigDecimal hourly, PriceSource source, @Nullable Instant fetchedAt) {
    public static final NodePrice PREPAID = new NodePrice(BigDecimal.ZERO, PriceSource.PREPAID, null);

    public boolean estimated() {
        return source == PriceSource.ESTIMATE;
    }

    /** Whether it says anything. The estimate for a machine of unknown size is zero, and does not. */
    public boolean known() {
        return !estimated() || hourly.signum() > 0;
    }

    /** Rounds an amount that was worked out to a millionth, and drops the zeros at its end. */
    public static BigDecimal rounded(BigDecimal amount) {
        BigDecimal stripped = amount.setScale(6, RoundingMode.HALF_UP).stripTrailingZeros();
        return stripped.scale() < 0 ? stripped.setScale(0, RoundingMode.UNNECESSARY) : stripped;
    }
}
