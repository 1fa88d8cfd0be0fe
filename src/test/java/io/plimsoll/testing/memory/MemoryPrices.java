package io.plimsoll.testing.memory;

import io.plimsoll.journal.PriceStore;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.model.price.PriceTable;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Keeps fetched prices in memory. */
public final class MemoryPrices implements PriceStore {
    private final Map<FeedId, FeedStatus> statuses = new LinkedHashMap<>();
    private final Map<FeedId, PriceTable> tables = new HashMap<>();

    @Override
    public synchronized FeedStatus status(FeedId feed) {
        return statuses.getOrDefault(feed, FeedStatus.NEVER_TRIED);
    }

    @Override
    public synchronized Map<FeedId, FeedStatus> statuses(Collection<UUID> accounts) {
        Map<FeedId, FeedStatus> found = new LinkedHashMap<>(statuses);
        found.keySet().removeIf(feed -> !accounts.contains(feed.account()));
        return found;
    }

    @Override
    public synchronized PriceTable table(FeedId feed) {
        return tables.getOrDefault(feed, PriceTable.EMPTY);
    }

    @Override
    public synchronized boolean claim(FeedId feed, long accountGeneration, Instant now, Instant until) {
        FeedStatus known = status(feed);
        if (!known.due(accountGeneration, now)) {
            return false;
        }
        statuses.put(
                feed,
                new FeedStatus(
                        Math.max(known.accountGeneration(), accountGeneration),
                        until,
                        known.fetchedAt(),
                        known.currency(),
                        known.prices(),
                        known.failure(),
                        known.failures()));
        return true;
    }

    @Override
    public synchronized void saveTable(FeedId feed, PriceTable table, Instant now, Instant nextFetchAt) {
        tables.put(feed, table);
        statuses.put(
                feed,
                new FeedStatus(
                        status(feed).accountGeneration(),
                        nextFetchAt,
                        now,
                        table.currency(),
                        table.rates().size(),
                        null,
                        0));
    }

    @Override
    public synchronized void saveFailure(FeedId feed, String why, Instant nextFetchAt) {
        FeedStatus known = status(feed);
        statuses.put(
                feed,
                new FeedStatus(
                        known.accountGeneration(),
                        nextFetchAt,
                        known.fetchedAt(),
                        known.currency(),
                        known.prices(),
                        why,
                        known.failures() + 1));
    }
}
