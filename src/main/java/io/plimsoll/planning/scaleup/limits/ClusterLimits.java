package io.plimsoll.planning.scaleup.limits;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.memory.SliceMemory;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.policy.BudgetAllowance;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.policy.Usage;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks new nodes against the cluster's limits and the fleet budgets that cover it. Every node counts, whether
 * managed, unmanaged or upcoming.
 */
public final class ClusterLimits {
    private static final String MAX_NODES_IS = "maxNodes is ";

    private final List<LimitSet> limitSets = new ArrayList<>();
    private final Usage before;
    private Usage used;

    /**
     * One set of limits: the cluster's own, or a budget's.
     *
     * @param elsewhere what other clusters use of it
     * @param whose names in a message what is limited
     * @param prefix comes before a limit's name in a message
     */
    private record LimitSet(
            Limits limits, Usage elsewhere, ReasonCode code, Subject subject, String whose, String prefix) {
        Reason reached(String total, String limit) {
            return code.about(subject, total + ", and " + prefix + limit + ".");
        }
    }

    public ClusterLimits(ClusterModel model) {
        Snapshot snapshot = model.snapshot();
        limitSets.add(new LimitSet(
                snapshot.policy().limits(),
                Usage.NONE,
                ReasonCode.LIMIT_REACHED,
                Subject.cluster(snapshot.settings().name()),
                "the cluster",
                "limits."));
        for (BudgetAllowance allowance : snapshot.allowances()) {
            String name = allowance.budget();
            limitSets.add(new LimitSet(
                    allowance.limits(),
                    allowance.usedByOtherClusters(),
                    ReasonCode.BUDGET_REACHED,
                    new Subject("Budget", null, name),
                    "the clusters of budget " + name,
                    "the budget's "));
        }
        before = currentUsage(model);
        used = before;
    }

    public static Usage usageOf(SliceState slice, int count) {
        return Usage.ofNodes(count, allocatable(slice))
                .plus(Usage.ofCost(count, slice.prices().next().forLimits()));
    }

    /** Returns whether the reason is the cluster's own limit on nodes. All of its limits share one reason code. */
    public static boolean isNodeLimit(Reason reason) {
        return reason.code() == ReasonCode.LIMIT_REACHED && reason.message().contains(MAX_NODES_IS);
    }

    /** Returns the cluster's usage without this pass's purchases. */
    public Usage before() {
        return before;
    }

    /** Counts nodes of the slice as bought. A negative count takes them back. */
    public void add(SliceState slice, int count) {
        used = used.plus(usageOf(slice, count));
    }

    /** Returns a reason for each limit that one more node of the slice would exceed. */
    public List<Reason> exceededBy(SliceState slice) {
        List<Reason> reasons = new ArrayList<>();
        limitSets.stream()
                .filter(limitSet -> !limitSet.limits().equals(Limits.NONE))
                .forEach(limitSet -> addExceeded(limitSet, slice, reasons));
        return reasons;
    }

    private void addExceeded(LimitSet limitSet, SliceState slice, List<Reason> reasons) {
        Limits limits = limitSet.limits();
        Usage node = usageOf(slice, 1);
        Usage total = limitSet.elsewhere().plus(used).plus(node);
        String wouldReach = "A node of %s would bring %s to ".formatted(slice.displayName(), limitSet.whose());
        if (limits.tooManyNodes(total, node)) {
            reasons.add(limitSet.reached(
                    wouldReach + Words.count(total.nodes(), "node"), MAX_NODES_IS + limits.maxNodes()));
        }
        for (String name : limits.exceededResources(total, node)) {
            reasons.add(limitSet.reached(
                    wouldReach + Resources.quantity(name, total.resources().get(name)) + " " + name,
                    "maxResources allows "
                            + Resources.quantity(name, limits.maxResources().get(name))));
        }
        BigDecimal maxCost = limits.maxHourlyCost();
        GroupState group = slice.group();
        if (maxCost != null && slice.prices().next().forLimits() == null) {
            reasons.add(
                    ReasonCode.PRICE_UNKNOWN.about(
                            group.subject(),
                            "Group %s has no hourlyPrice to hold against the maxHourlyCost of %s.%s"
                                    .formatted(
                                            group.name(),
                                            limitSet.whose(),
                                            slice.prices().next().expected().estimated()
                                                    ? ""
                                                    : " Under a budget, account prices count only if the cloud's provider states the machine type, and no team has set them.")));
        } else if (maxCost != null && limits.tooExpensive(total, node)) {
            reasons.add(limitSet.reached(
                    wouldReach + "an hourly cost of " + total.hourlyCost().toPlainString(),
                    "maxHourlyCost is " + maxCost.toPlainString()));
        }
    }

    private static Usage currentUsage(ClusterModel model) {
        Map<Resources, Integer> nodes = new HashMap<>();
        for (NodeState node : model.liveNodes()) {
            Resources size = node.managed()
                    ? node.slice().countedResources(node)
                    : node.kubeNode().allocatable();
            nodes.merge(size, 1, Integer::sum);
        }
        for (SliceState slice : model.slices()) {
            int upcoming = slice.requestedButUnlisted()
                    + slice.listed().unfilled()
                    + slice.unregistered().size();
            nodes.merge(allocatable(slice), upcoming, Integer::sum);
        }
        Stream<Usage> costs = model.groups().stream()
                .flatMap(group -> group.cloud().listing() == null
                        ? Stream.of(Usage.ofCost(unlistedSize(group, model.snapshot()), unlistedPrice(group, model)))
                        : group.slices().stream()
                                .map(slice -> Usage.ofCost(1, slice.prices().totalForLimits())));
        return Stream.concat(
                        nodes.entrySet().stream().map(alike -> Usage.ofNodes(alike.getValue(), alike.getKey())), costs)
                .reduce(Usage.NONE, Usage::plus);
    }

    /**
     * Returns the group's own price, or else the highest among the nodes that it had when it was last listed. A budget
     * counts no less than the dearest machine that it launched.
     */
    private static @Nullable BigDecimal unlistedPrice(GroupState group, ClusterModel model) {
        Set<String> members = rememberedNodes(group, model.snapshot());
        Optional<BigDecimal> stated = Optional.ofNullable(group.settings().hourlyPrice())
                .or(() -> model.liveNodes().stream()
                        .filter(node -> members.contains(node.uid()))
                        .flatMap(node -> model.priceOf(node).stream())
                        .map(NodePrice::hourly)
                        .max(Comparator.naturalOrder()));
        Optional<BigDecimal> floor = model.prices()
                .budgetFloor(
                        group.settings(),
                        model.snapshot()
                                .memory()
                                .slicesOf(group.settings().id())
                                .flatMap(slice -> slice.launches().offerings()));
        return Stream.concat(stated.stream(), floor.stream())
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    private static Set<String> rememberedNodes(GroupState group, Snapshot snapshot) {
        return snapshot.memory()
                .slicesOf(group.settings().id())
                .flatMap(slice -> slice.machineIds().keySet().stream())
                .collect(Collectors.toSet());
    }

    /**
     * Guesses high at the size of a group that the cloud has not listed: its largest allowed size, or the nodes that
     * it last had if its maximum has been lowered since.
     */
    private static int unlistedSize(GroupState group, Snapshot snapshot) {
        int remembered = rememberedNodes(group, snapshot).size();
        return Math.max(remembered, Objects.requireNonNullElse(group.settings().largestSize(), group.size()));
    }

    /**
     * Returns what a new node counts as: its template, or more if real nodes or the cloud show more. Otherwise a
     * registered template that understates its nodes would get past a limit.
     */
    private static Resources allocatable(SliceState slice) {
        Resources shown = slice.listed().definition().template().allocatable();
        SliceMemory.LearnedTemplate learnt = slice.memory().learned();
        Resources expected = slice.resolvedTemplate().template().allocatable();
        return expected.max(learnt == null ? shown : learnt.template().allocatable());
    }
}
