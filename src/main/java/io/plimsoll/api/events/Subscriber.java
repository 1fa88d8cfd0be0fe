package io.plimsoll.api.events;

import io.plimsoll.access.Caller;
import io.plimsoll.journal.Recorded;
import io.plimsoll.model.cluster.LabelSelector;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Who listens, and to what.
 *
 * @param token what it signed in with, to be checked again while it listens
 * @param labels within the caller's scope
 */
record Subscriber(Caller caller, String token, @Nullable String cluster, LabelSelector labels) {
    boolean wants(Recorded<?> entry) {
        return (cluster == null || cluster.equals(entry.cluster())) && labels.matches(entry.labels());
    }

    boolean expired(Instant now) {
        return caller.expiresAt() != null && !now.isBefore(caller.expiresAt());
    }

    @Override
    public String toString() {
        return caller.name();
    }
}
