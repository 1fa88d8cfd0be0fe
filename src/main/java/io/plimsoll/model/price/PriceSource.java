package io.plimsoll.model.price;

/** Where a price came from. Of those that a node has, the first in this order applies. */
public enum PriceSource {
    /** The node is one of its group's prepaid ones, and adds nothing to the bill. */
    PREPAID,
    /** The group's own hourly price. */
    USER,
    /** The cloud account's list of prices by machine type. */
    PRICE_LIST,
    /** The cloud's published price, less the account's discount. */
    CLOUD,
    /** A guess from the node's CPU, memory and GPUs. */
    ESTIMATE
}
