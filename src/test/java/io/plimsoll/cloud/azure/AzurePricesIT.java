package io.plimsoll.cloud.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.price.PriceCatalog;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.model.price.PriceKey;
import io.plimsoll.testing.cloud.FetchedQuotes;
import io.plimsoll.testing.memory.VirtualTime;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AzurePricesIT {
    private static final String SIZE = "Standard_D4s_v5";
    private static final PriceFeed FEED = new PriceFeed("westeurope", PriceCatalog.WHOLE_REGION);

    private final AzureRig rig = new AzureRig(new VirtualTime(Instant.parse("2030-01-07T08:00:00Z")));
    private final FakeAzure azure = rig.azure;
    private final Cloud cloud = rig.open();
    private final FetchedQuotes quotes = new FetchedQuotes(cloud, azure.account(FakeAzure.SECRET), "USD");

    @AfterEach
    void closeRig() {
        rig.close();
    }

    @Test
    void aSizeHasOnePriceForEachMarketAndSystemAmongItsManyRows() {
        azure.retailPrice(SIZE, 0.9, "{'productName': 'Dsv5 Series Cloud Services'}");
        azure.retailPrice(SIZE, 0.8, "{'productName': 'Dsv5 Series CloudServices', 'skuName': 'D4s v5 Spot'}");
        azure.retailPrice(SIZE, 0.7, "{'skuName': 'D4s v5 Low Priority', 'meterName': 'D4s v5 Low Priority'}");
        azure.retailPrice(SIZE, 1200, "{'type': 'Reservation'}");
        azure.retailPrice(SIZE, 0.414, "{'productName': 'Virtual Machines Dsv5 Series Windows'}");
        azure.retailPrice(SIZE, 0.04, "{'skuName': 'D4s v5 Spot', 'meterName': 'D4s v5 Spot'}");
        azure.retailPrice(SIZE, 0.23, "{}");
        azure.retailPrice(SIZE, 0.25, "{'effectiveStartDate': '2021-01-01T00:00:00Z'}");
        azure.retailPrice(SIZE, 0.5, "{'effectiveStartDate': '2030-02-01T00:00:00Z'}");
        azure.retailPrice("Standard_NC40ads_H100_v5", 0, "{}");
        azure.retailPrice("", 3, "{}");

        assertThat(Stream.of(
                                offering(SIZE, Market.ON_DEMAND, false),
                                offering("standard_d4s_v5", Market.SPOT, false),
                                offering(SIZE, Market.ON_DEMAND, true),
                                offering("Standard_NC40ads_H100_v5", Market.ON_DEMAND, false))
                        .map(quotes::priceOf))
                .containsExactly("0.23", "0.04", "0.414", "none");
    }

    @Test
    void aScaleSetIsPricedAtTheAccountsOwnEndpointWithoutItsToken() {
        azure.retailPrice(SIZE, 0.23, "{}");
        GroupRef group = new GroupRef("web", rig.addGroup("web", 0));
        List<Offering> offerings = cloud.list(Set.of(group))
                .groups()
                .get(group)
                .slices()
                .get(0)
                .definition()
                .offerings();
        azure.requests.clear();

        assertThat(offerings).map(quotes::priceOf).containsExactly("0.23");
        assertThat(azure.requests).singleElement().satisfies(request -> {
            assertThat(request.header("Authorization")).isEmpty();
            assertThat(request.url().getQuery()).contains("currencyCode='USD'", "armRegionName eq 'westeurope'");
        });
    }

    @Test
    void thePublicHostIsOnlyForAccountsThatAreWhollyInThePublicCloud() {
        BiFunction<String, String, Optional<String>> address = (endpoint, authority) -> new AzureAccount(
                        FakeAzure.SUBSCRIPTION, "t", FakeAzure.CLIENT, "s", endpoint, authority)
                .retailPrices(null);

        assertThat(address.apply(null, null)).contains("https://prices.azure.com");
        assertThat(address.apply(azure.url() + "/", null)).contains(azure.url());
        assertThat(address.apply(null, azure.url())).isEmpty();
    }

    @Test
    void aLinkToAnotherServerIsNotFollowed() {
        try (FakeAzure other = new FakeAzure(Clock.systemUTC())) {
            azure.fault = request -> FakeAzure.Reply.ok(
                    FakeAzure.json("{'Items': []}").put("NextPageLink", other.url() + "/api/retail/prices?$skip=1000"));

            assertThatThrownBy(() -> cloud.fetchPrices(FEED, "USD")).hasMessageContaining("points away");
            assertThat(other.requests).isEmpty();
        }
    }

    @Test
    void aListThatLinksToItselfEnds() {
        azure.fault = request -> FakeAzure.Reply.ok(
                FakeAzure.json("{'Items': []}").put("NextPageLink", azure.url() + "/api/retail/prices"));

        assertThatThrownBy(() -> cloud.fetchPrices(FEED, "USD")).hasMessageContaining("more than 500 pages");
    }

    @Test
    void aThrottledPageIsAskedForAgain() {
        IntStream.range(0, 12).forEach(i -> azure.retailPrice("Standard_" + i, 1, "{}"));
        azure.fault = request ->
                azure.requests.size() % 2 == 0 ? FakeAzure.Reply.error(429, "TooManyRequests", "Slow down.") : null;

        assertThat(cloud.fetchPrices(FEED, "USD").prices()).hasSize(12);
    }

    @Test
    void rowsInAnotherCurrencyAreNeverMixedIn() {
        azure.retailPrice(SIZE, 0.21, "{'currencyCode': 'EUR'}");
        azure.retailPrice("Standard_A", 1, "{'currencyCode': 'EUR'}");
        azure.retailPrice("Standard_B", 1, "{}");

        assertThat(cloud.fetchPrices(FEED, "EUR").prices().keySet())
                .map(PriceKey::item)
                .containsExactlyInAnyOrder("standard_d4s_v5", "standard_a");
        assertThat(quotes.priceOf(offering(SIZE, Market.ON_DEMAND, false))).isEqualTo("none");
    }

    @Test
    void aRegionFromALabelCannotChangeTheFilter() {
        assertThat(quotes.priceOf(
                        new Offering("x' or armRegionName ne 'x", "", SIZE, Market.ON_DEMAND, false, Map.of())))
                .isEqualTo("none");
        assertThat(azure.requests).isEmpty();
    }

    private static Offering offering(String size, Market market, boolean windows) {
        return new Offering("westeurope", "westeurope-1", size, market, windows, Map.of());
    }
}
