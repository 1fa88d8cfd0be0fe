package io.plimsoll.registry.nodegroup;

import static java.util.Objects.requireNonNull;

import io.plimsoll.access.AuditedChange;
import io.plimsoll.access.Caller;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.registry.account.AccountReferences;
import io.plimsoll.registry.cluster.ClusterLocks;
import io.plimsoll.registry.cluster.ClusterRow;
import io.plimsoll.registry.cluster.ClusterRows;
import io.plimsoll.registry.edit.Edit;
import io.plimsoll.registry.edit.RegistryException;
import io.plimsoll.registry.edit.ResourceRegistry;
import io.plimsoll.registry.edit.SpecDraft;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.SecretFields;
import io.plimsoll.secrets.Vault;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Registers, changes and removes node groups. */
@Service
public class NodeGroupRegistry {
    private final ClusterRows clusters;
    private final NodeGroupRows rows;
    private final ClusterLocks locks;
    private final AccountReferences references;
    private final Vault vault;
    private final BudgetEscapeGuard budgets;

    /** A group's back-off in the audit trail. */
    private record AuditedBackoff(@Nullable Instant clearedAt) {}

    NodeGroupRegistry(
            ClusterRows clusters,
            NodeGroupRows rows,
            ClusterLocks locks,
            AccountReferences references,
            Vault vault,
            BudgetEscapeGuard budgets) {
        this.clusters = clusters;
        this.rows = rows;
        this.locks = locks;
        this.references = references;
        this.vault = vault;
        this.budgets = budgets;
    }

    static String lockKey(String identity) {
        return "group-identity/" + identity;
    }

    /** Returns the registry of one cluster's groups. It answers "not found" to a caller who does not see the cluster. */
    public ResourceRegistry<NodeGroupSpec, RegisteredGroup, SavedGroup> in(String clusterName) {
        return new GroupsOfCluster(clusterName);
    }

    /** Returns the groups of a cluster that the caller sees, in name order. */
    public List<RegisteredGroup> of(Caller caller, String clusterName) {
        return of(visibleCluster(caller, clusterName).id());
    }

    /** Returns a cluster's groups in name order. It checks no scope. */
    public List<RegisteredGroup> of(UUID clusterId) {
        return rows.liveOf(clusterId).stream().map(NodeGroupRow::registered).toList();
    }

    /** Returns the group that is registered for these machines, whichever cluster it is in. */
    public Optional<RegisteredGroup> registeredFor(UUID clusterId, ProviderSpec provider) {
        return provider.identity(clusterId).flatMap(rows::liveWithIdentity).map(NodeGroupRow::registered);
    }

    /** Returns the groups of matching clusters in the caller's scope, by cluster and name, starting after the given pair. */
    @Transactional(readOnly = true)
    public List<RegisteredGroup> list(
            Caller caller, LabelSelector selector, String afterCluster, String afterGroup, int limit) {
        try (Stream<NodeGroupRow> all = rows.liveAfter(afterCluster, afterGroup)) {
            return all.map(NodeGroupRow::registered)
                    .filter(group -> group.visibleTo(caller)
                            && selector.matches(group.cluster().labels()))
                    .limit(limit)
                    .toList();
        }
    }

    /** Ends the back-offs that have begun so far, and returns the group. */
    public RegisteredGroup clearBackoff(Edit edit, String clusterName, String name) {
        locks.lock(edit, clusterName);
        RegisteredGroup group = in(clusterName).get(edit.caller(), name);
        Instant now = edit.now();
        edit.audit(new AuditedChange(
                "Backoff",
                group.qualifiedName(),
                group.cluster().labels(),
                new AuditedBackoff(group.settings().backoffClearedAt()),
                new AuditedBackoff(now)));
        NodeGroupRow row = rows.findById(group.id()).orElseThrow();
        row.clearBackoff(now);
        row.cluster().markChanged(edit);
        return row.registered();
    }

    private ClusterRow visibleCluster(Caller caller, String name) {
        return clusters.live(name)
                .filter(row -> caller.sees(row.labels()))
                .orElseThrow(() -> RegistryException.clusterNotFound(name));
    }

    private final class GroupsOfCluster extends ResourceRegistry<NodeGroupSpec, RegisteredGroup, SavedGroup> {
        private final String clusterName;

        GroupsOfCluster(String clusterName) {
            super("node group", NodeGroupSpec.class);
            this.clusterName = clusterName;
        }

        @Override
        protected void lock(Edit edit, String name) {
            locks.lock(edit, clusterName);
        }

        @Override
        protected Optional<RegisteredGroup> load(Caller caller, String name) {
            return rows.live(visibleCluster(caller, clusterName).id(), name).map(NodeGroupRow::registered);
        }

        @Override
        protected SavedGroup store(
                Edit edit,
                String name,
                @Nullable RegisteredGroup current,
                SpecDraft<NodeGroupSpec> draft,
                FieldChecks checks) {
            NodeGroupRow row = current == null
                    ? new NodeGroupRow(visibleCluster(edit.caller(), clusterName), name)
                    : rows.findById(current.id()).orElseThrow();
            NodeGroupSpec before = current == null ? null : row.decryptSpec(vault);
            NodeGroupSpec spec = before == null
                    ? draft.spec()
                    : SecretFields.withStoredSecrets(draft.spec(), before, draft.removed(), checks);
            row.check(spec, checks);
            Optional.ofNullable(spec.provider())
                    .flatMap(ProviderSpec::inAccount)
                    .ifPresent(group -> {
                        FieldChecks providerChecks = checks.in("provider").in(group.field());
                        boolean stored = before != null && Objects.equals(before.provider(), spec.provider());
                        references.check(group.value(), stored, row.cluster().labels(), providerChecks, edit);
                        group.value().check(providerChecks::refuse);
                    });
            RegistryException.throwIfAny(checks);
            Optional<String> identity =
                    requireNonNull(spec.provider()).identity(row.cluster().id());
            if (current == null) {
                identity.ifPresent(machines -> requireUnregistered(edit, machines));
            } else if (!Objects.equals(row.identity(), identity.orElse(null))) {
                // Open operations and learnt templates belong to the machines that the group had.
                throw RegistryException.conflict(
                        "A node group cannot be made to stand for other machines. Remove the group and register it again.");
            }
            if (!spec.equals(before)) {
                BigDecimal earlierPrice = before == null ? null : before.hourlyPrice();
                budgets.checkPrice(row.cluster(), earlierPrice, spec.hourlyPrice(), edit.caller());
                row.notePriceChange(
                        earlierPrice, spec.hourlyPrice(), !edit.caller().administersFleet());
                row.update(spec, false, vault);
                rows.save(row);
                row.cluster().markChanged(edit);
            }
            return new SavedGroup(
                    row.registered(), current == null, spec.providerSettings().orElseThrow());
        }

        /** Marks the group as removed. The engine erases it once it has rolled back its drains. */
        @Override
        protected void delete(Edit edit, RegisteredGroup current) {
            NodeGroupRow row = rows.findById(current.id()).orElseThrow();
            budgets.checkRemoval(row.cluster(), List.of(row), edit.caller());
            row.remove(edit.now());
            row.cluster().markChanged(edit);
        }

        @Override
        protected RegistryException notFound(String name) {
            return RegistryException.groupNotFound(clusterName, name);
        }

        @Override
        protected RegistryException nameTaken(String name) {
            return RegistryException.conflict(
                    "Cluster '" + clusterName + "' has a node group named '" + name + "' already.");
        }

        /** Two groups for the same machines would work against each other. */
        private void requireUnregistered(Edit edit, String identity) {
            edit.lock(lockKey(identity));
            rows.liveWithIdentity(identity).ifPresent(other -> {
                throw RegistryException.conflict("This group of the cloud is already registered "
                        + other.scopedName().quotedFor(edit.caller()) + ".");
            });
        }
    }
}
