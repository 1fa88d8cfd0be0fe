package io.plimsoll.journal.cost;

import static java.util.Objects.requireNonNull;

import io.plimsoll.journal.history.HistoryFilter;
import java.time.Instant;

/**
 * Selects costs.
 *
 * @param clusters the clusters, by the names and labels that they had at the time, and the period, whose ends must be
 *     at a resolution that is still kept
 * @param step the length of each point of the series
 * @param maxItems how many of the dearest items are wanted
 */
public record CostQuery(HistoryFilter clusters, CostGrouping grouping, CostResolution step, int maxItems) {

    Instant since() {
        return requireNonNull(clusters.since());
    }

    Instant until() {
        return requireNonNull(clusters.until());
    }
}
