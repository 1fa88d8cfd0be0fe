package io.plimsoll.cloud;

import io.plimsoll.model.group.CloudFailure;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The rate of requests that one account may send, shared by all its clusters. While a write waits, no read gets a turn.
 * The reads that a write makes count as writes.
 */
public final class CallBudget {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    /** A request that had less time than this would only end in doubt. */
    private static final long LEAST_USEFUL = TimeUnit.SECONDS.toNanos(3);

    private static final ThreadLocal<Errand> ERRAND = new ThreadLocal<>();

    private final long interval;
    private long nextTurn = System.nanoTime() - SECOND;
    private int writesWaiting;

    private record Errand(boolean writes, long deadline) {
        static Errand begin(boolean writes) {
            return new Errand(writes, System.nanoTime() + Provider.DEADLINE.toNanos());
        }
    }

    /** Up to one second's worth may go at once. */
    public CallBudget(int callsPerSecond) {
        this.interval = SECOND / callsPerSecond;
    }

    /** Runs one method of a provider. Its requests, made on this thread, share the deadline. */
    public <T> T spend(boolean writes, Supplier<T> method) {
        ERRAND.set(Errand.begin(writes));
        try {
            return method.get();
        } finally {
            ERRAND.remove();
        }
    }

    /** Waits for a turn, and returns how long the request may take. Throws {@code THROTTLED} if the time runs out first. */
    public synchronized Duration take() {
        Errand errand = Optional.ofNullable(ERRAND.get()).orElseGet(() -> Errand.begin(false));
        int mine = errand.writes() ? 1 : 0;
        writesWaiting += mine;
        try {
            for (long now = System.nanoTime(); errand.deadline() - now > LEAST_USEFUL; now = System.nanoTime()) {
                if (now - nextTurn >= 0 && (errand.writes() || writesWaiting == 0)) {
                    nextTurn = now + Math.max(nextTurn - now, interval - SECOND) + interval;
                    return Duration.ofNanos(errand.deadline() - now);
                }
                TimeUnit.NANOSECONDS.timedWait(this, Math.max(nextTurn - now, interval));
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } finally {
            writesWaiting -= mine;
            notifyAll();
        }
        throw new CloudException(CloudFailure.of(
                CloudFailure.Kind.THROTTLED,
                "The time ran out before the account's callsPerSecond allowed the next request."));
    }

    /** The cloud has throttled a request, so the next few turns pass unused. */
    public synchronized void slowDown() {
        long now = System.nanoTime();
        nextTurn = now + Math.max(nextTurn - now, Math.min(SECOND, 5 * interval));
    }
}
