package io.plimsoll.cloud.account;

import io.plimsoll.cloud.AccountSettings;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.price.PriceCatalog;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.PriceFeed;
import java.util.Currency;
import java.util.Optional;
import java.util.UUID;

/**
 * Holds what is needed to open a cloud account, its secrets included.
 *
 * @param generation rises with every change
 */
public record AccountConfig(
        UUID id,
        String name,
        long generation,
        AccountSettings settings,
        CloudNetwork network,
        int callsPerSecond,
        PriceSettings prices) {

    /** Returns the cloud's published prices, unless it has none or the account fetches none. */
    public Optional<PriceCatalog> priceCatalog() {
        return prices.fetch() ? settings.priceCatalog(prices.endpoint(), network) : Optional.empty();
    }

    /** Names the account's copy of a feed of its catalogue. */
    public FeedId feedId(PriceCatalog catalog, PriceFeed feed, Currency installation) {
        return new FeedId(
                id, catalog.provider(), (prices.currencyToAsk(installation) + " " + catalog.origin()).strip(), feed);
    }

    public AccountConfig withPrices(PriceSettings others) {
        return new AccountConfig(id, name, generation, settings, network, callsPerSecond, others);
    }

    @Override
    public String toString() {
        return "CloudAccount[" + name + "]";
    }
}
