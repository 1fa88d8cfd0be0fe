package io.plimsoll.registry;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.policy.FleetRules;
import io.plimsoll.registry.cluster.ClusterEndpoint;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One cluster and its groups, as the engine needs them: defaults resolved and the connection decrypted.
 *
 * @param revision rises with every change to the cluster, to any of its groups or to any cloud account, budget or hold
 * @param accounts the cloud accounts that it uses, by name
 * @param discoveryAccounts those that its discovery rules name, or {@link io.plimsoll.cloud.AccountResource#OWN_CLUSTER}
 * @param removedAt set once the cluster is removed; it is kept until its operations have ended
 */
public record Registration(
        ClusterSettings settings,
        long revision,
        ClusterEndpoint endpoint,
        List<Group> groups,
        Map<String, AccountConfig> accounts,
        List<String> discoveryAccounts,
        FleetRules rules,
        @Nullable Instant removedAt) {

    /** Returns its groups in that cloud account, without those that are being removed. */
    public List<Group> groupsIn(String account) {
        return groups.stream()
                .filter(group -> group.removedAt() == null
                        && AccountGroup.accountOf(group.provider()).equals(Optional.of(account)))
                .toList();
    }

    public AccountConfig account(@Nullable String name) {
        return Objects.requireNonNull(accounts.get(name), "An account in use cannot be removed");
    }

    /**
     * One of the cluster's groups. A removed group is kept until its operations have ended.
     *
     * @param priceSetByTeam whether a discovery rule, or someone who may not change the fleet's budgets, chose its
     * price
     */
    public record Group(
            GroupSettings settings,
            ProviderSettings provider,
            boolean adopted,
            @Nullable Instant removedAt,
            boolean priceSetByTeam) {
        public GroupRef ref() {
            return GroupRef.of(settings, provider);
        }
    }
}
