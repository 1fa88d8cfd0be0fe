package io.plimsoll.api.costs;

import io.plimsoll.api.support.ApiException;
import io.plimsoll.journal.cost.CostResolution;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * The period that an answer covers. An end that is older than its resolution is kept is moved back to one that is, so
 * that periods which follow one another still add up.
 *
 * @param open whether it runs up to the latest record
 * @param unfinished whether it ends in the future
 */
record CostPeriod(Instant since, Instant until, boolean open, boolean unfinished) {
    /** A caller's clock may be a little ahead, and a report may be this far behind anyway. */
    private static final Duration AHEAD_ALLOWED = Duration.ofMinutes(1);

    /** Reads the two parameters. By default the period is the month of {@code until}, up to that. */
    static CostPeriod of(@Nullable String sinceText, @Nullable String untilText, Instant now) {
        Instant until = untilText == null ? now : parse("until", untilText);
        Instant since = sinceText == null
                ? CostResolution.MONTH.floor(untilText == null ? now : until.minusNanos(1))
                : parse("since", sinceText);
        if (until.isBefore(since)) {
            throw untilText == null
                    ? ApiException.badRequest("since", "Must not be in the future.")
                    : ApiException.badRequest("until", "Must not be before since.");
        }
        if (untilText != null && isDate(untilText) && until.equals(since)) {
            throw ApiException.badRequest(
                    "until", "Must be after since, because it is exclusive. For one day, give the next day's date.");
        }
        Instant start = kept(since, now);
        Instant end = kept(until, now);
        if (start.equals(end) && since.isBefore(until)) {
            end = CostResolution.finestAt(since, now).next(start);
        }
        return new CostPeriod(start, end, untilText == null, end.isAfter(now.plus(AHEAD_ALLOWED)));
    }

    /** Returns the end to read up to. For an open period it is a month's end, so that months are read whole. */
    Instant readUntil() {
        return open ? CostResolution.MONTH.next(until) : until;
    }

    private static Instant kept(Instant time, Instant now) {
        CostResolution finest = CostResolution.finestAt(time, now);
        return finest == CostResolution.MINUTE ? time : finest.floor(time);
    }

    private static boolean isDate(String text) {
        return text.matches("\\d{4}-\\d\\d-\\d\\d");
    }

    private static Instant parse(String field, String text) {
        try {
            // The + of an offset arrives as a space unless the caller has escaped it.
            OffsetDateTime time = isDate(text)
                    ? LocalDate.parse(text).atStartOfDay().atOffset(ZoneOffset.UTC)
                    : OffsetDateTime.parse(text.replace(' ', '+'));
            if (time.getYear() < 1 || time.getYear() > 9999) {
                throw notATime(field);
            }
            return time.toInstant().truncatedTo(ChronoUnit.MICROS);
        } catch (DateTimeParseException malformed) {
            throw notATime(field);
        }
    }

    private static ApiException notATime(String field) {
        return ApiException.badRequest(
                field, "Must be a date such as 2026-03-01, or an RFC 3339 time such as 2026-03-01T12:00:00Z.");
    }
}
