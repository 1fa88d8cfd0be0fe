package io.plimsoll.engine.cost;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.cost.Accrual;
import io.plimsoll.model.cost.Charges;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Collects a cluster's accruals until they are stored. However often the charges change, there is at most one accrual
 * for each ten seconds of the clock, apart from gaps and writes. While they stay the same there is one a minute.
 */
final class AccrualBuffer {

    private static final long SLOT_SECONDS = 10;

    /** If the writes keep failing, the oldest accruals are dropped, and their time becomes a gap. */
    private static final int MAX_ACCRUALS = 120;

    private final Deque<Accrual> sealed = new ArrayDeque<>();
    private @Nullable Accrual open;

    /** The charges of the open accrual, unless they changed during it. */
    private @Nullable Charges steadyHourly;

    /** Adds a time that begins where the last one ended, or later. Null charges mean that nothing is known of it. */
    void add(ClusterSettings cluster, Instant since, Instant until, @Nullable Charges hourly) {
        Instant start = since;
        while (start.isBefore(until)) {
            Instant end = Collections.min(List.of(slotOf(start).plusSeconds(SLOT_SECONDS), until));
            addWithinSlot(
                    new Accrual(cluster, start, end, hourly == null ? null : hourly.over(Duration.between(start, end))),
                    hourly);
            start = end;
        }
    }

    /** Returns all accruals, which then no longer change, so that a write that is repeated sends the same ones. */
    List<Accrual> seal() {
        if (open != null) {
            sealed.add(open);
            open = null;
        }
        while (sealed.size() > MAX_ACCRUALS) {
            sealed.remove();
        }
        return List.copyOf(sealed);
    }

    void removeUntil(Instant stored) {
        sealed.removeIf(accrual -> !accrual.until().isAfter(stored));
    }

    private void addWithinSlot(Accrual next, @Nullable Charges hourly) {
        boolean steady = Objects.equals(hourly, steadyHourly);
        if (open != null
                && continues(open, next)
                && (steady || slotOf(open.since()).equals(slotOf(next.since())))) {
            Charges sum = open.charges() == null ? null : open.charges().plus(requireNonNull(next.charges()));
            open = new Accrual(next.cluster(), open.since(), next.until(), sum);
            steadyHourly = steady ? hourly : null;
        } else {
            seal();
            open = next;
            steadyHourly = hourly;
        }
    }

    private static boolean continues(Accrual earlier, Accrual later) {
        return earlier.until().equals(later.since())
                && earlier.since()
                        .truncatedTo(ChronoUnit.MINUTES)
                        .equals(later.since().truncatedTo(ChronoUnit.MINUTES))
                && earlier.cluster().labels().equals(later.cluster().labels())
                && (earlier.charges() == null) == (later.charges() == null);
    }

    private static Instant slotOf(Instant time) {
        return Instant.ofEpochSecond(Math.floorDiv(time.getEpochSecond(), SLOT_SECONDS) * SLOT_SECONDS);
    }
}
