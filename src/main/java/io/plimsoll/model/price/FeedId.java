package io.plimsoll.model.price;

import java.util.UUID;

/**
 * Names one account's copy of a feed. Accounts share none: their zones' names differ, and each may have its own endpoint.
 *
 * @param source who is asked, and for which currency. Prices from an earlier source are not used
 */
public record FeedId(UUID account, String provider, String source, PriceFeed feed) {}
