package io.plimsoll.cloud.azure;

import io.plimsoll.cloud.price.PriceCatalog;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceFeed;
import java.util.Locale;
import java.util.Optional;

/** Finds an offering among Azure's retail prices, which are by region and not by zone. */
record AzurePriceCatalog(String origin) implements PriceCatalog {
    @Override
    public String provider() {
        return "azure";
    }

    @Override
    public Optional<PriceFeed> feedOf(Offering offering) {
        return Optional.of(offering.region().toLowerCase(Locale.ROOT))
                .filter(REGION.asMatchPredicate())
                .map(region -> new PriceFeed(region, WHOLE_REGION));
    }
}
