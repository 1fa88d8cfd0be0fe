package io.plimsoll.model.policy;

import io.plimsoll.model.node.Resources;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The count, resources and cost of some nodes, as limits and budgets count them.
 *
 * @param hourlyCost the cost of the nodes that have a price on which a limit may rely
 */
public record Usage(int nodes, Resources resources, BigDecimal hourlyCost) {

    public static final Usage NONE = new Usage(0, Resources.NONE, BigDecimal.ZERO);

    public static Usage ofNodes(int count, Resources each) {
        Map<String, Long> amounts = new HashMap<>(each.amounts());
        amounts.replaceAll((name, amount) -> amount * count);
        return new Usage(count, new Resources(amounts), BigDecimal.ZERO);
    }

    public static Usage ofCost(int count, @Nullable BigDecimal each) {
        return each == null ? NONE : new Usage(0, Resources.NONE, each.multiply(BigDecimal.valueOf(count)));
    }

    public Usage plus(Usage other) {
        return new Usage(nodes + other.nodes, resources.plus(other.resources), hourlyCost.add(other.hourlyCost));
    }
}
