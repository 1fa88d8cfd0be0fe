package io.plimsoll.engine.listing;

import io.micrometer.core.instrument.MeterRegistry;
import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.ProviderFactory;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.engine.listing.AccountLister.Subscription;
import io.plimsoll.journal.NoticeStore;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.registry.Registration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Keeps an {@link AccountLister} for each cloud account in use. Groups of many clusters may share one. */
public final class CloudListings {
    private final TaskScheduler scheduler;
    private final Clouds clouds;
    private final List<ProviderFactory> inClusterProviders;
    private final MeterRegistry meters;
    private final StoredNotices notices;
    private final Map<String, AccountLister> listers = new HashMap<>();
    private final Map<UUID, AccountQueue> queues = new HashMap<>();

    public CloudListings(
            TaskScheduler scheduler,
            Clouds clouds,
            List<ProviderFactory> inClusterProviders,
            MeterRegistry meters,
            NoticeStore notices) {
        this.notices = new StoredNotices(notices, scheduler);
        this.scheduler = scheduler;
        this.clouds = clouds;
        this.inClusterProviders = inClusterProviders;
        this.meters = meters;
    }

    /** Makes the registration's cloud accounts use its current credentials and interruption queues. */
    public synchronized void updateCredentials(Registration registration) {
        for (AccountConfig account : registration.accounts().values()) {
            clouds.of(account);
            Optional.ofNullable(queues.get(account.id())).ifPresent(queue -> queue.useIfNewer(account));
        }
    }

    /**
     * Starts listing the group regularly.
     *
     * @param cluster the connection for a provider that works through the group's own cluster, such as Cluster API
     */
    public synchronized Subscription subscribe(
            Registration registration,
            GroupRef group,
            Supplier<ClusterConnection> cluster,
            AccountLister.Listener listener) {
        return listers.computeIfAbsent(
                        group.settings().scope(registration.settings().id()),
                        scope -> newLister(scope, registration, group, cluster))
                .subscribe(group, listener);
    }

    public synchronized void unsubscribe(Subscription subscription) {
        if (subscription.lister().remove(subscription)) {
            listers.values().remove(subscription.lister());
            subscription.lister().queue().ifPresent(queues.values()::remove);
        }
    }

    private AccountLister newLister(
            String scope, Registration registration, GroupRef group, Supplier<ClusterConnection> cluster) {
        String account = AccountGroup.accountOf(group.settings()).orElse(null);
        if (account != null) {
            return newAccountLister(scope, registration.account(account));
        }
        Provider provider = inClusterProviders.stream()
                .flatMap(factory -> factory.open(group.settings(), cluster).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No provider serves group " + group.name()));
        return new AccountLister(scope, provider, meters, null, null, scheduler);
    }

    private AccountLister newAccountLister(String scope, AccountConfig account) {
        Cloud cloud = clouds.of(account);
        AccountQueue queue = new AccountQueue(account.name(), cloud, notices, meters, scheduler);
        AccountLister lister = new AccountLister(scope, cloud, meters, account.name(), queue, scheduler);
        queue.useIfNewer(account);
        queues.put(account.id(), queue);
        return lister;
    }
}
