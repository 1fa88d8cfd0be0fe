package io.plimsoll.whatif.recommendations;

import io.plimsoll.planning.template.Price;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;

/**
 * The cost of the nodes that a recommendation would remove.
 *
 * @param estimated whether the price of one of them is an estimate
 */
public record Savings(BigDecimal hourly, BigDecimal monthly, String currency, boolean estimated) {
    /** A twelfth of a year, as the clouds count a month. */
    private static final BigDecimal HOURS_A_MONTH = BigDecimal.valueOf(730);

    static Savings of(Price price, Currency currency) {
        BigDecimal monthly = price.hourly()
                .multiply(HOURS_A_MONTH)
                .setScale(Math.max(0, currency.getDefaultFractionDigits()), RoundingMode.HALF_UP);
        return new Savings(price.hourly(), monthly, currency.getCurrencyCode(), price.estimated());
    }

    String inWords() {
        return (monthly.signum() < 0 ? "and costs %s %s %s more a month" : "%s %s %s a month")
                .formatted(
                        estimated ? "an estimated" : "about",
                        monthly.abs().setScale(0, RoundingMode.HALF_UP).toPlainString(),
                        currency);
    }
}
