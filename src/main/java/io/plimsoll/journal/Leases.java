package io.plimsoll.journal;

import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * One replica's leases: one on each cluster that it owns, and one on its place among the replicas. They expire by the
 * store's clock unless they are renewed. No call waits for a transaction of the journal.
 */
public interface Leases {
    Duration TIME_TO_LIVE = Duration.ofSeconds(20);

    /** Counts this replica among those that share the clusters, for the time to live. */
    void attend();

    /** Ends its attendance. It keeps its clusters until it releases them. */
    void resign();

    Roster roster();

    /** Empty while another replica holds it, or a former holder is still inside a fenced write. */
    Optional<Lease> acquire(UUID clusterId);

    /** Returns those that it renewed: not the ones that have expired or passed to a later holder. */
    Set<Lease> renew(Collection<Lease> leases);

    void release(Lease lease);
}
