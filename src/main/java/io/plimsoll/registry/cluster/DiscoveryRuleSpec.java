package io.plimsoll.registry.cluster;

import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.ManagedCluster;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.registry.nodegroup.HeadroomSpec;
import io.plimsoll.registry.nodegroup.NodeGroupSpec;
import io.plimsoll.registry.nodegroup.NodeTemplateSpec;
import io.plimsoll.registry.nodegroup.ProviderSpec;
import io.plimsoll.registry.nodegroup.ScheduleSpec;
import io.plimsoll.registry.policy.GroupPolicySpec;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.Wildcards;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "DiscoveryRuleSpec",
        description = "Registers the groups of an account that match, and removes them again when they no longer do.")
public record DiscoveryRuleSpec(
        @Schema(
                description =
                        "The name of a cloud account. Left out, the rule looks for Cluster API's groups in the cluster itself.")
        @Nullable
        String account,

        @Schema(description = "A group must have all these tags, labels or metadata. The value `*` matches any.")
        @Nullable
        Map<String, String> tags,

        @Schema(description = "Its name in the cloud must match this, in which `*` stands for any text.") @Nullable
        String namePattern,

        @Nullable Defaults defaults) {

    @Schema(name = "DiscoveryDefaultsSpec", description = "The fields of each group that the rule registers.")
    public record Defaults(
            @Nullable Mode mode,
            @Nullable Integer minSize,
            @Nullable Integer maxSize,
            @Nullable Integer priority,
            @Nullable BigDecimal hourlyPrice,
            @Nullable NodeTemplateSpec template,
            @Nullable GroupPolicySpec policy,
            @Nullable HeadroomSpec headroom,
            @Nullable List<ScheduleSpec> schedules) {}

    /**
     * Returns whether the rule selects the group. A managed cluster never takes another's groups, and takes all of its
     * own unless the rule has tags or a pattern.
     */
    public boolean matches(DiscoveredGroup group, @Nullable ManagedCluster cluster) {
        if (!Objects.equals(account, group.settings().account())) {
            return false;
        }
        // Cluster API may know an EKS or GKE cluster by another name than its cloud does.
        ManagedCluster named =
                cluster != null && cluster.accountType().equals(group.settings().accountType()) ? cluster : null;
        boolean itsOwn = named != null && group.clusters().contains(named.key());
        if (named != null && !itsOwn && !group.clusters().isEmpty()) {
            return false;
        }
        return hasSelector()
                ? (namePattern == null || Wildcards.match(namePattern, group.name())) && hasTags(group)
                : itsOwn;
    }

    public NodeGroupSpec spec(ProviderSpec provider) {
        Defaults given = Objects.requireNonNullElse(
                defaults, new Defaults(null, null, null, null, null, null, null, null, null));
        return new NodeGroupSpec(
                provider,
                given.mode,
                given.minSize,
                given.maxSize,
                given.priority,
                given.hourlyPrice,
                given.template,
                given.policy,
                given.headroom,
                given.schedules,
                null);
    }

    void check(ClusterSettings cluster, @Nullable ManagedCluster managed, FieldChecks checks) {
        if (!hasSelector() && (managed == null || !Objects.equals(managed.account(), account))) {
            checks.refuse(
                    "tags", "Required, or else namePattern, unless the cluster is registered by name in this account.");
        }
        // Skips the provider, since whether maxSize is required shows only once a group is found.
        spec(ProviderSpec.placeholder()).resolveOwnFields(cluster.id(), "", 0, null, cluster, checks.in("defaults"));
    }

    /** Returns whether the two rules match the same groups. */
    public boolean hasSameSelectorAs(DiscoveryRuleSpec other) {
        return Objects.equals(account, other.account)
                && Objects.equals(tags, other.tags)
                && Objects.equals(namePattern, other.namePattern);
    }

    /** Returns whether it has tags or a pattern. Without them it matches just the groups of its own managed cluster. */
    public boolean hasSelector() {
        return namePattern != null || (tags != null && !tags.isEmpty());
    }

    private boolean hasTags(DiscoveredGroup group) {
        return tags == null
                || tags.entrySet().stream()
                        .allMatch(tag -> tag.getValue().equals("*")
                                ? group.tags().containsKey(tag.getKey())
                                : tag.getValue().equals(group.tags().get(tag.getKey())));
    }
}
