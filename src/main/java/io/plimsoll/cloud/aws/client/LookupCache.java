package io.plimsoll.cloud.aws.client;

import com.github.benmanes.caffeine.cache.Cache;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.transport.CallResult;
import io.plimsoll.cloud.transport.CloudCaches;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Caches AWS's answers that change slowly. AWS describes much of this one group at a time, so a listing may make only a
 * few new look-ups, and old answers are refreshed a few at a time. A small account is up to date within a minute or
 * two, and a large one costs no more calls.
 */
public final class LookupCache {
    private static final int NEW_PER_LISTING = 50;
    private static final int REFRESHED_AT_A_TIME = 2;
    private static final Duration REFRESH_INTERVAL = Duration.ofSeconds(10);

    private final Clock clock;
    private final Cache<List<?>, Entry<?>> entries;
    private final AtomicLong lastMark = new AtomicLong();
    private volatile Instant nextRefresh = Instant.MIN;

    /** Says when an answer falls due, and whether it may still be used then, until its turn to be refreshed comes. */
    public enum Freshness {
        TEN_SECONDS(Duration.ofSeconds(10), false),
        ONE_MINUTE(Duration.ofMinutes(1), false),
        REFRESH_AFTER_A_MINUTE(Duration.ofMinutes(1), true),
        REFRESH_AFTER_A_DAY(Duration.ofDays(1), true);

        private final Duration dueAfter;
        private final boolean usableWhenDue;

        Freshness(Duration dueAfter, boolean usableWhenDue) {
            this.dueAfter = dueAfter;
            this.usableWhenDue = usableWhenDue;
        }
    }

    /**
     * Describes a cacheable read.
     *
     * @param key identifies the read, and so the type of its answer
     */
    public record Lookup<T>(List<?> key, Supplier<T> read, Function<T, Freshness> freshness) {}

    private record Answer<T>(CallResult<T> result, boolean usableWhenDue, Instant dueAt, long mark) {}

    /** Holds the last answer to a look-up. A refresh changes it in place, so that it does not count as a use. */
    private final class Entry<T> {
        private final Lookup<T> lookup;
        private volatile Answer<T> answer;
        private volatile @Nullable String revision;

        Entry(Lookup<T> lookup, Answer<T> answer) {
            this.lookup = lookup;
            this.answer = answer;
        }

        boolean isUsable(@Nullable String wantedRevision) {
            return (wantedRevision == null || revision == null || wantedRevision.equals(revision))
                    && (answer.usableWhenDue() || clock.instant().isBefore(answer.dueAt()));
        }
    }

    /** Gives one listing the cached answers, and limits how many new look-ups it makes. */
    public final class Round {
        private int newLookupsLeft = NEW_PER_LISTING;

        public <T> T get(Lookup<T> lookup) {
            return get(lookup, null);
        }

        /** Returns the answer, which is read again at once if it was last asked for with another revision. */
        public <T> T get(Lookup<T> lookup, @Nullable String revision) {
            Entry<T> entry = find(lookup);
            if (entry == null) {
                spendLookup();
            }
            if (entry == null || !entry.isUsable(revision)) {
                entry = store(lookup, ask(lookup));
            }
            if (revision != null) {
                entry.revision = revision;
            }
            return entry.answer.result().get();
        }

        /** Returns an answer that was asked for after the {@link #mark}. Reading it again counts as a new look-up. */
        public <T> T getAfter(Lookup<T> lookup, long mark) {
            Entry<T> entry = find(lookup);
            if (entry == null || entry.answer.mark() > mark) {
                return get(lookup);
            }
            spendLookup();
            return getFresh(lookup);
        }

        private void spendLookup() {
            if (newLookupsLeft-- <= 0) {
                throw CloudException.tryAgain(
                        "The account has many new groups, and this one is waiting for its turn to be read.");
            }
        }
    }

    public LookupCache(Clock clock) {
        this.clock = clock;
        this.entries = CloudCaches.builder(clock)
                .expireAfterAccess(Duration.ofMinutes(30))
                .build();
    }

    public Round newRound() {
        return new Round();
    }

    /** Returns a number that is above that of every answer asked for so far, and below that of every later one. */
    public long mark() {
        return lastMark.incrementAndGet();
    }

    /** Reads the answer now, and caches it for later listings. */
    public <T> T getFresh(Lookup<T> lookup) {
        Answer<T> answer = ask(lookup);
        store(lookup, answer);
        return answer.result().get();
    }

    /** Reads the most overdue answers again. One that cannot be read is kept, and goes to the back of the queue. */
    public void refreshOverdue() {
        Instant now = clock.instant();
        if (now.isBefore(nextRefresh)) {
            return;
        }
        nextRefresh = now.plus(REFRESH_INTERVAL);
        entries.asMap().values().stream()
                .filter(entry -> entry.answer.usableWhenDue() && !now.isBefore(entry.answer.dueAt()))
                .sorted(Comparator.comparing(entry -> entry.answer.dueAt()))
                .limit(REFRESHED_AT_A_TIME)
                .forEach(entry -> refresh(entry, now));
    }

    private <T> void refresh(Entry<T> entry, Instant now) {
        try {
            entry.answer = ask(entry.lookup);
        } catch (CloudException temporary) {
            Answer<T> kept = entry.answer;
            entry.answer = new Answer<>(kept.result(), kept.usableWhenDue(), now, kept.mark());
        }
    }

    @SuppressWarnings("unchecked")
    private <T> @Nullable Entry<T> find(Lookup<T> lookup) {
        return (Entry<T>) entries.getIfPresent(lookup.key());
    }

    private <T> Entry<T> store(Lookup<T> lookup, Answer<T> answer) {
        Entry<T> entry = find(lookup);
        if (entry == null) {
            entry = new Entry<>(lookup, answer);
            entries.put(lookup.key(), entry);
        }
        entry.answer = answer;
        return entry;
    }

    /** Calls AWS. A refusal counts as an answer, so that a missing permission does not cost a call in every listing. */
    private <T> Answer<T> ask(Lookup<T> lookup) {
        long mark = mark();
        CallResult<T> result = CallResult.of(lookup.read());
        CloudException failure = result.failure();
        Freshness freshness = failure != null && failure.isRefusal()
                ? Freshness.REFRESH_AFTER_A_MINUTE
                : lookup.freshness().apply(result.get());
        return new Answer<>(result, freshness.usableWhenDue, clock.instant().plus(freshness.dueAfter), mark);
    }
}
