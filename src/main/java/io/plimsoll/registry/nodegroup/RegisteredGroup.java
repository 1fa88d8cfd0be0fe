package io.plimsoll.registry.nodegroup;

import io.plimsoll.access.AuditedChange;
import io.plimsoll.access.Caller;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.registry.edit.RegisteredResource;
import io.plimsoll.registry.validation.FieldChecks;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A node group as stored.
 *
 * @param spec as it was written, without its secrets
 * @param adopted whether a discovery rule registered it and keeps it up to date
 * @param priceSetByTeam whether a discovery rule, or someone who may not change the fleet's budgets, chose its price
 */
public record RegisteredGroup(
        NodeGroupSpec spec, GroupSettings settings, ClusterSettings cluster, boolean adopted, boolean priceSetByTeam)
        implements RegisteredResource<NodeGroupSpec> {
    @Override
    public UUID id() {
        return settings.id();
    }

    public String name() {
        return settings.name();
    }

    @Override
    public long generation() {
        return settings.generation();
    }

    @Override
    public boolean visibleTo(Caller caller) {
        return caller.sees(cluster.labels());
    }

    @Override
    public AuditedChange auditedChange(@Nullable Object before, @Nullable Object after) {
        return new AuditedChange("NodeGroup", qualifiedName(), cluster.labels(), before, after);
    }

    /** Returns {@code cluster/group}. */
    public String qualifiedName() {
        return cluster.name() + "/" + name();
    }

    /** Returns the settings that it would have if its cluster had these. */
    public GroupSettings settingsUnder(ClusterSettings changedCluster) {
        return settingsWith(spec, changedCluster, FieldChecks.ignored());
    }

    /** Returns the settings that it would have with that spec, in a cluster with those settings. */
    public GroupSettings settingsWith(NodeGroupSpec other, ClusterSettings parent, FieldChecks checks) {
        return other.resolve(
                settings.id(), settings.name(), settings.generation(), settings.backoffClearedAt(), parent, checks);
    }
}
