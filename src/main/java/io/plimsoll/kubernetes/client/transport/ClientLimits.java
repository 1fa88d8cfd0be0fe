package io.plimsoll.kubernetes.client.transport;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The timeouts and the page size with which clusters are read.
 *
 * @param callTimeout bounds every call but the watches and the lists that start them
 * @param watchTimeout after which the API server ends a watch, which shows that it was alive; in whole seconds, and
 *     shorter than the idle timeouts of common load balancers
 */
public record ClientLimits(Duration callTimeout, Duration watchTimeout, Duration maxBackoff, int pageSize) {
    public static final ClientLimits DEFAULT =
            new ClientLimits(Duration.ofSeconds(10), Duration.ofSeconds(25), Duration.ofSeconds(10), 500);

    private static final long FIRST_BACKOFF_MILLIS = 250;

    /** Returns how long a watch or a list may be silent before its connection counts as hung. */
    public Duration maxSilence() {
        return watchTimeout.plus(callTimeout);
    }

    /** Returns the limits for a resource that the cluster may refuse for ever. */
    public ClientLimits withBackoffTimes(int factor) {
        return new ClientLimits(callTimeout, watchTimeout, maxBackoff.multipliedBy(factor), pageSize);
    }

    /** Doubles with each failure, with jitter so that the clusters behind one outage do not all return at once. */
    public Duration backoff(int failures) {
        long most = Math.min(maxBackoff.toMillis(), FIRST_BACKOFF_MILLIS << Math.min(failures, 20));
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(most / 2, most + 1));
    }
}
