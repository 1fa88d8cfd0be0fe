package io.plimsoll.cloud.aws.settings;

import io.plimsoll.cloud.price.PriceCatalog;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceFeed;
import java.time.Duration;
import java.util.Optional;

/** Finds an offering among AWS's prices: on demand by region and operating system, and spot by zone. */
public record AwsPriceCatalog(String region, String origin) implements PriceCatalog {
    public static final String ON_DEMAND = "on-demand";
    public static final String ON_DEMAND_WINDOWS = "on-demand-windows";
    public static final String SPOT = "spot";

    @Override
    public String provider() {
        return "aws";
    }

    @Override
    public Optional<PriceFeed> feedOf(Offering offering) {
        String onDemand = offering.windows() ? ON_DEMAND_WINDOWS : ON_DEMAND;
        return offering.region().isEmpty() || offering.region().equals(region)
                ? Optional.of(new PriceFeed(region, offering.market() == Market.SPOT ? SPOT : onDemand))
                : Optional.empty();
    }

    @Override
    public Duration refreshInterval(PriceFeed feed) {
        return feed.name().equals(SPOT) ? Duration.ofHours(1) : PriceCatalog.super.refreshInterval(feed);
    }
}
