package io.plimsoll.model.cost;

/**
 * What one node has cost while its removal was blocked.
 *
 * @param estimated the part of {@code cost} that is at an estimated price
 */
public record BlockedCost(double cost, double estimated, double hours) {

    public static final BlockedCost ZERO = new BlockedCost(0, 0, 0);

    public BlockedCost plus(BlockedCost other) {
        return new BlockedCost(cost + other.cost, estimated + other.estimated, hours + other.hours);
    }

    BlockedCost times(double factor) {
        return new BlockedCost(cost * factor, estimated * factor, hours * factor);
    }
}
