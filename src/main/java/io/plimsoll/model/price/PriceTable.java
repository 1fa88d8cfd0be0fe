package io.plimsoll.model.price;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The last good prices of one feed.
 *
 * @param currency the ISO 4217 code that the cloud gave them in; empty while there are none
 */
public record PriceTable(String currency, Map<PriceKey, Rate> rates) {
    public static final PriceTable EMPTY = new PriceTable("", Map.of());

    /** How long a price is kept that later fetches no longer give. */
    private static final Duration KEPT_FOR = Duration.ofDays(30);

    /** Returns the table after a fetch has given these prices. */
    public PriceTable updatedWith(String theirCurrency, Map<PriceKey, BigDecimal> fetched, Instant now) {
        Map<PriceKey, Rate> merged = new HashMap<>(currency.equals(theirCurrency) ? rates : Map.of());
        merged.values().removeIf(rate -> rate.fetchedAt().plus(KEPT_FOR).isBefore(now));
        fetched.forEach((key, price) -> merged.compute(
                key, (same, known) -> known == null ? Rate.first(price, now) : known.followedBy(price, now)));
        return new PriceTable(theirCurrency, Collections.unmodifiableMap(merged));
    }

    /** Returns the rate of an item for the offering: its zone's, or else the region's. */
    public Optional<Rate> rateOf(String item, Offering offering) {
        return Optional.ofNullable(
                        rates.get(new PriceKey(offering.zone(), item, offering.market(), offering.windows())))
                .or(() ->
                        Optional.ofNullable(rates.get(new PriceKey("", item, offering.market(), offering.windows()))));
    }
}
