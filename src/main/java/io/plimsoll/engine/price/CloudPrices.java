package io.plimsoll.engine.price;

import io.micrometer.core.instrument.MeterRegistry;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.journal.PriceStore;
import io.plimsoll.model.price.FeedId;
import java.util.Currency;
import java.util.HashMap;
import java.util.Map;

/** Keeps a {@link FeedRefresher} running for each feed that one of this replica's clusters needs. */
public final class CloudPrices {
    private final TaskScheduler scheduler;
    private final FeedFetcher fetcher;
    private final Currency currency;
    private final MeterRegistry meters;
    private final Map<FeedId, FeedRefresher> refreshers = new HashMap<>();

    public CloudPrices(
            TaskScheduler scheduler, PriceStore store, Clouds clouds, Currency currency, MeterRegistry meters) {
        this.scheduler = scheduler;
        this.fetcher = new FeedFetcher(store, clouds, currency, scheduler);
        this.currency = currency;
        this.meters = meters;
    }

    Currency currency() {
        return currency;
    }

    /** Subscribes the listener, unless it is already, and gives the refresher the account's latest settings. */
    synchronized FeedRefresher subscribe(FeedId feed, AccountConfig account, Runnable onChange) {
        FeedRefresher refresher = refreshers.computeIfAbsent(
                feed,
                unused -> new FeedRefresher(
                        feed,
                        account,
                        fetcher,
                        scheduler,
                        new FeedMeters(meters, account.name(), feed.feed(), scheduler)));
        refresher.subscribe(account, onChange);
        return refresher;
    }

    synchronized void unsubscribe(FeedId feed, Runnable onChange) {
        refreshers.computeIfPresent(feed, (same, refresher) -> refresher.unsubscribe(onChange) ? null : refresher);
    }
}
