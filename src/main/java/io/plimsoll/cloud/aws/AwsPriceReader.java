package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.client.PriceListApi;
import io.plimsoll.cloud.aws.settings.AwsPriceCatalog;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.price.PricePages;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.model.price.PriceKey;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.DescribeSpotPriceHistoryResponse;
import software.amazon.awssdk.services.ec2.model.SpotPrice;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads a region's on-demand prices from the Price List API, and its spot prices from EC2.
 *
 * @param priceEndpoint where the Price List API is, if the account says
 */
record AwsPriceReader(AwsClients aws, @Nullable String priceEndpoint, Clock clock) {
    private static final List<String> SPOT_PRODUCTS =
            List.of("Linux/UNIX", "Linux/UNIX (Amazon VPC)", "Windows", "Windows (Amazon VPC)");

    FetchedPrices fetch(PriceFeed feed) {
        FetchedPrices.Builder prices = new FetchedPrices.Builder();
        if (feed.name().equals(AwsPriceCatalog.SPOT)) {
            readSpot(prices);
        } else {
            readOnDemand(feed.name().equals(AwsPriceCatalog.ON_DEMAND_WINDOWS), prices);
        }
        return prices.build();
    }

    /** With the present as its start, the history has the price that is in force for each type and zone. */
    private void readSpot(FetchedPrices.Builder prices) {
        Instant now = clock.instant();
        String currency = aws.region().startsWith("cn-") ? "CNY" : "USD";
        new PricePages(clock).readAll(token -> {
            DescribeSpotPriceHistoryResponse page = aws.ec2()
                    .describeSpotPriceHistory(request -> request.startTime(now)
                            .productDescriptions(SPOT_PRODUCTS)
                            .nextToken(token.isEmpty() ? null : token));
            for (SpotPrice row : page.spotPriceHistory()) {
                String product = Objects.toString(row.productDescriptionAsString(), "");
                if (SPOT_PRODUCTS.contains(product) && row.availabilityZone() != null) {
                    prices.add(
                            new PriceKey(
                                    row.availabilityZone(),
                                    Objects.toString(row.instanceTypeAsString(), "")
                                            .toLowerCase(Locale.ROOT),
                                    Market.SPOT,
                                    product.startsWith("Windows")),
                            FetchedPrices.Builder.amount(row.spotPrice()),
                            currency,
                            row.timestamp() == null ? 0 : row.timestamp().toEpochMilli());
                }
            }
            return Objects.toString(page.nextToken(), "");
        });
    }

    /** Bare metal is a family of products of its own. Some of its types are listed only with dedicated tenancy. */
    private void readOnDemand(boolean windows, FetchedPrices.Builder prices) {
        PricePages pages = new PricePages(clock);
        PriceListApi api = aws.priceList(priceEndpoint);
        for (Map<String, String> wanted : List.of(
                attributes(windows, "Compute Instance", "Shared"),
                attributes(windows, "Compute Instance (bare metal)", "Dedicated"))) {
            pages.readAll(token -> {
                JsonNode page = api.ec2Products(wanted, token);
                page.path("PriceList")
                        .forEach(product -> addProduct(parse(product.asString("")), wanted, windows, prices));
                return page.path("NextToken").asString("");
            });
        }
    }

    /** Leaves out the rows for licences that are brought along, for software, for reservations and for capacity blocks. */
    private Map<String, String> attributes(boolean windows, String family, String tenancy) {
        Map<String, String> wanted = new TreeMap<>(Map.of(
                "regionCode",
                aws.region(),
                "operatingSystem",
                windows ? "Windows" : "Linux",
                "preInstalledSw",
                "NA",
                "capacitystatus",
                "Used",
                "marketoption",
                "OnDemand",
                "productFamily",
                family,
                "tenancy",
                tenancy));
        if (windows) {
            wanted.put("licenseModel", "No License required");
        }
        return wanted;
    }

    private static void addProduct(
            JsonNode product, Map<String, String> wanted, boolean windows, FetchedPrices.Builder prices) {
        JsonNode attributes = product.at("/product/attributes");
        if (!wanted.entrySet().stream()
                .allMatch(each ->
                        attributes.path(each.getKey()).asString(each.getValue()).equalsIgnoreCase(each.getValue()))) {
            return;
        }
        PriceKey key = new PriceKey(
                "", attributes.path("instanceType").asString("").toLowerCase(Locale.ROOT), Market.ON_DEMAND, windows);
        for (JsonNode term : product.at("/terms/OnDemand")) {
            for (JsonNode dimension : term.path("priceDimensions")) {
                if (dimension.path("unit").asString("Hrs").matches("(?i)Hrs|Hours?")) {
                    dimension
                            .path("pricePerUnit")
                            .properties()
                            .forEach(price -> prices.add(
                                    key,
                                    FetchedPrices.Builder.amount(
                                            price.getValue().asString("")),
                                    price.getKey(),
                                    0));
                }
            }
        }
    }

    /** Each product is a JSON document in a string. One that cannot be read costs only its own price. */
    private static JsonNode parse(String product) {
        try {
            return JsonMapper.shared().readTree(product);
        } catch (JacksonException notJson) {
            return JsonMapper.shared().missingNode();
        }
    }
}
