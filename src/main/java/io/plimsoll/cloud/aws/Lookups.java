package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.group.CloudFailure;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what changes slowly. AWS describes much of it one group at a time, so each listing may read only a few things
 * that are new, and the rest are read again in turn: within a minute or two in a small account, and without more calls
 * in a large one.
 */
final class Lookups {
    private static final int NEW_PER_LISTING = 50;
    private static final int RENEWED_AT_A_TIME = 2;
    private static final Duration BETWEEN_RENEWALS = Duration.ofSeconds(10);
    private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(30);

    private final Clock clock;
    private final Map<Object, Entry> entries = new ConcurrentHashMap<>();
    private volatile Instant nextRenewal = Instant.MIN;

    /** How long an answer is good for. */
    enum Keep {
        BRIEFLY(Duration.ofSeconds(10)),
        A_MINUTE(Duration.ofMinutes(1)),
        /** For a minute, and then until its turn comes. */
        IN_TURN(Duration.ofMinutes(1)),
        FOR_GOOD(Duration.ofDays(1));

        private final Duration time;

        Keep(Duration time) {
            this.time = time;
        }

        private boolean strict() {
            return this == BRIEFLY || this == A_MINUTE;
        }
    }

    /**
     * A question to AWS.
     *
     * @param key stands for the question, and so for the type of its answer
     */
    record Lookup<T>(List<?> key, Supplier<T> read, Function<T, Keep> keep) {}

    /** An answer, or a refusal, which is remembered so that a missing permission does not cost a call in every listing. */
    private static final class Entry {
        private final Lookup<?> lookup;
        private final Supplier<?> answer;
        private final Keep keep;
        private volatile Instant dueAt;
        private volatile Instant usedAt;
        private volatile @Nullable String revision;

        Entry(Lookup<?> lookup, Supplier<?> answer, Keep keep, Instant now) {
            this.lookup = lookup;
            this.answer = answer;
            this.keep = keep;
            this.dueAt = now.plus(keep.time);
            this.usedAt = now;
        }

        boolean serves(@Nullable String wanted, Instant now) {
            return (wanted == null || revision == null || wanted.equals(revision))
                    && (!keep.strict() || now.isBefore(dueAt));
        }
    }

    /** One listing's share of reading. */
    final class Round {
        private int left = NEW_PER_LISTING;

        <T> T get(Lookup<T> lookup) {
            return get(lookup, null);
        }

        /** The answer is read again at once when the revision differs from the one that it was last asked with. */
        @SuppressWarnings("unchecked")
        <T> T get(Lookup<T> lookup, @Nullable String revision) {
            Instant now = clock.instant();
            Entry entry = entries.get(lookup.key());
            if (entry == null || !entry.serves(revision, now)) {
                if (entry == null && left-- <= 0) {
                    throw Calls.tryAgain(
                            "The account has many new groups, and this one is waiting for its turn to be read.");
                }
                entry = read(lookup);
            }
            entry.usedAt = now;
            if (revision != null) {
                entry.revision = revision;
            }
            return (T) entry.answer.get();
        }
    }

    Lookups(Clock clock) {
        this.clock = clock;
    }

    Round round() {
        return new Round();
    }

    /** Reads it now, and lets later listings have the answer. */
    @SuppressWarnings("unchecked")
    <T> T afresh(Lookup<T> lookup) {
        return (T) read(lookup).answer.get();
    }

    /** Reads again the few answers that are most overdue, and forgets those that nobody asks for. */
    void renew() {
        Instant now = clock.instant();
        if (now.isBefore(nextRenewal)) {
            return;
        }
        nextRenewal = now.plus(BETWEEN_RENEWALS);
        entries.values().removeIf(entry -> entry.usedAt.plus(FORGOTTEN_AFTER).isBefore(now));
        entries.values().stream()
                .filter(entry -> !entry.keep.strict() && !now.isBefore(entry.dueAt))
                .sorted(Comparator.comparing(entry -> entry.dueAt))
                .limit(RENEWED_AT_A_TIME)
                .forEach(entry -> {
                    try {
                        read(entry.lookup);
                    } catch (CloudException passing) {
                        entry.dueAt = now;
                    }
                });
    }

    private <T> Entry read(Lookup<T> lookup) {
        Entry entry = ask(lookup);
        Entry earlier = entries.put(lookup.key(), entry);
        if (earlier != null) {
            entry.usedAt = earlier.usedAt;
            entry.revision = earlier.revision;
        }
        return entry;
    }

    private <T> Entry ask(Lookup<T> lookup) {
        try {
            T answer = lookup.read().get();
            return new Entry(lookup, () -> answer, lookup.keep().apply(answer), clock.instant());
        } catch (CloudException failure) {
            if (failure.failure().kind() != CloudFailure.Kind.REFUSED) {
                throw failure;
            }
            return new Entry(
                    lookup,
                    () -> {
                        throw failure;
                    },
                    Keep.IN_TURN,
                    clock.instant());
        }
    }
}
