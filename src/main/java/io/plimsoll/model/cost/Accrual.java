package io.plimsoll.model.cost;

import io.plimsoll.model.ClusterSettings;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster cost between two times, under the name and labels that it had then.
 *
 * @param charges null if the cluster could not be read, so that nothing is known
 */
public record Accrual(
        ClusterSettings cluster,
        Instant since,
        Instant until,
        @Nullable Charges charges) {

    /** Returns the part from that time on, which must be before its end. */
    public Accrual from(Instant time) {
        if (!time.isAfter(since)) {
            return this;
        }
        double share = (double) Duration.between(time, until).toNanos()
                / Duration.between(since, until).toNanos();
        return new Accrual(cluster, time, until, charges == null ? null : charges.times(share));
    }
}
