package io.plimsoll.engine.ownership;

import io.plimsoll.journal.Journal;
import io.plimsoll.journal.LastPass;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.LeaseLostException;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.rollout.Rollout;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one cluster's records in the journal. A write throws {@link LeaseLostException} once this replica no
 * longer owns the cluster. Only the owner commits passes, so the last pass is kept in memory.
 */
public final class FencedJournal {
    private final Journal journal;
    private final Lease lease;
    private final BooleanSupplier stillOwned;
    private @Nullable LastPass lastPass;

    public FencedJournal(Journal journal, Lease lease, BooleanSupplier stillOwned) {
        this.journal = journal;
        this.lease = lease;
        this.stillOwned = stillOwned;
    }

    public Lease lease() {
        return lease;
    }

    public synchronized Optional<LastPass> lastPass() {
        if (lastPass == null) {
            lastPass = journal.lastPass(lease.clusterId()).orElse(null);
        }
        return Optional.ofNullable(lastPass);
    }

    public List<Operation> openOperations() {
        return journal.openOperations(lease.clusterId());
    }

    public List<Rollout> openRollouts() {
        return journal.openRollouts(lease.clusterId());
    }

    public void commit(PassRecord pass) {
        checkOwned();
        LastPass stored = null;
        try {
            journal.commit(lease, pass);
            stored = pass.current();
        } finally {
            // A commit that threw may have succeeded, so the last pass is then read from the database again.
            synchronized (this) {
                lastPass = stored;
            }
        }
    }

    /** Stores a changed operation. It checks the lease again afterwards, since a call may follow a slow commit. */
    public Operation commit(Operation operation) {
        checkOwned();
        Operation stored = journal.updateOperation(lease, operation);
        checkOwned();
        return stored;
    }

    /** Deletes the last pass of a deregistered cluster. Its history stays. */
    public void eraseLastPass() {
        checkOwned();
        journal.deleteLastPass(lease);
    }

    private void checkOwned() {
        if (!stillOwned.getAsBoolean()) {
            throw new LeaseLostException(lease);
        }
    }
}
