package io.plimsoll.registry;

import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Listing;
import io.plimsoll.cloud.ProviderFactory;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.model.ClusterSettings;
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
    private final Logins logins;
    private final CloudAccounts accounts;
    private final List<ProviderFactory> providers;

    FirstListings(Registrations registrations, Logins logins, CloudAccounts accounts, List<ProviderFactory> providers) {
        this.registrations = registrations;
        this.logins = logins;
        this.accounts = accounts;
        this.providers = providers;
    }

    /** Blocks. The view, which may be of a failure, bears the given time. */
    public CloudView of(SavedGroup saved, Instant time) {
        GroupRef ref = new GroupRef(saved.resource().settings().name(), saved.provider());
        try {
            Listing listing = saved.provider() instanceof AccountGroup group
                    ? accounts.open(requireNonNull(group.account())).list(Set.of(ref))
                    : throughCluster(saved.resource().cluster(), ref);
            CloudGroup found = listing.groups().get(ref);
            return new CloudView(found, time, found == null ? listing.whyNot(ref) : null);
        } catch (CloudException | ClusterException failed) {
            return new CloudView(null, time, failed.getMessage());
        }
    }

    private Listing throughCluster(ClusterSettings cluster, GroupRef ref) {
        Reach reach = registrations
                .find(cluster.id())
                .orElseThrow(() -> RegistryException.noCluster(cluster.name()))
                .reach();
        try (ClusterConnection connection = logins.connect(reach)) {
            return providers.stream()
                    .flatMap(factory -> factory.open(ref.settings(), () -> connection).stream())
                    .findFirst()
                    .orElseThrow()
                    .list(Set.of(ref));
        }
    }
}
