package io.plimsoll.planning.state;

import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.memory.LaunchHistory;
import io.plimsoll.model.price.AccountPrices;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.Quote;
import io.plimsoll.planning.price.PriceResolver;
import io.plimsoll.planning.price.SlicePrice;
import io.plimsoll.planning.template.Price;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says what one slice's nodes cost in this pass, and what its next one would. */
public final class SlicePrices {
    private final SliceState slice;
    private final PriceResolver resolver;
    /** Sorting the candidates for removal asks for each node's price many times. */
    private final Map<NodeState, Optional<Quote>> quotes = new HashMap<>();

    private @Nullable NodeTemplate pricedTemplate;
    private @Nullable SlicePrice next;
    private @Nullable Function<String, List<Offering>> launches;

    SlicePrices(SliceState slice, PriceResolver resolver) {
        this.slice = slice;
        this.resolver = resolver;
    }

    /** Returns the price of its next node, if that is not a prepaid one. */
    public SlicePrice next() {
        return priceOf(slice.resolvedTemplate().template());
    }

    /** Returns what one of its nodes costs: nothing if it is prepaid, or else its own price, or else the slice's. */
    public NodePrice of(NodeState node) {
        return slice.group().isPrepaid(node) ? NodePrice.PREPAID : unlessPrepaid(node);
    }

    /** Returns what the node would cost if its group had no prepaid nodes. */
    public NodePrice unlessPrepaid(NodeState node) {
        return quoteOf(node).map(Quote::price).orElseGet(() -> next().expected());
    }

    /** Returns the least that the node has cost in the last few days, which is all that its removal is sure to save. */
    public BigDecimal recentLowOf(NodeState node) {
        return slice.group().isPrepaid(node)
                ? BigDecimal.ZERO
                : quoteOf(node).map(Quote::recentLow).orElseGet(() -> next().recentLow());
    }

    /** Returns the most that so many further nodes have cost in the last few days. Unused prepaid ones cost nothing. */
    public BigDecimal recentHighOf(int count) {
        return next().recentHigh().multiply(BigDecimal.valueOf(slice.group().chargedAmong(count, 0)));
    }

    /** Returns what the slice's size costs, with each node at its own price. */
    public BigDecimal total() {
        return sum(node -> of(node).hourly(), next().expected().hourly());
    }

    /**
     * Returns what cost limits count for the slice's size, or null if they count nothing. Prepaid nodes count in full,
     * or stating them would lift a limit.
     */
    public @Nullable BigDecimal totalForLimits() {

        BigDecimal ofNext = next().forLimits();
        BigDecimal ofUpcoming = Objects.requireNonNullElse(ofNext, BigDecimal.ZERO);
        Map<String, BigDecimal> floors = budgetFloors();
        BigDecimal cost = sum(
                node -> resolver.forLimits(slice.settings(), slice.listed(), accountQuoteOf(node), ofUpcoming)
                        .max(floors.getOrDefault(node.machine().id(), BigDecimal.ZERO)),
                ofUpcoming);
        for (Machine withoutNode : floors.isEmpty() ? List.<Machine>of() : slice.allUnregistered()) {
            cost = cost.add(floors.getOrDefault(withoutNode.id(), ofUpcoming)
                    .max(ofUpcoming)
                    .subtract(ofUpcoming));
        }
        return ofNext == null && cost.signum() == 0 ? null : cost;
    }

    /** Returns why the cloud's prices of what the slice launches are missing, or no longer kept current. */
    public List<AccountPrices.PriceProblem> problems() {
        return resolver.problems(slice.settings(), slice.listed());
    }

    Price forRanking(NodeTemplate template) {
        SlicePrice price = priceOf(template);
        return new Price(price.forRanking(), price.expected().estimated());
    }

    /** The template changes while a pass learns from the nodes, and an estimate changes with it. */
    private SlicePrice priceOf(NodeTemplate template) {
        if (next == null || !template.equals(pricedTemplate)) {
            next = resolver.of(slice.settings(), slice.listed(), template);
            pricedTemplate = template;
        }
        return next;
    }

    private BigDecimal sum(Function<NodeState, BigDecimal> ofNode, BigDecimal ofUpcoming) {
        int size = slice.size();
        List<NodeState> joined = slice.nodes().stream()
                .filter(node -> !node.machineDeleting())
                .limit(size)
                .toList();
        return joined.stream()
                .map(ofNode)
                .reduce(ofUpcoming.multiply(BigDecimal.valueOf((long) size - joined.size())), BigDecimal::add);
    }

    /** Returns, by id, the least that a budget counts for each machine of an earlier definition. */
    private Map<String, BigDecimal> budgetFloors() {
        Map<String, BigDecimal> floors = new HashMap<>();
        for (LaunchHistory.Earlier earlier : slice.memory().launches().earlier()) {
            resolver.budgetFloor(slice.settings(), earlier.offerings().stream())
                    .ifPresent(floor -> earlier.machines().forEach(machine -> floors.put(machine, floor)));
        }
        return floors;
    }

    /** Returns the account's price for this very node, unless its group's own price takes the place of that. */
    private Optional<Quote> quoteOf(NodeState node) {
        return slice.settings().hourlyPrice() == null ? accountQuoteOf(node) : Optional.empty();
    }

    private Optional<Quote> accountQuoteOf(NodeState node) {
        return quotes.computeIfAbsent(
                node, unused -> resolver.ofMember(slice.settings(), node.kubeNode(), launchedAs(node.machine())));
    }

    /** A provider that states no offerings leaves them to the slice's labels. */
    private List<Offering> launchedAs(Machine machine) {
        if (launches == null) {
            launches = slice.memory().launches().byMachine();
        }
        List<Offering> stated = launches.apply(machine.id());
        return stated.isEmpty() ? resolver.offeringsOf(slice.settings(), slice.listed()) : stated;
    }
}
