package io.plimsoll.cloud.gcp;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;

/** A bounded memory. Its entries end at different times, so that hundreds are not all read again in one refresh. */
final class Recent<K, V> {
    private static final int MOST = 10_000;

    private final Clock clock;
    private final Duration life;
    private final Map<K, Entry<V>> entries = new LinkedHashMap<>();

    private record Entry<V>(V value, Instant until) {}

    /** An entry lasts from half of the given life to all of it. */
    Recent(Clock clock, Duration life) {
        this.clock = clock;
        this.life = life;
    }

    /** Reads outside the lock, so that a slow answer holds up nobody else. */
    V get(K key, Function<K, V> read) {
        return find(key).orElseGet(() -> put(key, read.apply(key)));
    }

    synchronized Optional<V> find(K key) {
        return Optional.ofNullable(entries.get(key))
                .filter(entry -> clock.instant().isBefore(entry.until()))
                .map(Entry::value);
    }

    synchronized V put(K key, V value) {
        long early = new SplittableRandom(key.hashCode()).nextLong(life.toSeconds() / 2);
        entries.remove(key);
        entries.put(key, new Entry<>(value, clock.instant().plus(life).minusSeconds(early)));
        if (entries.size() > MOST) {
            entries.remove(entries.keySet().iterator().next());
        }
        return value;
    }

    synchronized void forget(K key) {
        entries.remove(key);
    }
}
