package io.plimsoll.cloud.kwok;

import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.ProviderFactory;
import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.kubernetes.ClusterConnection;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;

/** Opens the provider that makes Node objects instead of machines. */
public final class KwokProviderFactory implements ProviderFactory {

    @Override
    public Optional<Provider> open(ProviderSettings settings, Supplier<ClusterConnection> cluster) {
        return settings instanceof KwokSettings
                ? Optional.of(new KwokProvider(() -> cluster.get().nodeObjects(), InstantSource.system()))
                : Optional.empty();
    }
}
