package io.plimsoll.journal.postgres;

import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.LeaseLostException;
import io.plimsoll.journal.cost.CostStore;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Keeps the cost ledger in PostgreSQL. Each write is one transaction that begins by checking and locking the lease. */
@Component
record PostgresCostLedger(JdbcClient jdbc, TransactionTemplate transaction, CostStore costs) implements CostLedger {

    @Override
    public Optional<CostLedger.Cursor> costCursor(UUID clusterId) {
        return costs.cursor(clusterId);
    }

    @Override
    public void accrue(Lease lease, CostLedger.Entry entry) {
        if (!lease.clusterId().equals(entry.cluster().id())) {
            throw new LeaseLostException(lease);
        }
        transaction.executeWithoutResult(status -> {
            PostgresLeases.fence(jdbc, lease);
            costs.add(entry);
        });
    }
}
