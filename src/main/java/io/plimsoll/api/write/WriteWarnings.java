package io.plimsoll.api.write;

import io.plimsoll.access.Caller;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.policy.Budget;
import io.plimsoll.model.policy.Usage;
import io.plimsoll.registry.cluster.SavedCluster;
import io.plimsoll.registry.fleetrule.BudgetRegistry;
import io.plimsoll.registry.nodegroup.NodeGroupRegistry;
import io.plimsoll.registry.nodegroup.RegisteredGroup;
import io.plimsoll.registry.nodegroup.SavedGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Works out {@code status.warnings} for the answer to a write. A dry run gets the same ones as the write would. */
@Component
public final class WriteWarnings {

    public static final String DESCRIPTION = "Where the write will not have the effect that it seems to have."
            + " Only in the answer to a write or its dry run.";

    private static final int MAX_NAMED = 100;

    private final NodeGroupRegistry groups;
    private final BudgetRegistry budgets;
    private final CloudBoundsWarnings cloudBounds;
    private final StoredPrices prices;

    WriteWarnings(
            NodeGroupRegistry groups, BudgetRegistry budgets, CloudBoundsWarnings cloudBounds, StoredPrices prices) {
        this.prices = prices;
        this.cloudBounds = cloudBounds;
        this.groups = groups;
        this.budgets = budgets;
    }

    public List<String> of(SavedGroup saved) {
        RegisteredGroup group = saved.resource();
        List<String> warnings = new ArrayList<>(cloudBounds.crossedBy(saved));
        warnings.addAll(missingPrices(group.cluster(), List.of(group)));
        return warnings;
    }

    public List<String> of(SavedCluster saved) {
        ClusterSettings cluster = saved.resource().settings();
        if (saved.created()) {
            return List.of();
        }
        List<RegisteredGroup> clusterGroups = groups.of(cluster.id());
        List<String> warnings = new ArrayList<>(missingPrices(cluster, clusterGroups));
        warnings.addAll(DiscoveryRuleWarnings.of(saved.resource().spec(), clusterGroups));
        return warnings;
    }

    /** Returns the warnings for a budget whose clusters now use {@code used}. */
    public List<String> ofBudget(Budget budget, List<String> clusterNames, Usage used, Caller caller) {
        List<String> warnings = new ArrayList<>(ofSelector(clusterNames));
        if (budget.limits().maxHourlyCost() != null) {
            List<String> unpriced = prices
                    .unpriced(groups.list(caller, budget.clusters(), "", "", Integer.MAX_VALUE), /* forBudget= */ true)
                    .stream()
                    .map(RegisteredGroup::qualifiedName)
                    .toList();
            underCap("the maxHourlyCost of budget " + budget.name(), unpriced).ifPresent(warnings::add);
        }
        if (budget.limits().exceededBy(used, used)) {
            warnings.add("Its clusters are over it already. That stops their growth, and removes nothing.");
        }
        return warnings;
    }

    /** Warns of a budget or hold that applies to no cluster. */
    public static List<String> ofSelector(List<String> clusterNames) {
        return clusterNames.isEmpty() ? List.of("It applies to no cluster now, so it stops nothing.") : List.of();
    }

    /** Names the groups that lack the price which a cost cap or a replacement needs. */
    private List<String> missingPrices(ClusterSettings cluster, List<RegisteredGroup> written) {
        // A budget binds a cluster whether or not the caller may read it, and the cluster's reasons name it too.
        List<Budget> applying = budgets.all(Caller.SERVICE).stream()
                .map(rule -> rule.spec().resolve(rule.name()))
                .filter(budget -> budget.clusters().matches(cluster.labels()))
                .toList();
        List<RegisteredGroup> unpriced = prices.unpriced(written, /* forBudget= */ false);
        List<String> names = unpriced.stream().map(RegisteredGroup::name).toList();
        List<String> warnings = new ArrayList<>();
        if (cluster.policy().limits().maxHourlyCost() != null) {
            underCap("the cluster's limits.maxHourlyCost", names).ifPresent(warnings::add);
        }
        for (Budget budget : applying) {
            if (budget.limits().maxHourlyCost() != null) {
                List<String> uncounted = prices.unpriced(written, /* forBudget= */ true).stream()
                        .map(RegisteredGroup::name)
                        .toList();
                underCap("the maxHourlyCost of budget " + budget.name(), uncounted)
                        .ifPresent(warnings::add);
            }
        }
        List<String> replacing = unpriced.stream()
                .filter(group -> group.settingsUnder(cluster)
                        .policy()
                        .scaleDown()
                        .savings()
                        .replace())
                .map(RegisteredGroup::name)
                .toList();
        if (!replacing.isEmpty()) {
            warnings.add("scaleDown.replace does nothing for a group without a price. Set an hourlyPrice for: "
                    + listed(replacing) + ".");
        }
        return warnings;
    }

    private static Optional<String> underCap(String cap, List<String> groups) {
        return groups.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Under %s, a group with neither an hourlyPrice nor a price from its account cannot grow. Set one for: %s."
                                .formatted(cap, listed(groups)));
    }

    private static String listed(List<String> groups) {
        int more = groups.size() - MAX_NAMED;
        return more <= 0
                ? String.join(", ", groups)
                : String.join(", ", groups.subList(0, MAX_NAMED)) + " and " + more + " more";
    }
}
