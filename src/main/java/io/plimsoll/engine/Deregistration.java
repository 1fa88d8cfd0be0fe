package io.plimsoll.engine;

import io.plimsoll.engine.execution.GroupOperations;
import io.plimsoll.engine.ownership.FencedJournal;
import io.plimsoll.journal.LastPass;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.SnapshotStore;
import io.plimsoll.journal.UsageLedger;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.memory.SliceMemory;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.registry.Registration;
import io.plimsoll.registry.Registrations;
import io.plimsoll.registry.edit.UndecryptableSecretsException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/**
 * Erases the groups and clusters that a user has deregistered, once their operations have rolled back. After a grace
 * period, the operations that are still open are abandoned.
 */
record Deregistration(
        InstantSource clock,
        FencedJournal journal,
        UsageLedger ledger,
        SnapshotStore snapshots,
        Registrations registrations) {
    private static final Duration GRACE_PERIOD = Duration.ofMinutes(15);

    /**
     * Erases the cluster, or those of its groups, that are deregistered and have nothing left to roll back.
     *
     * @param removeSoftTaints is called only for a deregistered cluster, and returns whether it has finished
     */
    void eraseWhenFinished(Registration registration, List<Operation> open, BooleanSupplier removeSoftTaints) {
        Instant clusterRemovedAt = registration.removedAt();
        if (clusterRemovedAt != null) {
            boolean taintsDone = gracePeriodOver(clusterRemovedAt) || removeSoftTaints.getAsBoolean();
            abandonIfOverdue(open, clusterRemovedAt);
            if (open.isEmpty() && taintsDone) {
                eraseCluster();
            } else if (open.isEmpty()) {
                // Other clusters may be waiting for its share of a budget.
                ledger.delete(journal.lease());
            }
            return;
        }
        for (Registration.Group group : registration.groups()) {
            if (group.removedAt() != null) {
                eraseGroupWhenFinished(group.settings().id(), group.removedAt(), open);
            }
        }
    }

    /** Erases a deregistered cluster or group whose secrets are lost, with no rollback. Returns true if it did. */
    boolean eraseUndecryptable(UndecryptableSecretsException.Removed removed) {
        List<Operation> open = journal.openOperations();
        if (removed.groupId() != null) {
            return eraseGroupWhenFinished(removed.groupId(), removed.at(), open);
        }
        abandonIfOverdue(open, removed.at());
        if (open.isEmpty()) {
            eraseCluster();
        }
        return open.isEmpty();
    }

    /** Returns a decision that lifts Plimsoll's scale-in protection in deregistered groups, if there is any. */
    Optional<Decision> unprotectMachines(Registration registration) {
        LastPass last = journal.lastPass().orElse(null);
        if (last == null) {
            return Optional.empty();
        }
        Map<String, SliceMemory> slices = new TreeMap<>(last.memory().slices());
        List<Action> actions = new ArrayList<>();
        for (Registration.Group group : registration.groups()) {
            GroupSettings settings = group.settings();
            String prefix = settings.id() + "/";
            last.memory().slices().forEach((key, memory) -> {
                if (group.removedAt() != null
                        && key.startsWith(prefix)
                        && !memory.protectedMachines().isEmpty()) {
                    ActionTarget slice =
                            ActionTarget.slice(settings.id(), settings.name(), key.substring(prefix.length()));
                    Reason reason = GroupOperations.deregisteredReason(settings);
                    actions.add(Action.protection(slice, false, memory.protectedMachines(), List.of(reason)));
                    slices.remove(key);
                }
            });
        }
        return actions.isEmpty()
                ? Optional.empty()
                : Optional.of(new Decision(
                        actions,
                        List.of(),
                        last.report(),
                        last.memory().withSlices(slices),
                        null,
                        List.of(),
                        List.of()));
    }

    private boolean eraseGroupWhenFinished(UUID groupId, Instant removedAt, List<Operation> open) {
        List<Operation> ofGroup = open.stream()
                .filter(operation -> groupId.equals(operation.target().nodeGroupId()))
                .toList();
        abandonIfOverdue(ofGroup, removedAt);
        if (ofGroup.isEmpty()) {
            registrations.forgetGroup(groupId);
        }
        return ofGroup.isEmpty();
    }

    private void eraseCluster() {
        Lease lease = journal.lease();
        ledger.delete(lease);
        journal.eraseLastPass();
        snapshots.deleteLatest(lease.clusterId());
        registrations.forgetCluster(lease.clusterId());
    }

    private void abandonIfOverdue(List<Operation> open, Instant removedAt) {
        Instant now = clock.instant();
        if (gracePeriodOver(removedAt)) {
            open.forEach(operation -> journal.commit(operation.asAbandoned(now)));
        }
    }

    private boolean gracePeriodOver(Instant removedAt) {
        return clock.instant().isAfter(removedAt.plus(GRACE_PERIOD));
    }
}
