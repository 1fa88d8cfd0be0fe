package io.plimsoll.cloud.azure;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.transport.CloudHttpClient;
import io.plimsoll.model.price.PriceFeed;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scales the scale sets of one subscription, as one service principal. */
final class AzureCloud implements Cloud {
    /** kOps gives these tags to the scale sets that are not workers, which a discovery rule must never adopt. */
    private static final List<String> NOT_WORKERS =
            List.of("k8s.io_role_control-plane", "k8s.io_role_master", "k8s.io_role_bastion");

    /** Cluster Autoscaler's chart and kOps name a scale set's cluster in these tags. */
    private static final List<String> CLUSTER_TAGS = List.of("cluster-autoscaler-name", "KubernetesCluster");

    private final String accountName;
    private final AzureAccount account;
    private final CloudHttpClient http;
    private final AzureCompute compute;
    private final ScaleSetResizer resizer;
    private final ScaleSetLister lister;
    private final SubscriptionLookups lookups;
    private final Optional<AzurePriceReader> prices;

    AzureCloud(
            String accountName,
            AzureAccount account,
            @Nullable String priceEndpoint,
            CloudHttpClient http,
            Clock clock) {
        this.prices = account.retailPrices(priceEndpoint).map(root -> new AzurePriceReader(root, http, clock));
        ArmClient azure = new ArmClient(account, http, clock);
        this.accountName = accountName;
        this.account = account;
        this.http = http;
        this.compute = new AzureCompute(account, azure);
        ScaleSetMemberReader reader = new ScaleSetMemberReader(compute, clock);
        this.resizer = new ScaleSetResizer(compute, reader, azure, clock);
        this.lookups = new SubscriptionLookups(account, azure, compute, clock);
        this.lister = new ScaleSetLister(compute, reader, lookups, resizer, clock);
    }

    /** Lists the scale sets too, since a token alone would not show that the subscription is right. */
    @Override
    public String identity() {
        return "application %s, which sees %d scale sets in subscription %s"
                .formatted(account.clientId(), compute.scaleSets().size(), account.subscriptionId());
    }

    @Override
    public List<DiscoveredGroup> discover() {
        return compute.scaleSets().stream()
                .filter(set -> set.uniform() && NOT_WORKERS.stream().noneMatch(set.tags()::containsKey))
                .map(this::discovered)
                .toList();
    }

    @Override
    public GroupListing list(Set<GroupRef> groups) {
        return lister.list(groups);
    }

    @Override
    public void grow(GroupRef group, GrowRequest request) {
        resizer.grow(AzureVmss.of(group), request);
    }

    @Override
    public void remove(GroupRef group, String machineId, UUID requestId) {
        resizer.remove(AzureVmss.of(group), machineId);
    }

    @Override
    public void trimUnfilled(GroupRef group, String slice) {
        resizer.trimUnfilled(AzureVmss.of(group));
    }

    @Override
    public FetchedPrices fetchPrices(PriceFeed feed, String currency) {
        return prices.orElseThrow(() -> CloudException.refused("The account has no address for prices."))
                .fetch(feed.region(), currency);
    }

    @Override
    public void close() {
        http.close();
    }

    private DiscoveredGroup discovered(ScaleSet set) {
        Map<String, String> tags = new HashMap<>(set.tags());
        tags.put(AzureVmss.RESOURCE_GROUP_TAG, AzureNames.lowerCase(set.resourceGroup()));
        Set<String> clusters = Stream.concat(
                        lookups.pool(set).map(AksPool::cluster).stream(),
                        CLUSTER_TAGS.stream().map(set.tags()::get).filter(Objects::nonNull))
                .collect(Collectors.toSet());
        AzureVmss settings = new AzureVmss(accountName, set.resourceGroup(), set.name());
        return new DiscoveredGroup(set.name(), settings, tags, clusters, List.of(), List.of());
    }
}
