package io.plimsoll.journal.cost;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** The lengths of time for which costs are kept, finest first. Each has its own table, and counts in UTC. */
public enum CostResolution {
    /** Its rows are spans of up to a minute, which never cross a minute of the clock. */
    MINUTE("cost_span", ChronoUnit.MINUTES),
    HOUR("cost_hour", ChronoUnit.HOURS),
    DAY("cost_day", ChronoUnit.DAYS),
    MONTH("cost_month", ChronoUnit.MONTHS);

    /** A period may begin or end at any instant that is this recent. */
    public static final Duration SPANS_KEPT = Duration.ofHours(6);

    /** A period may begin or end at any hour that is this recent. */
    public static final Duration HOURS_KEPT = Duration.ofDays(40);

    private final String table;
    private final ChronoUnit unit;

    CostResolution(String table, ChronoUnit unit) {
        this.table = table;
        this.unit = unit;
    }

    /** Returns the finest resolution that is still kept for that time. */
    public static CostResolution finestAt(Instant time, Instant now) {
        if (!time.isBefore(now.minus(SPANS_KEPT))) {
            return MINUTE;
        }
        return time.isBefore(now.minus(HOURS_KEPT)) ? DAY : HOUR;
    }

    public Instant floor(Instant time) {
        return this == MONTH
                ? time.atOffset(ZoneOffset.UTC)
                        .withDayOfMonth(1)
                        .truncatedTo(ChronoUnit.DAYS)
                        .toInstant()
                : time.truncatedTo(unit);
    }

    /** Returns the end of the minute, hour, day or month that the time is in. */
    public Instant next(Instant time) {
        return floor(time).atOffset(ZoneOffset.UTC).plus(1, unit).toInstant();
    }

    Instant ceiling(Instant time) {
        return floor(time).equals(time) ? time : next(time);
    }

    CostResolution finer() {
        return switch (this) {
            case MONTH -> DAY;
            case DAY -> HOUR;
            case HOUR, MINUTE -> MINUTE;
        };
    }

    String table() {
        return table;
    }
}
