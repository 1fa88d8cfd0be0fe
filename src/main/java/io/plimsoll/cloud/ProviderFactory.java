package io.plimsoll.cloud;

import io.plimsoll.kubernetes.ClusterConnection;
import java.util.Optional;
import java.util.function.Supplier;

/** Opens the providers of one kind. */
public interface ProviderFactory {
    /**
     * Empty if the settings are another kind's. Makes no call.
     *
     * @param cluster gives the current connection to the cluster that the group belongs to
     */
    Optional<Provider> open(ProviderSettings settings, Supplier<ClusterConnection> cluster);
}
