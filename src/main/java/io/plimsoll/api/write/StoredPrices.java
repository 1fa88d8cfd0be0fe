package io.plimsoll.api.write;

import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.price.AccountQuoter;
import io.plimsoll.journal.PriceStore;
import io.plimsoll.journal.report.ReportStore;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.price.AccountPrices;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.registry.account.CloudAccountRegistry;
import io.plimsoll.registry.nodegroup.RegisteredGroup;
import io.plimsoll.whatif.simulation.SimulationInput;
import java.util.Collection;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Tells a write or its dry run what a group's cloud account knows of prices. It calls no cloud. */
@Component
final class StoredPrices {
    private final CloudAccountRegistry accounts;
    private final PriceStore store;
    private final ReportStore reports;
    private final Currency currency;

    StoredPrices(CloudAccountRegistry accounts, PriceStore store, ReportStore reports, Currency currency) {
        this.accounts = accounts;
        this.store = store;
        this.reports = reports;
        this.currency = currency;
    }

    /** Adds the prices of a group that the snapshot was taken without. */
    SimulationInput addTo(SimulationInput input, RegisteredGroup group) {
        Snapshot snapshot = input.snapshot();
        AccountConfig account =
                group.spec().account().flatMap(accounts::withoutSecrets).orElse(null);
        if (account == null) {
            return input;
        }
        Map<String, AccountPrices> prices = new TreeMap<>();
        snapshot.prices().forEach(each -> prices.put(each.account(), each));
        Optional<AccountPrices> known = Optional.ofNullable(prices.get(account.name()));
        List<UUID> groups = Stream.concat(known.stream().flatMap(each -> each.groups().stream()), Stream.of(group.id()))
                .distinct()
                .toList();
        List<UUID> teamPriced = Stream.concat(
                        known.stream().flatMap(each -> each.teamPricedGroups().stream()), Stream.of(group.id()))
                .filter(id -> !id.equals(group.id()) || group.priceSetByTeam())
                .distinct()
                .toList();
        new AccountQuoter(account, currency, store::state)
                .quote(snapshot, groups, teamPriced)
                .ifPresent(quoted -> prices.put(account.name(), quoted));
        return new SimulationInput(snapshot.withPrices(List.copyOf(prices.values())), input.warnings());
    }

    /**
     * Returns the groups that have no price of their own and cannot be expected to get one from their account.
     *
     * @param forBudget whether the price must be one that budgets rely on
     */
    List<RegisteredGroup> unpriced(List<RegisteredGroup> groups, boolean forBudget) {
        List<RegisteredGroup> withoutOwn = groups.stream()
                .filter(group -> group.settings().hourlyPrice() == null)
                .toList();
        Set<String> pricing = withoutOwn.stream()
                .flatMap(group -> group.spec().account().stream())
                .distinct()
                .flatMap(name -> accounts.withoutSecrets(name).stream())
                .filter(account ->
                        givesPrices(account) && !(forBudget && account.prices().setByTeam()))
                .map(AccountConfig::name)
                .collect(Collectors.toSet());
        Set<UUID> estimated = pricing.isEmpty() ? Set.of() : estimatedAmong(withoutOwn);
        return withoutOwn.stream()
                .filter(group -> estimated.contains(group.id())
                        || group.spec().account().filter(pricing::contains).isEmpty())
                .toList();
    }

    /** Whether it has a list, or has prices from its cloud, or has not tried to fetch them yet. */
    private boolean givesPrices(AccountConfig account) {
        Collection<FeedStatus> feeds = store.statuses(List.of(account.id())).values();
        return !account.prices().machineTypes().isEmpty()
                || (account.priceCatalog().isPresent()
                        && (feeds.isEmpty() || feeds.stream().anyMatch(feed -> feed.prices() > 0)));
    }

    private Set<UUID> estimatedAmong(List<RegisteredGroup> groups) {
        return reports
                .summaries(groups.stream()
                        .map(group -> group.cluster().id())
                        .distinct()
                        .toList())
                .values()
                .stream()
                .flatMap(summary -> summary.nodeGroups().stream())
                .filter(group -> group.slices().stream().anyMatch(SliceStatus::priceEstimated))
                .map(GroupStatus::id)
                .collect(Collectors.toSet());
    }
}
