package io.plimsoll.registry;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.registry.spec.Checks;
import io.plimsoll.registry.spec.NodeGroupSpec;

/**
 * A node group as stored.
 *
 * @param spec as it was written, without its secrets
 * @param adopted whether a discovery rule registered it and keeps it up to date
 */
public record RegisteredGroup(NodeGroupSpec spec, GroupSettings settings, ClusterSettings cluster, boolean adopted) {
    String qualifiedName() {
        return cluster.name() + "/" + settings.name();
    }

    /** Changes when the spec does. */
    public String version() {
        return Precondition.version(settings.id(), settings.generation());
    }

    /** The settings that it would have with that spec, in a cluster with those settings. */
    public GroupSettings as(NodeGroupSpec other, ClusterSettings parent, Checks checks) {
        return other.resolve(
                settings.id(), settings.name(), settings.generation(), settings.backoffClearedAt(), parent, checks);
    }
}
