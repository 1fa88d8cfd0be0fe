package io.plimsoll.cloud.price;

import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceFeed;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says where in a cloud's published prices an offering is found. It makes no call: {@link Cloud#fetchPrices} does. */
public interface PriceCatalog {
    /** The name of a feed that has every price of its region. */
    String WHOLE_REGION = "all";

    /** A region's name comes from a node's label, and goes into a request. */
    Pattern REGION = Pattern.compile("[a-z][a-z0-9-]{1,39}");

    /** Returns the cloud's name, as the scheme of its nodes' provider ids has it. */
    String provider();

    /** Returns who answers its requests, as {@code Origins} names it. Prices from another origin are not used. */
    String origin();

    /** Returns the feed that has the offering's price, or empty if the cloud publishes none. */
    Optional<PriceFeed> feedOf(Offering offering);

    /** Returns how many of each of the feed's items the offering is charged as. */
    default Map<String, BigDecimal> itemsOf(Offering offering) {
        return Map.of(offering.machineType().toLowerCase(Locale.ROOT), BigDecimal.ONE);
    }

    default Duration refreshInterval(PriceFeed feed) {
        return Duration.ofHours(12);
    }
}
