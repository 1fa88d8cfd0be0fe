package io.plimsoll.journal.postgres;

import io.plimsoll.journal.Journal;
import io.plimsoll.journal.LastPass;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.LeaseLostException;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.journal.history.DecisionHistory;
import io.plimsoll.journal.history.OperationStore;
import io.plimsoll.journal.history.RolloutStore;
import io.plimsoll.journal.report.ReportStore;
import io.plimsoll.journal.report.Timeline;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.rollout.Rollout;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Keeps the journal in PostgreSQL. Each write is one transaction that begins by checking and locking the lease. */
@Component
record PostgresJournal(
        JdbcClient jdbc,
        TransactionTemplate transaction,
        ReportStore reports,
        DecisionHistory decisions,
        OperationStore operations,
        RolloutStore rollouts,
        Timeline timeline)
        implements Journal {

    @Override
    public Optional<LastPass> lastPass(UUID clusterId) {
        return reports.lastPass(clusterId);
    }

    @Override
    public List<Operation> openOperations(UUID clusterId) {
        return operations.open(clusterId);
    }

    @Override
    public List<Rollout> openRollouts(UUID clusterId) {
        return rollouts.open(clusterId);
    }

    @Override
    public void commit(Lease lease, PassRecord pass) {
        if (!lease.clusterId().equals(pass.cluster().id())) {
            throw new LeaseLostException(lease);
        }
        fenced(lease, () -> {
            if (pass.decision() != null) {
                decisions.add(pass.cluster(), pass.decision());
            }
            // Operations that end are stored first, because a pass may end one and open another on the same node.
            pass.operations().stream()
                    .sorted(Comparator.comparing(operation -> !operation.step().ended()))
                    .forEachOrdered(operation -> store(pass.cluster(), operation));

            pass.rollouts().forEach(rollout -> rollouts.store(pass.cluster(), rollout));
            reports.write(lease.clusterId(), pass.current(), pass.previous());
            timeline.addIfChanged(lease.clusterId(), pass.current().report());
        });
    }

    @Override
    public Operation updateOperation(Lease lease, Operation operation) {
        fenced(lease, () -> operations.change(lease.clusterId(), operation));
        return operation.withNextRevision();
    }

    @Override
    public void deleteLastPass(Lease lease) {
        fenced(lease, () -> reports.delete(lease.clusterId()));
    }

    private void store(ClusterSettings cluster, Operation operation) {
        if (operation.revision() == 0) {
            operations.add(cluster, operation);
        } else {
            operations.change(cluster.id(), operation);
        }
    }

    private void fenced(Lease lease, Runnable writes) {
        transaction.executeWithoutResult(status -> {
            PostgresLeases.fence(jdbc, lease);
            writes.run();
        });
    }
}
