package io.plimsoll.journal;

import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.rollout.Rollout;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Stores the engine's passes and operations. Each write is one short transaction that takes effect whole or not at
 * all. A write throws {@link LeaseLostException} unless the lease is current. It throws {@link
 * OperationChangedException} unless every operation's revision is the stored one and every node is left with at most
 * one open operation.
 */
public interface Journal {
    Optional<LastPass> lastPass(UUID clusterId);

    /** Returns the operations that have not ended, oldest first. */
    List<Operation> openOperations(UUID clusterId);

    /** Returns the rollouts that have not ended, oldest first. */
    List<Rollout> openRollouts(UUID clusterId);

    /** Stores a pass. Its rollouts are checked like its operations: by revision, and for one open rollout in a group. */
    void commit(Lease lease, PassRecord pass);

    /** Stores a change to an existing operation, and returns the stored copy. */
    Operation updateOperation(Lease lease, Operation operation);

    /** Deletes a removed cluster's report and memory. Its history stays. */
    void deleteLastPass(Lease lease);
}
