package io.plimsoll.journal;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.cost.Accrual;
import io.plimsoll.model.cost.Charges;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Records what each cluster costs. A cluster's record runs up to its cursor, and no time before that is added again. So
 * a write may be repeated, and two owners' clocks may disagree.
 */
public interface CostLedger {

    /**
     * How far a cluster's record runs.
     *
     * @param hourly the charges in force at that time; null if the cluster could not be read
     */
    record Cursor(Instant until, @Nullable Charges hourly) {}

    /**
     * One write. Any time before the new cursor that no accrual covers becomes a gap.
     *
     * @param accruals oldest first, and each within one minute of the clock
     * @param nodes the names of the nodes that exist, so that the others are forgotten; null if that is not known
     */
    record Entry(
            ClusterSettings cluster,
            List<Accrual> accruals,
            Cursor cursor,
            @Nullable Set<String> nodes) {}

    Optional<Cursor> costCursor(UUID clusterId);

    /** Stores the entry whole or not at all. It throws {@link LeaseLostException} unless the lease is current. */
    void accrue(Lease lease, Entry entry);
}
