package io.plimsoll.registry;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.InClusterDiscovery;
import io.plimsoll.cloud.ProviderFactory;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.CustomObjects;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.registry.account.CloudAccountRegistry;
import io.plimsoll.registry.cluster.ClusterEndpoint;
import io.plimsoll.registry.cluster.ClusterProbe;
import io.plimsoll.registry.edit.RegistryException;
import io.plimsoll.registry.nodegroup.SavedGroup;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Asks a provider once about groups that the engine does not list, because they are not registered yet. */
@Component
public final class OnDemandListings {
    private final Registrations registrations;
    private final ClusterProbe probe;
    private final CloudAccountRegistry accounts;
    private final List<ProviderFactory> providers;

    OnDemandListings(
            Registrations registrations,
            ClusterProbe probe,
            CloudAccountRegistry accounts,
            List<ProviderFactory> providers) {
        this.registrations = registrations;
        this.probe = probe;
        this.accounts = accounts;
        this.providers = providers;
    }

    /** Lists one group, and blocks meanwhile. The view has the given time, and holds the failure if there was one. */
    public CloudView list(SavedGroup saved, Instant time) {
        GroupRef ref = GroupRef.of(saved.resource().settings(), saved.provider());
        try {
            GroupListing listing = AccountGroup.accountOf(saved.provider())
                    .map(account -> accounts.open(account).list(Set.of(ref)))
                    .orElseGet(() -> throughCluster(saved.resource().cluster(), ref));
            CloudGroup found = listing.groups().get(ref);
            return new CloudView(found, time, found == null ? listing.whyNotListed(ref) : null);
        } catch (CloudException | ClusterException failed) {
            return new CloudView(null, time, failed.getMessage());
        }
    }

    /**
     * Discovers the groups that are in the cluster itself. It blocks, and throws {@link CloudException} or {@link
     * ClusterException}.
     */
    public List<DiscoveredGroup> discoverIn(ClusterSettings cluster) {
        try (CustomObjects objects = probe.customObjects(endpointOf(cluster))) {
            return new InClusterDiscovery(providers).discover(() -> objects).orElse(List.of());
        }
    }

    private ClusterEndpoint endpointOf(ClusterSettings cluster) {
        return registrations
                .find(cluster.id())
                .orElseThrow(() -> RegistryException.clusterNotFound(cluster.name()))
                .endpoint();
    }

    private GroupListing throughCluster(ClusterSettings cluster, GroupRef ref) {

        try (ClusterConnection connection = probe.connect(endpointOf(cluster))) {
            return providers.stream()
                    .flatMap(factory -> factory.open(ref.settings(), () -> connection).stream())
                    .findFirst()
                    .orElseThrow()
                    .list(Set.of(ref));
        }
    }
}
