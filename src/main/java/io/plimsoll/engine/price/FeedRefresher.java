package io.plimsoll.engine.price;

import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.engine.concurrent.CoalescingTask;
import io.plimsoll.engine.concurrent.EngineExecutor.Pool;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.FeedState;
import io.plimsoll.model.price.FeedStatus;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** Holds this replica's copy of one feed. It follows the stored one, and has that fetched again when it is due. */
final class FeedRefresher {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(30);

    /** While there are no prices, those that another replica is fetching are picked up sooner. */
    private static final Duration FIRST_POLL_INTERVAL = Duration.ofSeconds(2);

    private final FeedId feed;
    private final FeedFetcher fetcher;
    private final InstantSource clock;
    private final FeedMeters meters;
    private final CoalescingTask task;
    private final Set<Runnable> listeners = new CopyOnWriteArraySet<>();
    private volatile AccountConfig account;
    private volatile @Nullable FeedState state;

    FeedRefresher(FeedId feed, AccountConfig account, FeedFetcher fetcher, TaskScheduler scheduler, FeedMeters meters) {
        this.feed = feed;
        this.account = account;
        this.fetcher = fetcher;
        this.clock = scheduler;
        this.meters = meters;
        this.task = scheduler.newTask("Refreshing the prices of account " + account.name(), Pool.CALLS, this::refresh);
    }

    void subscribe(AccountConfig latest, Runnable onChange) {
        boolean changed = latest.generation() > account.generation();
        if (changed) {
            account = latest;
        }
        if (listeners.add(onChange) || changed) {
            task.runNow();
        }
    }

    /** Returns true if it was the last listener. The refresher has then stopped. */
    boolean unsubscribe(Runnable onChange) {
        listeners.remove(onChange);
        if (listeners.isEmpty()) {
            task.stop();
            meters.close();
        }
        return listeners.isEmpty();
    }

    /** The first call reads the database, so that no pass after a restart plans without the prices that are known. */
    FeedState state() {
        FeedState known = state;
        return known == null ? reload() : known;
    }

    private void refresh() {
        FeedStatus status = reload().status();
        if (status.due(account.generation(), clock.instant())) {
            fetcher.tryFetch(feed, account);
            status = reload().status();
        }
        task.runIn(status.fetchedAt() == null && status.failure() == null ? FIRST_POLL_INTERVAL : POLL_INTERVAL);
    }

    /** Reads the status, and the prices too if they have changed. */
    private synchronized FeedState reload() {
        FeedState before = state;
        FeedStatus status = fetcher.store().status(feed);
        boolean samePrices = before != null && Objects.equals(before.status().fetchedAt(), status.fetchedAt());
        FeedState after = new FeedState(
                status,
                before != null && samePrices ? before.table() : fetcher.store().table(feed));
        state = after;
        meters.record(status);
        if (before != null && (!samePrices || !Objects.equals(before.status().failure(), status.failure()))) {
            listeners.forEach(Runnable::run);
        }
        return after;
    }
}
