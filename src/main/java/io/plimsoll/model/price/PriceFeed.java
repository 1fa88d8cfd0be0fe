package io.plimsoll.model.price;

/**
 * The prices that one fetch from a cloud gives: all of a region's, or those of one market there.
 *
 * @param name tells the region's feeds apart, such as {@code spot}
 */
public record PriceFeed(String region, String name) {}
