package io.plimsoll.testing.memory;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.Journal;
import io.plimsoll.journal.LastPass;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.LeaseLostException;
import io.plimsoll.journal.OperationChangedException;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.rollout.Rollout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps the journal in memory. All replicas that share the leases' store share it. */
public final class MemoryJournal implements Journal {
    private final MemoryLeases leases;
    private final Map<UUID, ClusterRecords> byCluster = new ConcurrentHashMap<>();

    public MemoryJournal(MemoryLeases leases) {
        this.leases = leases;
    }

    @Override
    public Optional<LastPass> lastPass(UUID clusterId) {
        return recordsOf(clusterId).standing();
    }

    @Override
    public List<Operation> openOperations(UUID clusterId) {
        return operations(clusterId).stream()
                .filter(operation -> !operation.step().ended())
                .toList();
    }

    @Override
    public List<Rollout> openRollouts(UUID clusterId) {
        return rollouts(clusterId).stream()
                .filter(rollout -> !rollout.state().ended())
                .toList();
    }

    /** Returns both open and ended rollouts, oldest first. */
    public List<Rollout> rollouts(UUID clusterId) {
        return recordsOf(clusterId).rollouts();
    }

    /** Stores a new or changed rollout without a lease, as the API does. */
    public void store(UUID clusterId, Rollout rollout) {
        recordsOf(clusterId).store(rollout);
    }

    @Override
    public void commit(Lease lease, PassRecord pass) {
        if (!lease.clusterId().equals(pass.cluster().id())) {
            throw new LeaseLostException(lease);
        }
        leases.fenced(lease, () -> recordsOf(lease.clusterId()).commit(pass));
    }

    @Override
    public Operation updateOperation(Lease lease, Operation operation) {
        return leases.fenced(lease, () -> {
            if (operation.revision() == 0) {
                throw new OperationChangedException(operation.id());
            }
            return store(lease.clusterId(), operation);
        });
    }

    @Override
    public void deleteLastPass(Lease lease) {
        leases.fenced(lease, () -> recordsOf(lease.clusterId()).forget());
    }

    /** Stores a new or changed operation without a lease, as the API does for a removal or a cancellation. */
    public Operation store(UUID clusterId, Operation operation) {
        return recordsOf(clusterId).store(List.of(operation)).get(0);
    }

    /** Returns the decisions, oldest first. */
    public List<DecisionRecord> decisions(UUID clusterId) {
        return recordsOf(clusterId).decisions();
    }

    /** Returns both open and ended operations, oldest first. */
    public List<Operation> operations(UUID clusterId) {
        return recordsOf(clusterId).operations();
    }

    private ClusterRecords recordsOf(UUID clusterId) {
        return byCluster.computeIfAbsent(clusterId, id -> new ClusterRecords());
    }

    /** Holds one cluster's records. */
    private static final class ClusterRecords {
        private final List<DecisionRecord> decisions = new ArrayList<>();
        private Map<UUID, Operation> operations = Map.of();
        private Map<UUID, Rollout> rollouts = Map.of();
        private @Nullable LastPass lastPass;

        synchronized List<Operation> commit(PassRecord pass) {
            Map<UUID, Rollout> changed = with(pass.rollouts());
            List<Operation> stored = store(pass.operations());
            rollouts = changed;
            lastPass = pass.current();
            Optional.ofNullable(pass.decision()).ifPresent(decisions::add);
            return stored;
        }

        synchronized List<Operation> store(List<Operation> changes) {
            Map<UUID, Operation> after = new LinkedHashMap<>(operations);
            for (Operation change : changes) {
                Operation before = after.put(change.id(), change.withNextRevision());
                if (change.revision() != (before == null ? 0 : before.revision())) {
                    throw new OperationChangedException(change.id());
                }
            }
            Set<String> busyNodes = new HashSet<>();
            for (Operation operation : after.values()) {
                String node = operation.target().node();
                if (node != null && !operation.step().ended() && !busyNodes.add(node)) {
                    throw new OperationChangedException(operation.id());
                }
            }
            operations = after;
            return changes.stream().map(Operation::withNextRevision).toList();
        }

        synchronized void store(Rollout rollout) {
            rollouts = with(List.of(rollout));
        }

        synchronized List<Rollout> rollouts() {
            return List.copyOf(rollouts.values());
        }

        private Map<UUID, Rollout> with(List<Rollout> changes) {
            Map<UUID, Rollout> after = new LinkedHashMap<>(rollouts);
            for (Rollout change : changes) {
                Rollout before = after.put(change.id(), change.withNextRevision());
                long open = after.values().stream()
                        .filter(other -> other.nodeGroupId().equals(change.nodeGroupId())
                                && !other.state().ended())
                        .count();
                if (open > 1 || change.revision() != (before == null ? 0 : before.revision())) {
                    throw new OperationChangedException(change.id());
                }
            }
            return after;
        }

        synchronized ClusterRecords forget() {
            lastPass = null;
            return this;
        }

        synchronized Optional<LastPass> standing() {
            return Optional.ofNullable(lastPass);
        }

        synchronized List<DecisionRecord> decisions() {
            return List.copyOf(decisions);
        }

        synchronized List<Operation> operations() {
            return List.copyOf(operations.values());
        }
    }
}
