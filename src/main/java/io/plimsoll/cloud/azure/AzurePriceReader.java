package io.plimsoll.cloud.azure;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.price.PricePages;
import io.plimsoll.cloud.transport.CloudHttpClient;
import io.plimsoll.cloud.transport.ErrorText;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.PriceKey;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import tools.jackson.databind.JsonNode;

/** Reads a region's prices for virtual machines from the Retail Prices API, which takes no credential. */
record AzurePriceReader(String root, CloudHttpClient http, Clock clock) {
    /** These rows name a VM size too, but are for another product or for Batch. */
    private static final Pattern OTHER_PRODUCT = Pattern.compile("(?i)cloud ?services|dedicated ?host|low priority");

    private static final Pattern WINDOWS = Pattern.compile("(?i)\\bwin(dows)?\\b");

    FetchedPrices fetch(String region, String currency) {
        FetchedPrices.Builder prices = new FetchedPrices.Builder();
        String first = root + "/api/retail/prices?api-version=2023-01-01-preview&currencyCode="
                + encode("'" + currency + "'") + "&$filter="
                + encode("serviceName eq 'Virtual Machines' and priceType eq 'Consumption' and armRegionName eq '"
                        + region + "'");
        new PricePages(clock).readAll(link -> {
            JsonNode page = get(link.isEmpty() ? URI.create(first) : nextPage(link));
            page.path("Items").forEach(row -> add(row, region, prices));
            return page.path("NextPageLink").asString("");
        });
        return prices.build();
    }

    private JsonNode get(URI url) {
        CloudHttpClient.Reply reply =
                http.send(ClassicRequestBuilder.get(url).setHeader("Accept", "application/json"), false);
        int status = reply.status();
        if (status == 429 || status >= 500) {
            throw CloudException.tryAgain("The Retail Prices API at %s answered HTTP %d.".formatted(root, status));
        }
        JsonNode page = reply.json();
        if (!reply.ok() || !page.path("Items").isArray()) {
            throw CloudException.refused("%s does not answer as the Retail Prices API does (HTTP %d). %s"
                    .formatted(
                            root,
                            status,
                            ErrorText.sanitize(page.at("/Error/Message").asString("")))
                    .strip());
        }
        return page;
    }

    /** Refuses a link to any other host than the one that was asked. A link may repeat the filter with its spaces. */
    private URI nextPage(String link) {
        try {
            URI url = new URI(link.replace(" ", "%20"));
            if (url.getUserInfo() == null
                    && ArmClient.origin(url).equalsIgnoreCase(ArmClient.origin(URI.create(root)))) {
                return url;
            }
        } catch (URISyntaxException notAnAddress) {
            throw CloudException.refused("The link to the next page of prices is not an address.");
        }
        throw CloudException.refused("The link to the next page of prices points away from " + root + ".");
    }

    /** Adds a row if it is the hourly price of a VM, and in force. Where a price has changed, the later row counts. */
    private void add(JsonNode row, String region, FetchedPrices.Builder prices) {
        String product = row.path("productName").asString("");
        String sku = row.path("skuName").asString("");
        Instant now = clock.instant();
        Instant from = time(row.path("effectiveStartDate")).orElse(Instant.EPOCH);
        if (row.path("type").asString("Consumption").equals("Consumption")
                && row.path("unitOfMeasure").asString("1 Hour").equals("1 Hour")
                && row.path("armRegionName").asString(region).equalsIgnoreCase(region)
                && !OTHER_PRODUCT
                        .matcher(String.join(
                                " ", product, sku, row.path("meterName").asString("")))
                        .find()
                && !from.isAfter(now)
                && time(row.path("effectiveEndDate")).filter(now::isAfter).isEmpty()) {
            prices.add(
                    new PriceKey(
                            "",
                            row.path("armSkuName").asString("").toLowerCase(Locale.ROOT),
                            sku.endsWith(" Spot") ? Market.SPOT : Market.ON_DEMAND,
                            WINDOWS.matcher(product).find()),
                    FetchedPrices.Builder.amount(row.path("retailPrice").asString("")),
                    row.path("currencyCode").asString(""),
                    from.getEpochSecond());
        }
    }

    private static Optional<Instant> time(JsonNode field) {
        try {
            return Optional.of(Instant.parse(field.asString("")));
        } catch (DateTimeParseException absent) {
            return Optional.empty();
        }
    }

    private static String encode(String value) {
        return URLEncoder.encode(value, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
