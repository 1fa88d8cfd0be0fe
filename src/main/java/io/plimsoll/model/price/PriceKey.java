package io.plimsoll.model.price;

/**
 * Names one price of a feed.
 *
 * @param zone empty if the price holds in all of the region
 * @param item a machine type in lower case, or something that is charged by the unit, such as a GPU or a custom type's core
 */
public record PriceKey(String zone, String item, Market market, boolean windows) {}
