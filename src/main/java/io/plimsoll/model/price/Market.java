package io.plimsoll.model.price;

/** How a machine is bought. */
public enum Market {
    ON_DEMAND,
    SPOT
}
