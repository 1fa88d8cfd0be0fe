package io.plimsoll.registry;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.registry.spec.ClusterSpec;

/**
 * A cluster as stored.
 *
 * @param spec as it was written, without its secrets
 */
public record RegisteredCluster(ClusterSpec spec, ClusterSettings settings, ConnectionStatus connection) {
    /** Changes when the spec or a secret does. */
    public String version() {
        return Precondition.version(settings.id(), settings.generation());
    }
}
