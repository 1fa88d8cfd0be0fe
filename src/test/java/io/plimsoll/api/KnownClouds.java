package io.plimsoll.api;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.ClusterLogin;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.ManagedCluster;
import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.account.CloudFactory;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.aws.settings.AwsAsg;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.model.price.PriceKey;
import io.plimsoll.testing.cloud.ReadOnlyCloud;
import io.plimsoll.testing.simulation.GroupFixture;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.springframework.core.annotation.Order;

/** Stands in for every AWS account whose region is {@link #REGION}, and knows it by its name. It never uses the network. */
@Order(0)
public final class KnownClouds implements CloudFactory {
    public static final String REGION = "xx-known-1";
    public static final String MACHINE_TYPE = "m5.xlarge";
    public static final String GOOD_SECRET = "secret-that-works";

    private final Map<String, List<DiscoveredGroup>> groups = new ConcurrentHashMap<>();
    private final Map<String, BigDecimal> prices = new ConcurrentHashMap<>();
    private final Set<String> withoutPriceRight = ConcurrentHashMap.newKeySet();
    private final Set<String> down = ConcurrentHashMap.newKeySet();

    /** Returns the body that registers such an account. */
    public static String account(String secret) {
        return "{'aws': {'region': '%s', 'accessKeyId': 'AKIDEXAMPLE', 'secretAccessKey': '%s'}}"
                .formatted(REGION, secret)
                .replace('\'', '"');
    }

    public static DiscoveredGroup asg(String account, String name, Map<String, String> tags, String... clusters) {
        return new DiscoveredGroup(name, new AwsAsg(account, name), tags, Set.of(clusters), List.of(), List.of());
    }

    public void has(String account, DiscoveredGroup... all) {
        groups.put(account, List.of(all));
    }

    /** Has the account's groups launch {@link #MACHINE_TYPE}, at this price on demand. */
    public void charges(String account, String hourly) {
        prices.put(account, new BigDecimal(hourly));
    }

    public void refusesPrices(String account) {
        withoutPriceRight.add(account);
    }

    public void goesDown(String account) {
        down.add(account);
    }

    @Override
    public Optional<Cloud> open(AccountConfig account, CallRateLimiter budget, Clock clock) {
        return account.settings() instanceof AwsAccount aws && REGION.equals(aws.region())
                ? Optional.of(new Known(account.name(), aws))
                : Optional.empty();
    }

    /** A cloud whose groups are empty, and whose managed clusters are those of {@link KnownClusters}. */
    private final class Known extends ReadOnlyCloud {
        private final String name;
        private final AwsAccount settings;

        Known(String name, AwsAccount settings) {
            this.name = name;
            this.settings = settings;
        }

        @Override
        public String identity() {
            if (down.contains(name) || !GOOD_SECRET.equals(settings.secretAccessKey())) {
                throw CloudException.refused("The cloud does not accept the credential.");
            }
            return "robot@" + name;
        }

        @Override
        public List<DiscoveredGroup> discover() {
            identity();
            return groups.getOrDefault(name, List.of());
        }

        @Override
        public GroupListing list(Set<GroupRef> asked) {
            Set<ProviderSettings> existing =
                    discover().stream().map(DiscoveredGroup::settings).collect(Collectors.toSet());
            return GroupListing.of(asked.stream()
                    .filter(group -> existing.contains(group.settings()))
                    .collect(Collectors.toMap(group -> group, this::empty)));
        }

        @Override
        public ClusterLogin login(ManagedCluster cluster) {
            return new ClusterLogin(
                    URI.create("https://" + cluster.key() + ".invalid"), null, identity(), Instant.MAX.minusSeconds(1));
        }

        @Override
        public FetchedPrices fetchPrices(PriceFeed feed, String currency) {
            if (withoutPriceRight.contains(name) || !prices.containsKey(name)) {
                throw CloudException.refused("The account lacks the permission pricing:GetProducts.");
            }
            return new FetchedPrices(
                    "USD", Map.of(new PriceKey("", MACHINE_TYPE, Market.ON_DEMAND, false), prices.get(name)));
        }

        /** A group of one name is the same in every account. */
        private CloudGroup empty(GroupRef group) {
            String slice = ((AccountGroup) group.settings()).key();
            SliceDefinition definition = new SliceDefinition(GroupFixture.NODE, "", false, List.of())
                    .withOfferings(
                            prices.containsKey(name)
                                    ? List.of(new Offering(REGION, "", MACHINE_TYPE, Market.ON_DEMAND, false, Map.of()))
                                    : List.of());
            return new CloudGroup(
                    List.of(new Slice(slice, "arn:" + slice, 0, List.of(), definition, null)), new Bounds(0, 9), null);
        }
    }
}
