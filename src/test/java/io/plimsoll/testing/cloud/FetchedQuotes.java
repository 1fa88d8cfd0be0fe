package io.plimsoll.testing.cloud;

import io.plimsoll.cloud.AccountSettings;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.price.AccountQuoter;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.model.price.FeedState;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceTable;
import java.time.Instant;
import java.util.Currency;
import java.util.UUID;

/** Prices offerings as the engine does, by fetching from a provider's cloud. */
public record FetchedQuotes(Cloud cloud, AccountSettings settings, String currency) {
    /** Returns the price as plain text, or {@code "none"}. */
    public String priceOf(Offering offering) {
        AccountConfig account =
                new AccountConfig(new UUID(0, 1), "main", 1, settings, Networks.DIRECT, 1, PriceSettings.DEFAULT);
        return new AccountQuoter(account, Currency.getInstance(currency), feed -> {
                    FetchedPrices fetched = cloud.fetchPrices(feed.feed(), currency);
                    return new FeedState(
                            FeedStatus.NEVER_TRIED,
                            PriceTable.EMPTY.updatedWith(fetched.currency(), fetched.prices(), Instant.EPOCH));
                })
                .quote(offering)
                .map(quote -> quote.price().hourly().toPlainString())
                .orElse("none");
    }
}
