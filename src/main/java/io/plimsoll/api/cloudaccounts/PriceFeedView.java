package io.plimsoll.api.cloudaccounts;

import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.model.price.PriceFeed;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Schema(name = "PriceFeed", description = "One list of prices that the account fetches from its cloud.")
record PriceFeedView(
        @Schema(description = "The region that its prices are for.")
        String region,

        @Schema(description = "Which of the region's prices: `all`, `on-demand`, `on-demand-windows` or `spot`.")
        String name,

        @Schema(description = "When a fetch last succeeded. Absent if none has.") @Nullable
        Instant fetchedAt,

        @Schema(description = "How many prices are kept.") int prices,

        @Schema(description = "The ISO 4217 code of the currency that the cloud gave them in.") @Nullable
        String currency,

        @Schema(
                description =
                        "Why the last fetch failed, or why its prices are not used. Earlier prices stay in use after a failure.")
        @Nullable
        String problem,

        @Schema(description = "How many fetches in a row have failed.")
        int failures,

        @Schema(description = "When it is fetched next, if a cluster still needs it.")
        Instant nextFetchAt) {
    /** A feed that no replica has fetched for so long after it was due is no longer needed, and is not shown. */
    private static final Duration UNUSED_AFTER = Duration.ofDays(1);

    /** Returns the feeds that come from the account's present source. */
    static List<PriceFeedView> of(
            AccountConfig account, Map<FeedId, FeedStatus> stored, Currency currency, Instant now) {
        return account.priceCatalog().stream()
                .flatMap(catalog -> stored.entrySet().stream()
                        .filter(each -> each.getKey()
                                .equals(account.feedId(catalog, each.getKey().feed(), currency))))
                .filter(each -> each.getValue().nextFetchAt().plus(UNUSED_AFTER).isAfter(now))
                .map(each -> of(
                        each.getKey().feed(),
                        each.getValue(),
                        account.prices().currencyProblem(each.getValue().currency(), currency)))
                .toList();
    }

    private static PriceFeedView of(PriceFeed feed, FeedStatus status, Optional<String> currencyProblem) {
        return new PriceFeedView(
                feed.region(),
                feed.name(),
                status.fetchedAt(),
                status.prices(),
                status.currency().isEmpty() ? null : status.currency(),
                Optional.ofNullable(status.failure()).or(() -> currencyProblem).orElse(null),
                status.failures(),
                status.nextFetchAt());
    }
}
