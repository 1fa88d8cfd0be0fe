package io.plimsoll.kubernetes.http;

import java.time.Duration;

/** How long to wait for an API server. Times are those of {@link System#nanoTime}. */
@FunctionalInterface
public interface Patience {

    long givesUpAt(long lastHeard);

    /** A deadline from now, which several calls may share. */
    static Patience inAll(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        return lastHeard -> deadline;
    }

    /** For as long as the server is never silent for this long. */
    static Patience betweenBytes(Duration silence) {
        return lastHeard -> lastHeard + silence.toNanos();
    }
}
