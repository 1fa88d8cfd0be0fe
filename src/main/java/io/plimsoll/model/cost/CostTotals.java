package io.plimsoll.model.cost;

/**
 * The sums over all of a cluster's machines.
 *
 * @param idle the part of {@code cost} that no pod requested
 * @param estimated the part of {@code cost} that is at estimated prices
 * @param blocked the part of {@code cost} that is of nodes whose removal was blocked
 * @param unpricedNodeHours the part of {@code nodeHours} that {@code cost} leaves out, because no price is known
 * @param prepaidNodeHours the part that it leaves out because it was paid for in advance
 */
public record CostTotals(
        double cost,
        double idle,
        double estimated,
        double blocked,
        double nodeHours,
        double unpricedNodeHours,
        double prepaidNodeHours) {

    public static final CostTotals ZERO = new CostTotals(0, 0, 0, 0, 0, 0, 0);

    public CostTotals plus(CostTotals other) {
        return new CostTotals(
                cost + other.cost,
                idle + other.idle,
                estimated + other.estimated,
                blocked + other.blocked,
                nodeHours + other.nodeHours,
                unpricedNodeHours + other.unpricedNodeHours,
                prepaidNodeHours + other.prepaidNodeHours);
    }

    CostTotals times(double factor) {
        return new CostTotals(
                cost * factor,
                idle * factor,
                estimated * factor,
                blocked * factor,
                nodeHours * factor,
                unpricedNodeHours * factor,
                prepaidNodeHours * factor);
    }
}
