package io.plimsoll.registry;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.registry.spec.NodeGroupSpec;

/**
 * A node group as stored.
 *
 * @param spec as it was written
 */
public record RegisteredGroup(NodeGroupSpec spec, GroupSettings settings, ClusterSettings cluster) {
    /** Changes when the spec does. */
    public String version() {
        return Precondition.version(settings.id(), settings.generation());
    }
}
