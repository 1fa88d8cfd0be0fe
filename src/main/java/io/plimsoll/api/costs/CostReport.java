package io.plimsoll.api.costs;

import io.plimsoll.journal.cost.CostGrouping;
import io.plimsoll.journal.cost.CostSummary;
import io.plimsoll.model.cost.CostShares;
import io.plimsoll.model.cost.CostTotals;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Schema(name = "CostReport", description = "What the selected clusters' machines cost in a period.")
record CostReport(
        @Schema(
                description =
                        "The start of the period that is covered, which is earlier than was asked for if that is no longer kept so finely.")
        Instant since,

        @Schema(description = "Its end, exclusive.") Instant until,
        @Schema(description = "What the items are.") String groupBy,
        @Schema(description = "Of all amounts.") String currency,

        @Schema(description = "The items add up to exactly this, and so does the series.")
        BigDecimal total,

        @Schema(description = "The part of the total that no pod requested.")
        BigDecimal idle,

        @Schema(
                description =
                        "The part of the total that is of nodes whose removal was blocked. It is not a saving: their pods would need room elsewhere.")
        BigDecimal blocked,

        @Schema(description = "The part of the total that is at estimated prices.")
        BigDecimal estimated,

        @Schema(description = "`estimated` as a share of the total, from 0 to 1.")
        BigDecimal estimatedShare,

        @Schema(description = "For how many hours machines ran, all together.")
        BigDecimal nodeHours,

        @Schema(description = "Those of them that the total leaves out, because no price was known.")
        BigDecimal unpricedNodeHours,

        @Schema(description = "`unpricedNodeHours` as a share of `nodeHours`, from 0 to 1.")
        BigDecimal unpricedShare,

        @Schema(description = "Those of `nodeHours` that the total leaves out, because they were of prepaid nodes.")
        BigDecimal prepaidNodeHours,

        @Schema(description = "`prepaidNodeHours` as a share of `nodeHours`, from 0 to 1.")
        BigDecimal prepaidShare,

        @Schema(description = "The length of all gaps together, in hours of one cluster.")
        BigDecimal unobservedHours,

        @Schema(
                description =
                        "False if there are gaps or unpriced machines, or the period has not ended, or its start has been deleted. The true cost is then higher.")
        boolean complete,

        @Schema(
                description =
                        "The time before which costs have been deleted for their age. Absent unless the period begins earlier.")
        @Nullable
        Instant deletedBefore,

        @Schema(
                description =
                        "Whether a cluster had more label keys than are kept, so that some cost may be missing from this label's values. Absent unless the items are by label.")
        @Nullable
        Boolean labelKeysDropped,

        @Schema(description = "When the first cost in the period was recorded. Absent if none was.") @Nullable
        Instant observedSince,

        @Schema(description = "Until when the latest was recorded. Absent if none was.") @Nullable
        Instant observedUntil,

        @Schema(description = "Dearest first. Beyond the first 10,000 they are summed as `__other__`.")
        List<Item> items,

        @Schema(description = "Oldest first. A step of which nothing was observed has no point.")
        List<Point> series,

        @Schema(description = "The latest 100 times for which a cluster was not charged, newest first.")
        List<Gap> gaps) {

    static final int MAX_ITEMS = 10_000;

    private static final Rounding FIGURES = new Rounding(6);

    @Schema(name = "CostItem", description = "What one cluster, group, namespace or value of a label cost.")
    record Item(
            @Schema(
                    description =
                            "Its name, or `__idle__` for what no pod requested, `__unlabelled__` for pods without the label, `__unmanaged__` for nodes in no group, or `__other__` for names that are not kept one by one.")
            String key,

            @Schema(description = "Its part of the total.") BigDecimal cost,

            @Schema(description = "The part of `cost` that no pod requested.")
            BigDecimal idle,

            @Schema(
                    description =
                            "In how many clusters it had a cost, since equal names are one item. Absent for `__idle__` and `__other__`.")
            @Nullable
            Integer clusters) {}

    @Schema(name = "CostPoint", description = "The cost of one day, hour or minute, as far as that lies in the period.")
    record Point(
            @Schema(description = "When the day, hour or minute begins, in UTC.")
            Instant at,

            @Schema(description = "Its part of the total.") BigDecimal cost,

            @Schema(description = "The part of `cost` that no pod requested.")
            BigDecimal idle,

            @Schema(description = "The part of `cost` that is at estimated prices.")
            BigDecimal estimated) {}

    @Schema(name = "CostGap", description = "A time in which a cluster was not observed, and so was not charged.")
    record Gap(
            @Schema(description = "The cluster's name at the time.")
            String cluster,

            @Schema(description = "Its start, or that of the period.")
            Instant since,

            @Schema(description = "Its end, or that of the period.")
            Instant until,

            @Schema(
                    description =
                            "`UNREADABLE` if the cluster could not be read, and `NOT_WATCHED` if no replica was recording its costs.")
            GapCause cause) {}

    /** Why a cluster was not observed. */
    enum GapCause {
        UNREADABLE,
        NOT_WATCHED
    }

    static CostReport of(
            CostParameters asked, CostPeriod period, CostSummary summary, Rounding money, Currency currency) {
        CostTotals totals = summary.totals();
        List<CostSummary.Point> series = summary.series();
        return new CostReport(
                period.since(),
                period.until(),
                asked.groupByOrDefault(),
                currency.getCurrencyCode(),
                money.of(totals.cost()),
                money.of(totals.idle()),
                money.of(totals.blocked()),
                money.of(totals.estimated()),
                share(totals.estimated(), totals.cost()),
                FIGURES.of(totals.nodeHours()),
                FIGURES.of(totals.unpricedNodeHours()),
                share(totals.unpricedNodeHours(), totals.nodeHours()),
                FIGURES.of(totals.prepaidNodeHours()),
                share(totals.prepaidNodeHours(), totals.nodeHours()),
                FIGURES.of(summary.unobserved().toMillis() / 3.6e6),
                summary.gaps().isEmpty()
                        && totals.unpricedNodeHours() == 0
                        && !period.unfinished()
                        && summary.deletedBefore() == null,
                summary.deletedBefore(),
                asked.grouping().kind() == CostGrouping.Kind.LABEL
                        ? series.stream().anyMatch(CostSummary.Point::labelKeysDropped)
                        : null,
                series.isEmpty() ? null : series.get(0).observedSince(),
                series.isEmpty() ? null : series.get(series.size() - 1).observedUntil(),
                items(summary, asked.grouping(), money),
                series(summary, money),
                summary.gaps().stream()
                        .map(gap -> new Gap(
                                gap.cluster(),
                                gap.since(),
                                gap.until(),
                                gap.unreadable() ? GapCause.UNREADABLE : GapCause.NOT_WATCHED))
                        .toList());
    }

    private static List<Item> items(CostSummary summary, CostGrouping grouping, Rounding money) {
        CostTotals totals = summary.totals();
        boolean idleIsAnItem = grouping.byPods() && !summary.series().isEmpty();
        double idle = idleIsAnItem ? totals.idle() : 0;
        List<CostSummary.Item> exact = withRest(summary.items(), totals.cost() - idle, totals.idle() - idle);
        List<BigDecimal> costs = money.parts(
                money.of(totals.cost()).subtract(money.of(idle)),
                exact.stream().map(CostSummary.Item::cost).toList());
        List<BigDecimal> idles = money.partsWithin(
                money.of(totals.idle() - idle),
                exact.stream().map(CostSummary.Item::idle).toList(),
                costs);
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < exact.size(); i++) {
            CostSummary.Item item = exact.get(i);
            items.add(new Item(
                    item.key(),
                    costs.get(i),
                    idles.get(i),
                    item.key().equals(CostShares.OTHER) ? null : item.clusters()));
        }
        if (idleIsAnItem) {
            // Without any requests, the idle part must be the total however the two were rounded.
            BigDecimal rounded = money.of(exact.isEmpty() ? totals.cost() : idle);
            items.add(new Item(CostShares.IDLE, rounded, rounded, null));
        }
        items.sort(Comparator.comparing(Item::cost).reversed().thenComparing(Item::key));
        return items;
    }

    /** Adds the items that were too many to read, as one. */
    private static List<CostSummary.Item> withRest(List<CostSummary.Item> read, double cost, double idle) {
        if (read.size() <= MAX_ITEMS) {
            return read;
        }
        List<CostSummary.Item> items = new ArrayList<>(read.subList(0, MAX_ITEMS));
        items.removeIf(item -> item.key().equals(CostShares.OTHER));
        items.add(new CostSummary.Item(
                CostShares.OTHER,
                Math.max(
                        0,
                        cost
                                - items.stream()
                                        .mapToDouble(CostSummary.Item::cost)
                                        .sum()),
                Math.max(
                        0,
                        idle
                                - items.stream()
                                        .mapToDouble(CostSummary.Item::idle)
                                        .sum()),
                0));
        return items;
    }

    private static List<Point> series(CostSummary summary, Rounding money) {
        List<CostTotals> exact =
                summary.series().stream().map(CostSummary.Point::totals).toList();
        CostTotals totals = summary.totals();
        List<BigDecimal> costs = money.parts(
                money.of(totals.cost()), exact.stream().map(CostTotals::cost).toList());
        List<BigDecimal> idle = money.partsWithin(
                money.of(totals.idle()), exact.stream().map(CostTotals::idle).toList(), costs);
        List<BigDecimal> estimated = money.partsWithin(
                money.of(totals.estimated()),
                exact.stream().map(CostTotals::estimated).toList(),
                costs);
        return IntStream.range(0, exact.size())
                .mapToObj(i -> new Point(summary.series().get(i).at(), costs.get(i), idle.get(i), estimated.get(i)))
                .toList();
    }

    private static BigDecimal share(double part, double whole) {
        return FIGURES.of(whole > 0 ? part / whole : 0);
    }
}
