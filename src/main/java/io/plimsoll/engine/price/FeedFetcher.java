package io.plimsoll.engine.price;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.price.PricePages;
import io.plimsoll.cloud.transport.ErrorText;
import io.plimsoll.journal.PriceStore;
import io.plimsoll.model.price.FeedId;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fetches a feed from its cloud and stores the outcome, if this replica is the first to claim that. */
final class FeedFetcher {
    private static final Logger LOG = LoggerFactory.getLogger(FeedFetcher.class);

    /** A fetch may hold its thread for minutes, and scaling uses the same threads. */
    private static final int MAX_AT_ONCE = 4;

    private static final Duration CLAIM = PricePages.TIME_LIMIT.plus(Provider.DEADLINE.multipliedBy(2));
    private static final Duration FIRST_BACKOFF = Duration.ofMinutes(1);
    private static final int MAX_DOUBLINGS = 5;

    private final PriceStore store;
    private final Clouds clouds;
    private final Currency currency;
    private final InstantSource clock;
    private final Semaphore running = new Semaphore(MAX_AT_ONCE);

    FeedFetcher(PriceStore store, Clouds clouds, Currency currency, InstantSource clock) {
        this.store = store;
        this.clouds = clouds;
        this.currency = currency;
        this.clock = clock;
    }

    PriceStore store() {
        return store;
    }

    /** Does nothing while too many fetches are running, or if another replica has claimed this one. */
    void tryFetch(FeedId feed, AccountConfig account) {
        if (!running.tryAcquire()) {
            return;
        }
        try {
            Instant now = clock.instant();
            if (store.claim(feed, account.generation(), now, now.plus(CLAIM))) {
                fetch(feed, account);
            }
        } finally {
            running.release();
        }
    }

    private void fetch(FeedId feed, AccountConfig account) {
        try {
            FetchedPrices fetched =
                    clouds.of(account).fetchPrices(feed.feed(), account.prices().currencyToAsk(currency));
            Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
            store.saveTable(
                    feed,
                    store.table(feed).updatedWith(fetched.currency(), fetched.prices(), now),
                    now,
                    now.plus(account.priceCatalog().orElseThrow().refreshInterval(feed.feed())));
        } catch (CloudException failure) {
            String why = ErrorText.sanitize(failure.failure().message());
            int earlierFailures = store.status(feed).failures();
            if (earlierFailures == 0) {
                LOG.warn(
                        "The {} prices of account {} in {} could not be fetched: {}",
                        feed.feed().name(),
                        account.name(),
                        feed.feed().region(),
                        why);
            }
            store.saveFailure(
                    feed,
                    why,
                    clock.instant().plus(FIRST_BACKOFF.multipliedBy(1L << Math.min(earlierFailures, MAX_DOUBLINGS))));
        }
    }
}
