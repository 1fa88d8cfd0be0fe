package io.plimsoll.sandbox;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.AccountSettings;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.SettingsErrors;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.aws.settings.AwsPriceCatalog;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.price.PriceCatalog;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.FeedState;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.model.price.PriceKey;
import io.plimsoll.model.price.PriceTable;
import io.plimsoll.testing.cloud.ReadOnlyCloud;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Simulates a cloud account that publishes prices as AWS does. Its groups are those of a {@link SandboxCloud}. */
public final class SandboxAccount implements AccountSettings {
    public static final String NAME = "sandbox";
    public static final String REGION = "eu-west-1";

    private final Map<PriceKey, BigDecimal> prices = new HashMap<>();
    private final List<String> fetches = new ArrayList<>();
    private PriceSettings settings = PriceSettings.DEFAULT;
    private long generation = 1;
    private String currency = "USD";
    private @Nullable String failure;
    private Runnable duringFetch = () -> {};

    /** Names a group of the sandbox cloud through this account. */
    public record Group(SandboxCloud.Settings inCloud) implements AccountGroup {
        @Override
        public String account() {
            return NAME;
        }

        @Override
        public Class<? extends AccountSettings> accountType() {
            return SandboxAccount.class;
        }

        @Override
        public String key() {
            return inCloud.group();
        }

        @Override
        public void check(SettingsErrors errors) {}
    }

    public static Offering onDemand(String type) {
        return new Offering(REGION, "", type, Market.ON_DEMAND, false, Map.of());
    }

    public static Offering spot(String type, String zone) {
        return new Offering(REGION, zone, type, Market.SPOT, false, Map.of());
    }

    /** Sets what the cloud answers from now on. */
    public SandboxAccount charges(Offering offering, double hourly) {
        prices.put(
                new PriceKey(offering.zone(), offering.machineType(), offering.market(), false),
                BigDecimal.valueOf(hourly));
        return this;
    }

    public void quotesIn(String code) {
        currency = code;
    }

    /** Makes fetches fail, or work again if the message is null. */
    public void refuseFetches(@Nullable String message) {
        failure = message;
    }

    public void duringFetch(Runnable action) {
        duringFetch = action;
    }

    /** Returns the name of the feed of each fetch so far. */
    public List<String> fetches() {
        return List.copyOf(fetches);
    }

    /** Changes the account. A cluster learns of that when its registration is next published. */
    public void use(PriceSettings others) {
        settings = others;
        generation++;
    }

    public AccountConfig config() {
        return new AccountConfig(new UUID(2, 1), NAME, generation, this, Networks.DIRECT, 1000, settings);
    }

    /** Returns the feed as it would be stored just after a fetch. */
    public FeedState fetchedAt(FeedId feed, Instant now) {
        Map<PriceKey, BigDecimal> ofFeed = pricesOf(feed.feed());
        return new FeedState(
                new FeedStatus(generation, now, now, currency, ofFeed.size(), null, 0),
                PriceTable.EMPTY.updatedWith(currency, ofFeed, now));
    }

    public Cloud open(Provider groups) {
        return new ReadOnlyCloud() {
            @Override
            public String identity() {
                return NAME;
            }

            @Override
            public List<DiscoveredGroup> discover() {
                return List.of();
            }

            @Override
            public GroupListing list(Set<GroupRef> asked) {
                return groups.list(asked);
            }

            @Override
            public void grow(GroupRef group, GrowRequest request) {
                groups.grow(group, request);
            }

            @Override
            public void remove(GroupRef group, String machineId, UUID requestId) {
                groups.remove(group, machineId, requestId);
            }

            @Override
            public void trimUnfilled(GroupRef group, String slice) {
                groups.trimUnfilled(group, slice);
            }

            @Override
            public FetchedPrices fetchPrices(PriceFeed feed, String asked) {
                fetches.add(feed.name());
                duringFetch.run();
                if (failure != null) {
                    throw CloudException.refused(failure);
                }
                return new FetchedPrices(currency, pricesOf(feed));
            }
        };
    }

    @Override
    public Optional<PriceCatalog> priceCatalog(@Nullable String priceEndpoint, CloudNetwork network) {
        return Optional.of(new AwsPriceCatalog(REGION, Objects.toString(priceEndpoint, "")));
    }

    @Override
    public void check(SettingsErrors errors) {}

    @Override
    public boolean usesHostIdentity() {
        return false;
    }

    @Override
    public Map<String, String> cloudLocation() {
        return Map.of();
    }

    @Override
    public String origin(CloudNetwork network) {
        return "";
    }

    private Map<PriceKey, BigDecimal> pricesOf(PriceFeed feed) {
        Map<PriceKey, BigDecimal> ofFeed = new HashMap<>(prices);
        ofFeed.keySet()
                .removeIf(key -> (key.market() == Market.SPOT) != feed.name().equals(AwsPriceCatalog.SPOT));
        return ofFeed;
    }
}
