package io.plimsoll.model.policy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes durations as Go does, such as {@code 90s} and {@code 1h30m}. It also reads days, as in {@code 30d}, and ISO 8601. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("(\\d+(?:\\.\\d*)?|\\.\\d+)(ns|us|µs|μs|ms|s|m|h|d)");

    private Durations() {}

    /** Returns empty if the text is not a duration, or is a negative one. */
    public static Optional<Duration> parse(String text) {
        try {
            if (text.startsWith("P") || text.startsWith("p")) {
                return Optional.of(Duration.parse(text)).filter(duration -> !duration.isNegative());
            }
            return text.equals("0") ? Optional.of(Duration.ZERO) : sumOfParts(text);
        } catch (DateTimeParseException | ArithmeticException malformedOrTooLong) {
            return Optional.empty();
        }
    }

    public static String format(Duration duration) {
        if (duration.compareTo(Duration.ofSeconds(1)) < 0) {
            return duration.isZero() ? "0s" : decimal(duration.toNanos(), 6) + "ms";
        }
        long nanos = duration.toSecondsPart() * 1_000_000_000L + duration.toNanosPart();
        return (duration.toHours() > 0 ? duration.toHours() + "h" : "")
                + (duration.toMinutesPart() > 0 ? duration.toMinutesPart() + "m" : "")
                + (nanos > 0 ? decimal(nanos, 9) + "s" : "");
    }

    private static String decimal(long unscaled, int scale) {
        return BigDecimal.valueOf(unscaled, scale).stripTrailingZeros().toPlainString();
    }

    private static Optional<Duration> sumOfParts(String text) {
        Matcher part = PART.matcher(text);
        BigDecimal nanos = BigDecimal.ZERO;
        int read = 0;
        do {
            if (!part.region(read, text.length()).lookingAt()) {
                return Optional.empty();
            }
            nanos = nanos.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(nanosIn(part.group(2)))));
            read = part.end();
        } while (read < text.length());
        return Optional.of(Duration.ofNanos(nanos.setScale(0, RoundingMode.DOWN).longValueExact()));
    }

    private static long nanosIn(String unit) {
        return switch (unit) {
            case "d" -> 86_400_000_000_000L;
            case "h" -> 3_600_000_000_000L;
            case "m" -> 60_000_000_000L;
            case "s" -> 1_000_000_000L;
            case "ms" -> 1_000_000L;
            case "ns" -> 1L;
            default -> 1_000L;
        };
    }
}
