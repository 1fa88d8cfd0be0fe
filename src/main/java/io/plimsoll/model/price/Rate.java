package io.plimsoll.model.price;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/**
 * A cloud's price for an hour, with the range that it has moved in. The range is kept for two periods of three days,
 * the current one and the one before, so it always reaches back between three days and six.
 */
public record Rate(BigDecimal hourly, Instant fetchedAt, Range current, Range earlier) {
    private static final long PERIOD_SECONDS = Duration.ofDays(3).toSeconds();

    /** The lowest and the highest price of a period. */
    public record Range(BigDecimal low, BigDecimal high) {
        static Range of(BigDecimal price) {
            return new Range(price, price);
        }

        Range including(Range other) {
            return new Range(low.min(other.low), high.max(other.high));
        }
    }

    public static Rate first(BigDecimal hourly, Instant now) {
        return new Rate(hourly, now, Range.of(hourly), Range.of(hourly));
    }

    /** Takes in a later price. After a gap in the fetches, the last period that was seen counts as the one before. */
    public Rate followedBy(BigDecimal price, Instant now) {
        return period(now) == period(fetchedAt)
                ? new Rate(price, now, current.including(Range.of(price)), earlier)
                : new Rate(price, now, Range.of(price), current);
    }

    public Range recent() {
        return current.including(earlier);
    }

    private static long period(Instant time) {
        return time.getEpochSecond() / PERIOD_SECONDS;
    }
}
