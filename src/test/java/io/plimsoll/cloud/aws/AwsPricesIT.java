package io.plimsoll.cloud.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.aws.settings.AwsPriceCatalog;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.model.price.PriceKey;
import io.plimsoll.testing.cloud.FetchedQuotes;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class AwsPricesIT extends AwsFixture {
    private static final String REGION = "eu-west-1";
    private static final String LINUX = "Linux/UNIX";
    private static final PriceFeed ON_DEMAND = new PriceFeed(REGION, AwsPriceCatalog.ON_DEMAND);
    private static final PriceFeed SPOT = new PriceFeed(REGION, AwsPriceCatalog.SPOT);

    private final FakePriceList list = new FakePriceList(REGION);
    private final AwsAccount account = AwsRig.key("test", "test", URI.create(list.url()));
    private final Cloud priced = rig.open(account, Networks.DIRECT);
    private final FetchedQuotes quotes = new FetchedQuotes(priced, account, "USD");

    @AfterEach
    void closeList() {
        list.close();
    }

    @Test
    void anOnDemandPriceIsThatOfPlainSharedCapacityInTheRegion() {
        list.product("m5.xlarge", "0.9", "regionCode", "sa-east-1");
        list.product("m5.xlarge", "0.8", "preInstalledSw", "SQL Std");
        list.product("m5.xlarge", "0.7", "tenancy", "Dedicated");
        list.product("m5.xlarge", "0.6", "capacitystatus", "UnusedCapacityReservation");
        list.product("m5.xlarge", "0.5", "marketoption", "CapacityBlock");
        list.product("m5.xlarge", "0.398", "operatingSystem", "Windows");
        list.product("m5.xlarge", "0.45", "operatingSystem", "Windows", "licenseModel", "Bring your own license");
        List.of("a1.large", "c5.large", "r5.large").forEach(type -> list.product(type, "0.1"));
        list.product("m5.xlarge", "0.2140000000");
        list.product("m5.metal", "5.136", "productFamily", "Compute Instance (bare metal)", "tenancy", "Dedicated");

        assertThat(quotes.priceOf(offering("m5.xlarge", "eu-west-1a", Market.ON_DEMAND, false)))
                .isEqualTo("0.214");
        assertThat(quotes.priceOf(offering("m5.xlarge", "", Market.ON_DEMAND, true)))
                .isEqualTo("0.398");
        assertThat(quotes.priceOf(offering("m5.metal", "", Market.ON_DEMAND, false)))
                .isEqualTo("5.136");
    }

    @Test
    void anOddRowCostsOnlyItsOwnPrice() {
        list.product("m5.xlarge", "0.214");
        list.product("free.large", "0.0000000000");
        list.product("words.large", "NaN");
        list.product("huge.large", "1e999999999");
        list.product("reserved-only.large", "1").withObject("/terms").remove("OnDemand");
        list.strayProducts.addAll(List.of(
                "{not json",
                "[]",
                "{\"product\": 7}",
                list.product("m5.xlarge", "9", "operatingSystem", "RHEL").toString()));

        assertThat(priced.fetchPrices(ON_DEMAND, "USD").prices())
                .containsExactly(
                        Map.entry(new PriceKey("", "m5.xlarge", Market.ON_DEMAND, false), new BigDecimal("0.214")));
    }

    @Test
    void aSpotPriceIsTheNewestOfItsZone() {
        list.spot("m5.xlarge", "eu-west-1a", LINUX, "0.081000", "2025-12-31T20:00:00Z");
        list.spot("m5.xlarge", "eu-west-1a", LINUX, "0.095000", "2025-12-31T08:00:00Z");
        list.spot("m5.xlarge", "eu-west-1a", "SUSE Linux", "0.3", "2025-12-31T23:00:00Z");
        list.spot("m5.xlarge", "eu-west-1a", "Windows", "0.26", "2025-12-31T23:00:00Z");
        list.spot("z99.unheard-of", "eu-west-1b", "Linux/UNIX (Amazon VPC)", "0.07", "2025-12-31T20:00:00Z");

        assertThat(Stream.of(
                                offering("m5.xlarge", "eu-west-1a", Market.SPOT, false),
                                offering("m5.xlarge", "eu-west-1a", Market.SPOT, true),
                                offering("m5.xlarge", "eu-west-1b", Market.SPOT, false),
                                offering("z99.unheard-of", "eu-west-1b", Market.SPOT, false))
                        .map(quotes::priceOf))
                .containsExactly("0.081", "0.26", "none", "0.07");
    }

    @Test
    void aThrottledPageIsAskedForAgainButNotForEver() {
        List.of("a1.large", "c5.large", "r5.large").forEach(type -> list.product(type, "0.1"));
        FakeAwsError throttled = new FakeAwsError(400, "ThrottlingException", "Rate exceeded");
        list.before = action -> {
            if (list.calls.size() % 2 == 0) {
                throw throttled;
            }
        };
        assertThat(priced.fetchPrices(ON_DEMAND, "USD").prices()).hasSize(3);

        list.calls.clear();
        list.before = action -> {
            if (list.calls.size() > 1) {
                throw throttled;
            }
        };
        assertThat(failureOf(() -> priced.fetchPrices(ON_DEMAND, "USD")).kind()).isEqualTo(CloudFailure.Kind.THROTTLED);
        assertThat(list.calls).hasSize(5);
    }

    @Test
    void aMissingRightIsNamedAndThePolicyGrantsExactlyWhatIsSent() {
        list.before = action -> {
            throw FakeAwsError.denied();
        };

        assertThat(failureOf(() -> priced.fetchPrices(ON_DEMAND, "USD")).message())
                .contains("permission pricing:GetProducts");
        assertThat(failureOf(() -> priced.fetchPrices(SPOT, "USD")).message())
                .contains("permission ec2:DescribeSpotPriceHistory");
        assertThat(list.calls)
                .containsExactlyInAnyOrderElementsOf(new JsonMapper()
                        .readTree(Path.of("deploy", "aws", "prices.json"))
                        .at("/Statement/0/Action")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "eu-west-1, eu-central-1.amazonaws.com",
        "sa-east-1, us-east-1.amazonaws.com",
        "cn-north-1, cn-northwest-1.amazonaws.com.cn"
    })
    void thePublicHostIsOnlyForAnAccountWithoutAnEndpoint(String region, String host) {
        assertThat(addressOf(region, null, null)).isEqualTo("https://api.pricing." + host + "/");
        assertThat(addressOf(region, aws.url().toString(), null))
                .isEqualTo(aws.url().toString());
        assertThat(addressOf(region, aws.url().toString(), list.url())).isEqualTo(list.url());
    }

    /** Works the address out, and sends nothing. */
    private static String addressOf(String region, String endpoint, String priceEndpoint) {
        try (AwsClients clients = new AwsClients(
                new AwsAccount(region, "test", "test", null, null, null, endpoint, null),
                Networks.DIRECT,
                new CallRateLimiter(1))) {
            return clients.priceList(priceEndpoint).address().toString();
        }
    }

    @Test
    void anEmptyAnswerIsAFailure() {
        assertThat(failureOf(() -> priced.fetchPrices(SPOT, "USD")).message()).contains("no price");
    }

    @Test
    void aGroupOffersEachOfItsTypesInEachZoneAndMarket() {
        group.zones = List.of(FakeGroup.ZONE_A, FakeGroup.ZONE_B);
        group.launch.anyOf("m5.xlarge", "m6i.xlarge");
        group.launch.onDemandShare = 50;

        assertThat(slice(ref).definition().offerings())
                .hasSize(8)
                .doesNotHaveDuplicates()
                .contains(offering("m6i.xlarge", FakeGroup.ZONE_B, Market.SPOT, false));
    }

    private static Offering offering(String type, String zone, Market market, boolean windows) {
        return new Offering(REGION, zone, type, market, windows, Map.of());
    }
}
