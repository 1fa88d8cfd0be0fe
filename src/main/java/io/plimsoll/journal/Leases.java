package io.plimsoll.journal;

import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** One replica's leases. They expire by the store's clock unless they are renewed. */
public interface Leases {
    Duration TIME_TO_LIVE = Duration.ofSeconds(20);

    /** Empty while another replica holds it. */
    Optional<Lease> acquire(UUID clusterId);

    /** False if it has expired or passed to a later holder. */
    boolean renew(Lease lease);

    void release(Lease lease);
}
