package io.plimsoll.registry;

import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.policy.FleetRules;
import io.plimsoll.registry.account.CloudAccountRows;
import io.plimsoll.registry.cluster.ClusterRow;
import io.plimsoll.registry.cluster.ValidatedConnection;
import io.plimsoll.registry.edit.UndecryptableSecretsException;
import io.plimsoll.registry.fleetrule.BudgetRegistry;
import io.plimsoll.registry.fleetrule.HoldRegistry;
import io.plimsoll.registry.nodegroup.NodeGroupRow;
import io.plimsoll.registry.nodegroup.NodeGroupRows;
import io.plimsoll.secrets.Vault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Assembles a cluster's rows for the engine, with defaults resolved and secrets decrypted. */
@Component
final class RegistrationReader {
    /** Is added to every cluster's own revision, and rises with each change to any account, budget or hold. */
    private static final String SHARED_REVISION =
            "(SELECT coalesce(sum(generation), 0) FROM cloud_account) + (SELECT coalesce(sum(generation), 0) FROM fleet_rule)";

    private final NodeGroupRows groups;
    private final CloudAccountRows accounts;
    private final Vault vault;
    private final JdbcClient jdbc;
    private final HoldRegistry holds;
    private final BudgetRegistry budgets;

    RegistrationReader(
            NodeGroupRows groups,
            CloudAccountRows accounts,
            Vault vault,
            JdbcClient jdbc,
            HoldRegistry holds,
            BudgetRegistry budgets) {
        this.jdbc = jdbc;
        this.holds = holds;
        this.budgets = budgets;
        this.groups = groups;
        this.accounts = accounts;
        this.vault = vault;
    }

    /** Reads all revisions in one plain statement, because every replica asks every second. */
    Map<UUID, Long> revisions() {
        Map<UUID, Long> revisions = new HashMap<>();
        jdbc.sql("SELECT id, revision + " + SHARED_REVISION + " FROM cluster").query(row -> {
            revisions.put(row.getObject(1, UUID.class), row.getLong(2));
        });
        return revisions;
    }

    Registration read(ClusterRow row) {
        try {
            return decrypted(row);
        } catch (UndecryptableSecretsException lost) {
            throw lost.neededBy(null, row.removedAt());
        }
    }

    private Registration decrypted(ClusterRow row) {
        List<NodeGroupRow> groupRows = groups.allOf(row.id());
        Map<String, AccountConfig> used = Stream.concat(
                        row.spec().accounts().stream(),
                        groupRows.stream().map(NodeGroupRow::account).filter(Objects::nonNull))
                .distinct()
                .collect(Collectors.toMap(
                        name -> name, name -> accounts.live(name).orElseThrow().account(vault)));
        return new Registration(
                row.settings(),
                row.revision()
                        + jdbc.sql("SELECT " + SHARED_REVISION)
                                .query(Long.class)
                                .single(),
                ValidatedConnection.stored(row.decryptConnection(vault), row.name())
                        .endpoint(),
                groupRows.stream().map(this::group).toList(),
                used,
                row.spec().discoveryAccounts(),
                new FleetRules(
                        holds.covering(row).stream()
                                .map(hold -> hold.spec().resolve(hold.name()))
                                .toList(),
                        budgets.covering(row).stream()
                                .map(budget -> budget.spec().resolve(budget.name()))
                                .toList()),
                row.removedAt());
    }

    private Registration.Group group(NodeGroupRow row) {
        GroupSettings settings = row.registered().settings();
        try {
            return new Registration.Group(
                    settings,
                    row.decryptSpec(vault).providerSettings().orElseThrow(),
                    row.adopted(),
                    row.removedAt(),
                    row.priceSetByTeam());
        } catch (UndecryptableSecretsException lost) {
            throw lost.neededBy(settings.id(), row.removedAt());
        }
    }
}
