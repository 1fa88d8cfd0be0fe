package io.plimsoll.testing.memory;

import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Lease;
import io.plimsoll.model.cost.Accrual;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the cost ledger in memory. */
public final class MemoryCostLedger implements CostLedger {

    private final MemoryLeases leases;
    private final Map<UUID, CostLedger.Cursor> cursors = new ConcurrentHashMap<>();
    private final List<Accrual> accruals = new ArrayList<>();

    public MemoryCostLedger(MemoryLeases leases) {
        this.leases = leases;
    }

    @Override
    public Optional<CostLedger.Cursor> costCursor(UUID clusterId) {
        return Optional.ofNullable(cursors.get(clusterId));
    }

    @Override
    public void accrue(Lease lease, CostLedger.Entry entry) {
        leases.fenced(lease, () -> {
            Instant start =
                    costCursor(lease.clusterId()).map(CostLedger.Cursor::until).orElse(Instant.MIN);
            if (entry.cursor().until().isBefore(start)) {
                return null;
            }
            entry.accruals().stream()
                    .filter(accrual -> accrual.until().isAfter(start))
                    .forEach(accrual -> accruals.add(accrual.from(start)));
            return cursors.put(lease.clusterId(), entry.cursor());
        });
    }

    /** Returns the accruals of all clusters, in the order in which they were stored. */
    public List<Accrual> accruals() {
        return List.copyOf(accruals);
    }
}
