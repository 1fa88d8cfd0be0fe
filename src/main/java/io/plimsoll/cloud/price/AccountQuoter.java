package io.plimsoll.cloud.price;

import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.price.AccountPrices;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.FeedState;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.OfferingLabels;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.model.price.PriceSource;
import io.plimsoll.model.price.PriceTable;
import io.plimsoll.model.price.Quote;
import io.plimsoll.model.price.Rate;
import io.plimsoll.model.reason.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Works out one account's part of a snapshot: the prices of what its groups launch or did, and of the cluster's nodes. */
public final class AccountQuoter {
    /** Nodes' labels could name any number of regions, and each would be fetched. */
    private static final int MAX_FEEDS_FOR_NODES = 8;

    private static final Pattern KNOWN_CLOUD = Pattern.compile("(aws|gce|azure|openstack):");

    private final AccountConfig account;
    private final Optional<PriceCatalog> catalog;
    private final Currency currency;
    private final Function<FeedId, FeedState> readFeed;
    private final Map<PriceFeed, FeedState> feeds = new HashMap<>();

    /** @param readFeed is called once for each feed that is needed, and must not call the cloud */
    public AccountQuoter(AccountConfig account, Currency currency, Function<FeedId, FeedState> readFeed) {
        this.account = account;
        this.catalog = account.priceCatalog();
        this.currency = currency;
        this.readFeed = readFeed;
    }

    /**
     * Returns empty if the account has no source of prices.
     *
     * @param groups the ids of the snapshot's groups that are in the account
     * @param teamPriced see {@link AccountPrices#teamPricedGroups}
     */
    public Optional<AccountPrices> quote(Snapshot snapshot, List<UUID> groups, List<UUID> teamPriced) {
        if (catalog.isEmpty() && account.prices().machineTypes().isEmpty()) {
            return Optional.empty();
        }
        Set<Offering> launched = launchedBy(groups, snapshot);
        Map<Offering, Quote> quotes = new LinkedHashMap<>();
        launched.forEach(offering -> quote(offering).ifPresent(quote -> quotes.put(offering, quote)));
        Set<Offering> pricedInSomeZone =
                quotes.keySet().stream().map(offering -> offering.inZone("")).collect(Collectors.toSet());
        List<AccountPrices.PriceProblem> problems = launched.stream()
                .flatMap(offering -> problem(offering, pricedInSomeZone.contains(offering.inZone(""))).stream())
                .toList();
        groups.stream()
                .flatMap(snapshot.memory()::slicesOf)
                .flatMap(slice -> slice.launches().offerings())
                .filter(offering -> !launched.contains(offering))
                .forEach(offering -> quote(offering).ifPresent(quote -> quotes.put(offering, quote)));
        int maxFeeds = feeds.size() + MAX_FEEDS_FOR_NODES;
        for (Offering offering : ofNodes(snapshot, launched)) {
            if (feeds.size() < maxFeeds || feedOf(offering).stream().allMatch(feeds::containsKey)) {
                quote(offering).ifPresent(quote -> quotes.put(offering, quote));
            }
        }
        return Optional.of(new AccountPrices(
                account.name(),
                account.prices().setByTeam(),
                groups,
                teamPriced,
                List.copyOf(quotes.values()),
                problems));
    }

    /** Prices any offering, whether or not a group launches it: by the account's list, or else by the cloud's. */
    public Optional<Quote> quote(Offering offering) {
        return account.prices()
                .listPriceOf(offering)
                .map(price -> new Quote(offering, new NodePrice(price, PriceSource.PRICE_LIST, null), price, price))
                .or(() -> feedOf(offering)
                        .flatMap(feed -> fromTable(offering, stateOf(feed).table())));
    }

    private Optional<Quote> fromTable(Offering offering, PriceTable table) {
        Map<String, BigDecimal> items = catalog.orElseThrow().itemsOf(offering);
        Map<String, Rate> rates = new HashMap<>();
        items.keySet().forEach(item -> table.rateOf(item, offering).ifPresent(rate -> rates.put(item, rate)));
        if (rates.size() < items.size()) {
            return Optional.empty();
        }
        Instant fetchedAt = rates.values().stream()
                .map(Rate::fetchedAt)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return account.prices()
                .factor(offering.market(), table.currency(), currency)
                .map(factor -> {
                    Function<Function<Rate, BigDecimal>, BigDecimal> total =
                            amount -> NodePrice.rounded(rates.entrySet().stream()
                                    .map(rate -> amount.apply(rate.getValue()).multiply(items.get(rate.getKey())))
                                    .reduce(BigDecimal.ZERO, BigDecimal::add)
                                    .multiply(factor));
                    return new Quote(
                            offering,
                            new NodePrice(total.apply(Rate::hourly), PriceSource.CLOUD, fetchedAt),
                            total.apply(rate -> rate.recent().low()),
                            total.apply(rate -> rate.recent().high()));
                });
    }

    private Optional<AccountPrices.PriceProblem> problem(Offering offering, boolean priced) {
        return feedOf(offering).map(this::stateOf).flatMap(state -> {
            FeedStatus status = state.status();
            boolean pending = status.fetchedAt() == null && status.failure() == null;
            return whyNotCurrent(status)
                    .or(() -> account.prices().currencyProblem(state.table().currency(), currency))
                    .or(() -> priced
                            ? Optional.empty()
                            : Optional.of("The cloud gives no %s price for %s%s."
                                    .formatted(
                                            offering.market() == Market.SPOT ? "spot" : "on-demand",
                                            offering.machineType(),
                                            offering.addOns().isEmpty()
                                                    ? ""
                                                    : " with "
                                                            + String.join(
                                                                    " and ",
                                                                    offering.addOns()
                                                                            .keySet()))))
                    .map(message -> new AccountPrices.PriceProblem(offering, message, pending));
        });
    }

    private Optional<String> whyNotCurrent(FeedStatus status) {
        String subject = "The prices of cloud account " + account.name();
        if (status.failure() == null) {
            return status.fetchedAt() == null ? Optional.of(subject + " are being fetched.") : Optional.empty();
        }
        return Optional.of(subject
                + (status.fetchedAt() == null
                        ? " could not be fetched. "
                        : " are those of " + Words.time(status.fetchedAt()) + ", as a later fetch failed. ")
                + status.failure());
    }

    /** An offering that the account's own list prices needs nothing from the cloud. */
    private Optional<PriceFeed> feedOf(Offering offering) {
        return catalog.filter(known -> account.prices().listPriceOf(offering).isEmpty())
                .flatMap(known -> known.feedOf(offering));
    }

    private FeedState stateOf(PriceFeed feed) {
        return feeds.computeIfAbsent(
                feed, unused -> readFeed.apply(account.feedId(catalog.orElseThrow(), feed, currency)));
    }

    private static Set<Offering> launchedBy(List<UUID> groups, Snapshot snapshot) {
        Set<Offering> offerings = new LinkedHashSet<>();
        for (NodeGroup group : snapshot.groups()) {
            CloudGroup listing = group.cloud().listing();
            if (listing != null && groups.contains(group.settings().id())) {
                listing.slices()
                        .forEach(slice ->
                                offerings.addAll(OfferingLabels.of(group.settings(), slice, snapshot.memory())));
            }
        }
        return offerings;
    }

    /** A node of a spot group may have no label that says so. Where there is such a group, both markets are quoted. */
    private Set<Offering> ofNodes(Snapshot snapshot, Set<Offering> launched) {
        Set<Offering> offerings = new LinkedHashSet<>();
        snapshot.cluster().nodes().stream()
                .filter(this::mayBeOfThisCloud)
                .forEach(node -> OfferingLabels.of(node).ifPresent(offerings::add));
        if (launched.stream().anyMatch(offering -> offering.market() == Market.SPOT)) {
            List.copyOf(offerings).forEach(offering -> offerings.add(offering.inMarket(Market.SPOT)));
        }
        return offerings;
    }

    private boolean mayBeOfThisCloud(Node node) {
        Matcher cloud = KNOWN_CLOUD.matcher(node.providerId());
        return !cloud.lookingAt()
                || catalog.stream().allMatch(known -> known.provider().equals(cloud.group(1)));
    }
}
