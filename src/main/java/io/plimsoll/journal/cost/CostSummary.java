package io.plimsoll.journal.cost;

import io.plimsoll.model.cost.CostTotals;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What some clusters cost in a period, before any rounding.
 *
 * @param series oldest first; a step of which nothing was observed has no point
 * @param items dearest first; where they are what pods requested, they leave out idle capacity
 * @param gaps the latest, newest first
 * @param unobserved the length of all gaps together
 * @param deletedBefore the time before which costs have been deleted for their age, if the period begins earlier
 */
public record CostSummary(
        List<Point> series,
        List<Item> items,
        List<Gap> gaps,
        Duration unobserved,
        @Nullable Instant deletedBefore) {

    /** One step of the series. */
    public record Point(
            Instant at, Instant observedSince, Instant observedUntil, CostTotals totals, boolean labelKeysDropped) {}

    /** One cluster, group, namespace or label value, with the number of clusters in which it had a cost. */
    public record Item(String key, double cost, double idle, int clusters) {}

    /**
     * A time for which one cluster was not charged.
     *
     * @param unreadable false if no replica was watching the cluster
     */
    public record Gap(String cluster, Instant since, Instant until, boolean unreadable) {}

    public CostTotals totals() {
        return series.stream().map(Point::totals).reduce(CostTotals.ZERO, CostTotals::plus);
    }
}
