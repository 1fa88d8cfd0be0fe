package io.plimsoll.cloud.gcp;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Fakes the Cloud Billing catalogue of Compute Engine, three SKUs to a page. */
final class FakeBilling {
    private static final int PAGE = 3;

    private final List<ObjectNode> skus = new ArrayList<>();

    /** Adds a SKU of the fake's region, with a rate for each tier. */
    ObjectNode sku(String description, String unit, String... rates) {
        ObjectNode sku = JsonMapper.shared().createObjectNode().put("description", description);
        sku.putObject("category")
                .put("serviceDisplayName", "Compute Engine")
                .put(
                        "usageType",
                        description.contains("Preemptible")
                                ? "Preemptible"
                                : description.startsWith("Commitment") ? "Commit1Yr" : "OnDemand");
        sku.putArray("serviceRegions").add(FakeGke.REGION);
        ArrayNode tiers = sku.putArray("pricingInfo")
                .addObject()
                .putObject("pricingExpression")
                .put("usageUnit", unit)
                .putArray("tieredRates");
        for (String text : rates) {
            BigDecimal rate = new BigDecimal(text);
            tiers.addObject()
                    .put("startUsageAmount", tiers.size() - 1)
                    .putObject("unitPrice")
                    .put("currencyCode", "USD")
                    .put("units", rate.toBigInteger().toString())
                    .put(
                            "nanos",
                            rate.remainder(BigDecimal.ONE).movePointRight(9).intValue());
        }
        skus.add(sku);
        return sku;
    }

    /** Adds a family's two SKUs, whose descriptions begin alike. */
    void family(String name, String core, String gib) {
        sku(name + " Core running in EMEA", "h", core);
        sku(name + " Ram running in EMEA", "GiBy.h", gib);
    }

    FakeGoogle.Reply serve(FakeGoogle.Request request) {
        if (!request.path().equals("/v1/services/6F81-5844-456A/skus")) {
            return FakeGoogle.Reply.notFound(request);
        }
        int from = Integer.parseInt(request.query().getOrDefault("pageToken", "0"));
        return FakeGoogle.Reply.of(Map.of(
                "skus",
                skus.stream().skip(from).limit(PAGE).toList(),
                "nextPageToken",
                from + PAGE < skus.size() ? Integer.toString(from + PAGE) : ""));
    }
}
