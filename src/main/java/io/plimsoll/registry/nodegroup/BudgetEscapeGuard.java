package io.plimsoll.registry.nodegroup;

import io.plimsoll.access.Caller;
import io.plimsoll.access.ForbiddenException;
import io.plimsoll.registry.cluster.ClusterRow;
import io.plimsoll.registry.cluster.ClusterSpec;
import io.plimsoll.registry.cluster.DiscoveryRuleSpec;
import io.plimsoll.registry.edit.JsonColumn;
import io.plimsoll.registry.fleetrule.BudgetRegistry;
import io.plimsoll.registry.fleetrule.BudgetSpec;
import io.plimsoll.registry.fleetrule.RegisteredRule;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Refuses writes by which a caller would escape a budget that it may not change: machines stay counted, at no less
 * than their price. Each check runs inside the write's transaction, before the change is made.
 */
@Component
public final class BudgetEscapeGuard {
    private final BudgetRegistry budgets;
    private final NodeGroupRows groups;
    private final GroupOccupancy occupancy;
    private final SliceClaims claims;
    private final JdbcClient jdbc;

    BudgetEscapeGuard(
            BudgetRegistry budgets,
            JdbcClient jdbc,
            NodeGroupRows groups,
            GroupOccupancy occupancy,
            SliceClaims claims) {
        this.budgets = budgets;
        this.groups = groups;
        this.occupancy = occupancy;
        this.claims = claims;
        this.jdbc = jdbc;
    }

    /** Refuses a group's price that is lowered or removed, or a new price that is too low. */
    void checkPrice(ClusterRow cluster, @Nullable BigDecimal before, @Nullable BigDecimal after, Caller caller) {
        bindingBudgets(cluster, caller).forEach(budget -> checkPrice(budget, before, after, caller));
    }

    /** Refuses a change to an account's prices, or to where they come from, while a budget counts a group by them. */
    public void checkAccountPrices(String account, Caller caller) {
        List<RegisteredRule<BudgetSpec>> binding = budgets.notChangeableBy(caller).stream()
                .filter(budget -> budget.spec().maxHourlyCost() != null)
                .toList();
        if (!binding.isEmpty()
                && groups.liveInAccount(account).stream()
                        .filter(group -> group.spec().hourlyPrice() == null || group.priceSetByTeam())
                        .anyMatch(group -> binding.stream()
                                .anyMatch(budget -> budget.covers().test(group.cluster())))) {
            throw new ForbiddenException(
                    "A budget that your token may not change counts this account's machines by its prices."
                            + " Neither they nor the address that they come from can be changed. An admin who may change the budget can make this change.");
        }
    }

    public void checkRemoval(ClusterRow cluster, List<NodeGroupRow> removed, Caller caller) {
        bindingBudgets(cluster, caller)
                .forEach(budget -> checkGroupsMayLeave(budget, cluster, removed, "removed", caller));
    }

    /**
     * Refuses to connect a registration to another cluster while its groups have machines, which would no longer be
     * counted.
     */
    public void checkReconnection(ClusterRow cluster, Caller caller) {
        for (RegisteredRule<BudgetSpec> budget : bindingBudgets(cluster, caller)) {
            checkGroupsMayLeave(budget, cluster, groups.liveOf(cluster.id()), "connected to another cluster", caller);
        }
    }

    /** Refuses labels or discovery rules that escape a budget. {@code before} is null for a new cluster. */
    public void checkChange(@Nullable ClusterRow before, ClusterSpec after, Caller caller) {
        Map<String, String> labels = Objects.requireNonNullElse(after.labels(), Map.of());
        for (RegisteredRule<BudgetSpec> budget : budgets.notChangeableBy(caller)) {
            boolean wasCovered = before != null && budget.covers().test(before);
            if (budget.clusters().matches(labels)) {
                checkRules(budget, wasCovered ? before : null, after.discoveryRules(), caller);
            } else if (wasCovered) {
                throw refusal(budget, caller, "The cluster's labels must go on matching its selector.");
            }
        }
    }

    /**
     * Checks discovery rules when they are written, because they later register and remove groups in the service's
     * name.
     */
    private void checkRules(
            RegisteredRule<BudgetSpec> budget,
            @Nullable ClusterRow cluster,
            List<DiscoveryRuleSpec> rules,
            Caller caller) {
        List<DiscoveryRuleSpec> earlier =
                cluster == null ? List.of() : cluster.spec().discoveryRules();
        // The first matching rule applies, so a rule keeps its groups only while all rules before it select as they
        // did.
        int unchangedRules = (int) IntStream.range(0, Math.min(earlier.size(), rules.size()))
                .takeWhile(index -> earlier.get(index).hasSameSelectorAs(rules.get(index)))
                .count();
        if (cluster != null && unchangedRules < earlier.size()) {
            List<NodeGroupRow> adopted = groups.liveOf(cluster.id()).stream()
                    .filter(NodeGroupRow::adopted)
                    .toList();
            checkGroupsMayLeave(budget, cluster, adopted, "dropped by a change of the discovery rules", caller);
        }
        for (int i = 0; i < rules.size(); i++) {
            checkPrice(budget, i < unchangedRules ? priceOf(earlier.get(i)) : null, priceOf(rules.get(i)), caller);
        }
    }

    private void checkPrice(
            RegisteredRule<BudgetSpec> budget, @Nullable BigDecimal before, @Nullable BigDecimal after, Caller caller) {
        if (budget.spec().maxHourlyCost() == null) {
            return;
        }
        if (before != null && (after == null || after.compareTo(before) < 0)) {
            throw refusal(
                    budget, caller, "An hourlyPrice of " + before.toPlainString() + " cannot be lowered or removed.");
        }
        if (before == null && after != null) {
            // Nothing else tells what its machines cost, so they count as the most expensive.
            BigDecimal minimum = highestPrice(budget, caller);
            if (after.signum() == 0 || after.compareTo(minimum) < 0) {
                throw refusal(
                        budget,
                        caller,
                        minimum.signum() == 0
                                ? "A new hourlyPrice must be above 0."
                                : "A new hourlyPrice must be at least " + minimum.toPlainString()
                                        + ", the highest that your groups have had under it.");
            }
        }
    }

    private void checkGroupsMayLeave(
            RegisteredRule<BudgetSpec> budget,
            ClusterRow cluster,
            List<NodeGroupRow> leaving,
            String how,
            Caller caller) {
        for (NodeGroupRow group : leaving) {
            if (!hasNoMachines(group)) {
                throw refusal(
                        budget,
                        caller,
                        "Group %s may have machines, which would no longer count if it were %s. Empty it first, with a maxSize of 0."
                                .formatted(group.qualifiedName(), how));
            }
            rememberPrice(budget, cluster, group.spec().hourlyPrice());
        }
    }

    /**
     * Returns whether the group surely has no machines. One in an account claims its slices when first listed, so
     * without a claim it never bought any.
     */
    private boolean hasNoMachines(NodeGroupRow row) {
        RegisteredGroup group = row.registered();
        return switch (occupancy.of(group)) {
            case EMPTY -> true;
            case UNLISTED -> row.account() != null && !claims.hasAny(group.id());
            case POSSIBLY_OCCUPIED -> false;
        };
    }

    private List<RegisteredRule<BudgetSpec>> bindingBudgets(ClusterRow cluster, Caller caller) {
        return budgets.notChangeableBy(caller).stream()
                .filter(budget -> budget.covers().test(cluster))
                .toList();
    }

    private static @Nullable BigDecimal priceOf(DiscoveryRuleSpec rule) {
        return rule.defaults() == null ? null : rule.defaults().hourlyPrice();
    }

    private static ForbiddenException refusal(RegisteredRule<BudgetSpec> budget, Caller caller, String rule) {
        String which = caller.covers(budget.clusters()) ? "budget '" + budget.name() + "'" : "a budget";
        return new ForbiddenException("This cluster is under " + which + ", which your token may not change. " + rule
                + " An admin who may change the budget can make this change.");
    }

    /**
     * Returns the highest price under the budget, those of removed groups included, or zero. Only clusters that the
     * caller sees count, so that no team learns or raises another's.
     */
    private BigDecimal highestPrice(RegisteredRule<BudgetSpec> budget, Caller caller) {
        record Priced(Map<String, String> labels, BigDecimal price) {}
        var selector = budget.clusters();
        List<Priced> prices = jdbc.sql("""
                SELECT coalesce(c.spec ->> 'labels', '{}'), max((g.spec ->> 'hourlyPrice')::numeric)
                FROM node_group g JOIN cluster c ON c.id = g.cluster_id
                WHERE g.removed_at IS NULL AND g.spec ->> 'hourlyPrice' IS NOT NULL GROUP BY 1
                UNION ALL SELECT labels::text, price FROM removed_price WHERE budget_id = ? AND generation = ?""")
                .params(budget.id(), budget.generation())
                .query((row, number) -> new Priced(JsonColumn.labels(row.getString(1)), row.getBigDecimal(2)))
                .list();
        return prices.stream()
                .filter(priced -> selector.matches(priced.labels()) && caller.sees(priced.labels()))
                .map(Priced::price)
                .max(Comparator.naturalOrder())
                .orElse(BigDecimal.ZERO);
    }

    /** Keeps a removed group's price until the budget next changes. Otherwise it could be registered again for less. */
    private void rememberPrice(RegisteredRule<BudgetSpec> budget, ClusterRow cluster, @Nullable BigDecimal price) {
        if (price != null) {
            jdbc.sql("DELETE FROM removed_price WHERE budget_id = ? AND generation <> ?")
                    .params(budget.id(), budget.generation())
                    .update();
            jdbc.sql("INSERT INTO removed_price VALUES (?, ?, ?::jsonb, ?)")
                    .params(
                            budget.id(),
                            budget.generation(),
                            JsonColumn.JSON.writeValueAsString(cluster.labels()),
                            price)
                    .update();
        }
    }
}
