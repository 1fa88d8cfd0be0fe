package io.plimsoll.testing.simulation;

import io.plimsoll.cloud.price.PriceSettings;
import java.math.BigDecimal;
import java.util.Map;

/** Makes an account's price settings that differ from the default in one way. */
public final class PriceSettingsFixture {
    public static final PriceSettings NO_FETCHES =
            new PriceSettings(false, null, BigDecimal.ZERO, BigDecimal.ZERO, null, Map.of(), false);

    private PriceSettingsFixture() {}

    public static PriceSettings discount(double share) {
        return new PriceSettings(true, null, BigDecimal.valueOf(share), BigDecimal.ZERO, null, Map.of(), false);
    }

    public static PriceSettings exchangeRate(double rate) {
        return new PriceSettings(
                true, null, BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.valueOf(rate), Map.of(), false);
    }

    public static PriceSettings listing(String type, double price) {
        return new PriceSettings(
                true, null, BigDecimal.ZERO, BigDecimal.ZERO, null, Map.of(type, BigDecimal.valueOf(price)), false);
    }

    public static PriceSettings askingAt(String endpoint) {
        return new PriceSettings(true, endpoint, BigDecimal.ZERO, BigDecimal.ZERO, null, Map.of(), false);
    }
}
