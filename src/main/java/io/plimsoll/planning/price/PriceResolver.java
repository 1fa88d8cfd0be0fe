package io.plimsoll.planning.price;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.price.AccountPrices;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.OfferingLabels;
import io.plimsoll.model.price.PriceSource;
import io.plimsoll.model.price.Quote;
import io.plimsoll.planning.template.Price;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Prices the slices and nodes of one snapshot: by the group's own price, or else its account's, or else an estimate. */
public final class PriceResolver {
    private static final double SPOT_SHARE = 0.35;
    private static final AccountQuotes NO_ACCOUNT =
            new AccountQuotes(new AccountPrices("", false, List.of(), List.of(), List.of(), List.of()));

    private final List<AccountQuotes> accounts;
    private final Map<UUID, AccountQuotes> accountOfGroup = new HashMap<>();
    private final Map<SliceKey, Launched> launched = new HashMap<>();

    /** By offering without its zone: the prices in the zones that the cluster's slices use. */
    private final Map<KindKey, Set<Quote>> acrossZones = new HashMap<>();

    private final boolean underCostBudget;
    private final double estimateScale;

    private record SliceKey(UUID group, String slice) {}

    private record KindKey(String account, Offering inAnyZone) {}

    /** What a slice launches, and the quotes for that. There are none unless every machine type has a price. */
    private record Launched(List<Offering> offerings, List<Quote> quotes) {
        static final Launched UNKNOWN = new Launched(List.of(), List.of());
    }

    public PriceResolver(Snapshot snapshot) {
        accounts = snapshot.prices().stream().map(AccountQuotes::new).toList();
        accounts.forEach(quotes -> quotes.account().groups().forEach(id -> accountOfGroup.put(id, quotes)));
        underCostBudget = snapshot.allowances().stream()
                .anyMatch(budget -> budget.limits().maxHourlyCost() != null);
        List<Double> ratios = new ArrayList<>();
        for (NodeGroup group : snapshot.groups()) {
            CloudGroup listing = group.cloud().listing();
            if (listing != null && accountOfGroup.containsKey(group.settings().id())) {
                listing.slices().forEach(slice -> add(group.settings(), slice, snapshot.memory(), ratios));
            }
        }
        Collections.sort(ratios);
        estimateScale = ratios.isEmpty() ? 1 : ratios.get(ratios.size() / 2);
    }

    /** Returns the price of the slice's next node, which is expected to look like the template. */
    public SlicePrice of(GroupSettings group, Slice slice, NodeTemplate template) {
        List<Quote> quotes = launchedBy(group, slice).quotes();
        BigDecimal highest = quotes.stream()
                .map(quote -> quote.price().hourly())
                .max(Comparator.naturalOrder())
                .orElse(null);
        BigDecimal countable = highest != null && limitsRelyOnAccount(group, slice) ? highest : null;
        BigDecimal own = group.hourlyPrice();
        if (own != null) {
            return new SlicePrice(
                    new NodePrice(own, PriceSource.USER, null),
                    own,
                    own,
                    own,
                    countable == null ? own : own.max(countable));
        }
        if (quotes.isEmpty()) {
            BigDecimal estimate = scaled(estimate(template, slice));
            return new SlicePrice(
                    new NodePrice(estimate, PriceSource.ESTIMATE, null), estimate, estimate, estimate, null);
        }
        return new SlicePrice(
                expected(quotes),
                mean(quotes.stream().map(quote -> meanPrice(requireNonNull(acrossZones.get(kindOf(group, quote)))))),
                quotes.stream()
                        .map(Quote::recentLow)
                        .min(Comparator.naturalOrder())
                        .orElseThrow(),
                quotes.stream()
                        .map(Quote::recentHigh)
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                countable);
    }

    /** Returns what the slice launches now. */
    public List<Offering> offeringsOf(GroupSettings group, Slice slice) {
        return launchedBy(group, slice).offerings();
    }

    /** Returns the account's price for a node that was launched as one of these offerings. */
    public Optional<Quote> ofMember(GroupSettings group, Node node, List<Offering> launchedAs) {
        return Optional.ofNullable(accountOfGroup.get(group.id()))
                .flatMap(account -> account.ofMember(node, launchedAs));
    }

    /** Prices a node that is only remembered to be in the group. An estimate goes by the node's own size. */
    public NodePrice ofUnlistedMember(GroupSettings group, Node node, List<Offering> launchedAs) {
        if (group.hourlyPrice() != null) {
            return new NodePrice(group.hourlyPrice(), PriceSource.USER, null);
        }
        boolean spot = launchedAs.isEmpty()
                ? OfferingLabels.spot(node.labels())
                : launchedAs.stream().allMatch(each -> each.market() == Market.SPOT);
        return ofMember(group, node, launchedAs)
                .map(Quote::price)
                .or(() -> Optional.of(accountOf(group).ofAll(launchedAs))
                        .filter(quotes -> !quotes.isEmpty())
                        .map(PriceResolver::expected))
                .orElseGet(() -> new NodePrice(
                        scaled(Price.estimate(node.allocatable()) * (spot ? SPOT_SHARE : 1)),
                        PriceSource.ESTIMATE,
                        null));
    }

    /** Prices a node that is in no listed group by its labels, in the first of the cluster's accounts that can. */
    public Optional<Quote> ofUnmanaged(Node node) {
        return accounts.isEmpty()
                ? Optional.empty()
                : OfferingLabels.of(node)
                        .flatMap(offering -> accounts.stream()
                                .flatMap(account -> account.of(offering).stream())
                                .findFirst());
    }

    /**
     * Returns what a cost limit counts for a node, given its quote and what it counts for the slice's next one. A team
     * can relabel its nodes, so under a budget their labels can only raise that.
     */
    public BigDecimal forLimits(GroupSettings group, Slice slice, Optional<Quote> own, BigDecimal ofNext) {
        return own.filter(quote -> limitsRelyOnAccount(group, slice))
                .map(quote -> quote.price().hourly())
                .map(price -> underCostBudget ? price.max(ofNext) : price)
                .orElse(ofNext);
    }

    /** Returns the least that a budget counts for a machine that may be any of these, whatever its node says. */
    public Optional<BigDecimal> budgetFloor(GroupSettings group, Stream<Offering> launchedAs) {
        return underCostBudget && budgetsRelyOnAccount(group)
                ? launchedAs
                        .flatMap(offering -> accountOf(group).of(offering).stream())
                        .map(quote -> quote.price().hourly())
                        .max(Comparator.naturalOrder())
                : Optional.empty();
    }

    /** Returns why the cloud's prices of what the slice launches are missing, or no longer kept current. */
    public List<AccountPrices.PriceProblem> problems(GroupSettings group, Slice slice) {
        return accountOf(group).problemsOf(offeringsOf(group, slice));
    }

    private void add(GroupSettings group, Slice slice, PlannerMemory memory, List<Double> ratiosToEstimate) {
        List<Offering> offerings = OfferingLabels.of(group, slice, memory);
        List<Quote> quotes = accountOf(group).ofAll(offerings);
        launched.put(new SliceKey(group.id(), slice.name()), new Launched(offerings, quotes));
        quotes.forEach(quote -> acrossZones
                .computeIfAbsent(kindOf(group, quote), unused -> new LinkedHashSet<>())
                .add(quote));
        // Estimates follow the known prices, or a discount or a currency alone would rank a group first or last.
        NodeTemplate template = slice.definition().template();
        if (!quotes.isEmpty() && template.hasCpuAndMemory() && meanPrice(quotes).signum() > 0) {
            ratiosToEstimate.add(meanPrice(quotes).doubleValue() / estimate(template, slice));
        }
    }

    /** Whether cost limits use the account's prices for the slice. A budget takes no machine type from labels. */
    private boolean limitsRelyOnAccount(GroupSettings group, Slice slice) {
        return underCostBudget
                ? budgetsRelyOnAccount(group) && !slice.definition().offerings().isEmpty()
                : group.hourlyPrice() == null;
    }

    /** A budget binds teams, so it relies on no price that a team has chosen, and checks those against the account's. */
    private boolean budgetsRelyOnAccount(GroupSettings group) {
        AccountPrices account = accountOf(group).account();
        return !account.setByTeam()
                && (group.hourlyPrice() == null || account.teamPricedGroups().contains(group.id()));
    }

    private AccountQuotes accountOf(GroupSettings group) {
        return accountOfGroup.getOrDefault(group.id(), NO_ACCOUNT);
    }

    private Launched launchedBy(GroupSettings group, Slice slice) {
        return launched.getOrDefault(new SliceKey(group.id(), slice.name()), Launched.UNKNOWN);
    }

    private KindKey kindOf(GroupSettings group, Quote quote) {
        return new KindKey(
                accountOf(group).account().account(), quote.offering().inZone(""));
    }

    private BigDecimal scaled(double estimate) {
        return BigDecimal.valueOf(estimateScale * estimate).setScale(3, RoundingMode.HALF_UP);
    }

    private static double estimate(NodeTemplate template, Slice slice) {
        return Price.estimate(template.allocatable()) * (slice.definition().spot() ? SPOT_SHARE : 1);
    }

    /** Returns the mean price, which is as old as the oldest of its parts. */
    private static NodePrice expected(List<Quote> quotes) {
        Instant fetchedAt = quotes.stream()
                .flatMap(quote -> Stream.ofNullable(quote.price().fetchedAt()))
                .min(Comparator.naturalOrder())
                .orElse(null);
        return new NodePrice(
                meanPrice(quotes), fetchedAt == null ? PriceSource.PRICE_LIST : PriceSource.CLOUD, fetchedAt);
    }

    private static BigDecimal meanPrice(Collection<Quote> quotes) {
        return mean(quotes.stream().map(quote -> quote.price().hourly()));
    }

    private static BigDecimal mean(Stream<BigDecimal> amounts) {
        List<BigDecimal> all = amounts.toList();
        BigDecimal sum = all.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        return all.size() == 1
                ? sum
                : NodePrice.rounded(sum.divide(BigDecimal.valueOf(all.size()), MathContext.DECIMAL64));
    }
}
