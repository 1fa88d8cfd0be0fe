package io.plimsoll.model.price;

import java.util.List;
import java.util.UUID;

/**
 * What one cloud account knows of the prices of a cluster's slices and nodes.
 *
 * @param setByTeam whether someone who may not change the fleet's budgets has adjusted the prices, or chosen their source
 * @param groups the ids of the cluster's groups that are in the account
 * @param teamPricedGroups those of them whose own hourly price such a person, or a discovery rule, has set
 */
public record AccountPrices(
        String account,
        boolean setByTeam,
        List<UUID> groups,
        List<UUID> teamPricedGroups,
        List<Quote> quotes,
        List<PriceProblem> problems) {
    /**
     * Why the cloud's price of an offering is missing, or is no longer kept current.
     *
     * @param pending whether the first attempt to fetch it has not ended yet
     */
    public record PriceProblem(Offering offering, String message, boolean pending) {}
}
