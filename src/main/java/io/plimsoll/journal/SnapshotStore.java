package io.plimsoll.journal;

import io.plimsoll.model.Snapshot;
import java.util.Optional;
import java.util.UUID;

/** Where snapshots are kept. They can be large, so no write here takes the lease's fence or holds it up. */
public interface SnapshotStore {
    /** Empty until the cluster has been read once, and after it is erased. */
    Optional<Snapshot> latest(UUID clusterId);

    /** Does nothing if a later holder of the lease has stored one, or the cluster is erased. */
    void replaceLatest(Lease lease, Snapshot snapshot);

    /** Says that the snapshot which this holder stored last was still true at these times. */
    void redateLatest(Lease lease, SnapshotTimes times);

    /** For good: a write that arrives late does not bring it back. Those of decisions stay, as history does. */
    void eraseLatest(UUID clusterId);

    /** Keeps what a decision in history was made from. */
    void keep(UUID decisionId, KeptSnapshot kept);

    Optional<KeptSnapshot> keptBy(UUID decisionId);
}
