package io.plimsoll.model.price;

/** A feed's last good prices, and how its fetches have gone. */
public record FeedState(FeedStatus status, PriceTable table) {}
