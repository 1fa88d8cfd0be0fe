package io.plimsoll.planning.price;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.price.AccountPrices;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.OfferingLabels;
import io.plimsoll.model.price.Quote;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks up one account's quotes by offering. */
final class AccountQuotes {
    private final AccountPrices account;
    private final Map<Offering, Quote> quotes = new HashMap<>();
    private final Map<Offering, AccountPrices.PriceProblem> problems = new HashMap<>();

    AccountQuotes(AccountPrices account) {
        this.account = account;
        account.quotes().forEach(quote -> quotes.put(quote.offering(), quote));
        account.problems().forEach(problem -> problems.put(problem.offering(), problem));
    }

    AccountPrices account() {
        return account;
    }

    List<AccountPrices.PriceProblem> problemsOf(List<Offering> offerings) {
        return offerings.stream()
                .flatMap(offering -> Stream.ofNullable(problems.get(offering)))
                .toList();
    }

    Optional<Quote> of(Offering offering) {
        return Optional.ofNullable(quotes.get(offering));
    }

    /**
     * Returns the quotes of all that a slice may launch. A zone without a price does not sell the type. But a type
     * without a price in any zone could cost anything, and then the slice has no quotes.
     */
    List<Quote> ofAll(List<Offering> offerings) {
        List<Quote> found =
                offerings.stream().flatMap(offering -> of(offering).stream()).toList();
        Set<Offering> priced =
                found.stream().map(quote -> quote.offering().inZone("")).collect(Collectors.toSet());
        return offerings.stream().allMatch(offering -> priced.contains(offering.inZone(""))) ? found : List.of();
    }

    /**
     * Returns the quote of a slice's node. The slice's definition knows more than labels do, such as the market and the
     * local disks, so the labels only choose among its offerings. A node of an earlier type goes by its labels alone.
     */
    Optional<Quote> ofMember(Node node, List<Offering> launched) {
        return OfferingLabels.of(node).flatMap(labelled -> {
            boolean onlySpot = !launched.isEmpty() && launched.stream().allMatch(each -> each.market() == Market.SPOT);
            Offering own = onlySpot ? labelled.inMarket(Market.SPOT) : labelled;
            return launched.stream()
                    .filter(each -> each.machineType().equalsIgnoreCase(own.machineType())
                            && each.market() == own.market()
                            && (each.zone().isEmpty() || each.zone().equals(own.zone())))
                    .findFirst()
                    .flatMap(this::of)
                    .or(() -> of(own));
        });
    }
}
