package io.plimsoll.cloud.price;

import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says how an account's machines are priced.
 *
 * @param endpoint null for the account's own endpoint, or else the cloud's
 * @param discount the share that is taken off the cloud's on-demand prices, from 0 to below 1
 * @param exchangeRate what a unit of the cloud's currency is in the installation's; null to convert nothing
 * @param machineTypes on-demand prices by machine type in lower case, which come before the cloud's
 * @param setByTeam whether someone who may not change the fleet's budgets has adjusted the prices, or chosen their source
 */
public record PriceSettings(
        boolean fetch,
        @Nullable String endpoint,
        BigDecimal discount,
        BigDecimal spotDiscount,
        @Nullable BigDecimal exchangeRate,
        Map<String, BigDecimal> machineTypes,
        boolean setByTeam) {
    public static final PriceSettings DEFAULT =
            new PriceSettings(true, null, BigDecimal.ZERO, BigDecimal.ZERO, null, Map.of(), false);

    /** Returns the list's price. It has none for spot machines, or for those that are charged for more than their type. */
    public Optional<BigDecimal> listPriceOf(Offering offering) {
        return offering.market() == Market.ON_DEMAND && offering.addOns().isEmpty()
                ? Optional.ofNullable(machineTypes.get(offering.machineType().toLowerCase(Locale.ROOT)))
                : Optional.empty();
    }

    /** Returns the currency in which the cloud is asked: the installation's, unless a rate converts from dollars. */
    public String currencyToAsk(Currency installation) {
        return exchangeRate == null ? installation.getCurrencyCode() : "USD";
    }

    /** Returns what turns the cloud's price into the account's, or empty if it is in a currency that has no rate. */
    public Optional<BigDecimal> factor(Market market, String cloudCurrency, Currency installation) {
        BigDecimal share = BigDecimal.ONE.subtract(market == Market.SPOT ? spotDiscount : discount);
        return cloudCurrency.equals(installation.getCurrencyCode())
                ? Optional.of(share)
                : Optional.ofNullable(exchangeRate).map(share::multiply);
    }

    /** Returns why prices that the cloud gave in this currency are not used, if they are not. */
    public Optional<String> currencyProblem(String cloudCurrency, Currency installation) {
        return cloudCurrency.isEmpty()
                        || factor(Market.ON_DEMAND, cloudCurrency, installation).isPresent()
                ? Optional.empty()
                : Optional.of(
                        "The cloud gives its prices in %s, and Plimsoll counts in %s. Set the account's prices.exchangeRate."
                                .formatted(cloudCurrency, installation));
    }

    public PriceSettings withSetByTeam(boolean byTeam) {
        return new PriceSettings(fetch, endpoint, discount, spotDiscount, exchangeRate, machineTypes, byTeam);
    }
}
