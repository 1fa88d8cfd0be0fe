package io.plimsoll.registry;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.ProviderFactory;
import io.plimsoll.kubernetes.ClusterAccess;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterConnector;
import io.plimsoll.kubernetes.ClusterListener;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Asks a provider once about a group that the engine does not list, because it is not registered yet. */
@Component
public final class FirstListings {
    private final Registrations registrations;
    private final ClusterConnector connector;
    private final List<ProviderFactory> providers;

    FirstListings(Registrations registrations, ClusterConnector connector, List<ProviderFactory> providers) {
        this.registrations = registrations;
        this.connector = connector;
        this.providers = providers;
    }

    /** Blocks for {@link Provider#DEADLINE} at most. The view, which may be of a failure, bears the given time. */
    public CloudView of(RegisteredGroup group, Instant time) {
        ClusterAccess access = registrations
                .find(group.cluster().id())
                .orElseThrow(() -> RegistryException.noCluster(group.cluster().name()))
                .access();
        GroupRef ref = new GroupRef(
                group.settings().name(), group.spec().providerSettings().orElseThrow());
        try (ClusterConnection connection = connector.connect(access, ClusterListener.DEAF)) {
            Provider provider = providers.stream()
                    .flatMap(factory -> factory.open(ref.settings(), () -> connection).stream())
                    .findFirst()
                    .orElseThrow();
            CloudGroup listing = provider.list(Set.of(ref)).groups().get(ref);
            return new CloudView(listing, time, listing == null ? "The cloud has no such group." : null);
        } catch (CloudException failed) {
            return new CloudView(null, time, failed.failure().message());
        }
    }
}
