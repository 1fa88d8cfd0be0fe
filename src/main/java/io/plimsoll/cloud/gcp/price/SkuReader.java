package io.plimsoll.cloud.gcp.price;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.gcp.client.GoogleChannel;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.price.PricePages;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceKey;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads one region's rates from the Cloud Billing catalogue. That has no filter and tens of thousands of SKUs, so each
 * is parsed and dropped in turn.
 */
record SkuReader(GoogleChannel billing) {
    private static final String COMPUTE_ENGINE_SKUS = "/v1/services/6F81-5844-456A/skus";
    private static final Map<String, Market> MARKETS = Map.of("OnDemand", Market.ON_DEMAND, "Preemptible", Market.SPOT);

    /** A local SSD has 375 GiB, and is priced by the GiB and the month of 730 hours. */
    private static final BigDecimal SSD_MONTHS_IN_AN_HOUR =
            BigDecimal.valueOf(375).divide(BigDecimal.valueOf(730), MathContext.DECIMAL64);

    private static final ObjectReader ONE_SKU =
            JsonMapper.shared().reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** Returns the hourly price of a core, a GiB of memory, a GPU or a local SSD, by {@link SkuItems} name. */
    FetchedPrices read(String region, String currency, PricePages pages) {
        FetchedPrices.Builder rates = new FetchedPrices.Builder();
        pages.readAll(token -> {
            Map<String, String> query = new TreeMap<>(Map.of("currencyCode", currency, "pageSize", "5000"));
            if (!token.isEmpty()) {
                query.put("pageToken", token);
            }
            return forEachSku(billing.get(COMPUTE_ENGINE_SKUS, query), sku -> add(sku, region, rates));
        });
        return rates.build();
    }

    /** Returns the token of the next page. */
    private static String forEachSku(String page, Consumer<JsonNode> action) {
        String next = "";
        try (JsonParser json = ONE_SKU.createParser(page)) {
            json.nextToken();
            for (String field = json.nextName(); field != null; field = json.nextName()) {
                JsonToken value = json.nextToken();
                if (field.equals("skus") && value == JsonToken.START_ARRAY) {
                    while (json.nextToken() != JsonToken.END_ARRAY) {
                        action.accept(ONE_SKU.readTree(json));
                    }
                } else if (field.equals("nextPageToken") && value == JsonToken.VALUE_STRING) {
                    next = json.getString();
                } else {
                    json.skipChildren();
                }
            }
        } catch (JacksonException quotesTheReply) {
            throw CloudException.tryAgain("A page of the Cloud Billing catalogue could not be read.");
        }
        return next;
    }

    /** A SKU for few regions comes before one for many, such as all of the Americas. */
    private static void add(JsonNode sku, String region, FetchedPrices.Builder rates) {
        Market market = MARKETS.get(sku.at("/category/usageType").asString(""));
        JsonNode regions = sku.path("serviceRegions");
        if (market == null || regions.valueStream().noneMatch(each -> region.equals(each.asString("")))) {
            return;
        }
        JsonNode timeline = sku.path("pricingInfo");
        JsonNode current = timeline.path(timeline.size() - 1).path("pricingExpression");
        SkuItems.of(sku.path("description").asString("")).ifPresent(item -> {
            BigDecimal units = unitsInAnHour(item, current.path("usageUnit").asString(""));
            // A first tier may be free, and then the dearest is the one that a node pays.
            for (JsonNode tier : current.path("tieredRates")) {
                JsonNode price = tier.path("unitPrice");
                BigDecimal amount = FetchedPrices.Builder.amount(
                                price.path("units").asString("0"))
                        .add(FetchedPrices.Builder.amount(price.path("nanos").asString("0"))
                                .movePointLeft(9));
                rates.add(
                        new PriceKey("", item, market, false),
                        amount.multiply(units),
                        price.path("currencyCode").asString(""),
                        -regions.size());
            }
        });
    }

    /** Returns how many of the SKU's units one item uses in an hour, or zero if that unit makes no sense for it. */
    private static BigDecimal unitsInAnHour(String item, String unit) {
        if (item.endsWith(Offering.LOCAL_SSD)) {
            return unit.matches("Gi?By\\.mo")
                    ? SSD_MONTHS_IN_AN_HOUR
                    : BigDecimal.valueOf(unit.matches("Gi?By\\.h") ? 375 : 0);
        }
        return unit.matches(item.endsWith(SkuItems.RAM) ? "Gi?By\\.h" : "h") ? BigDecimal.ONE : BigDecimal.ZERO;
    }
}
