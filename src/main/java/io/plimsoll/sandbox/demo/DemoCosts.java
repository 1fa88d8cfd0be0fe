package io.plimsoll.sandbox.demo;

import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.cost.CostResolution;
import io.plimsoll.journal.cost.CostStore;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.cost.Accrual;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.cost.CostShares;
import io.plimsoll.model.cost.CostTotals;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/**
 * Gives each simulated cluster a simulated past, so that the Costs page has something to show. No other cluster gets
 * one, and from the registration on the engine meters the simulated clusters like any other.
 */
@Component
@Profile("demo")
record DemoCosts(CostStore store, Clock clock) {

    /** The value of each namespace's label {@code team}. */
    static final Map<String, String> TEAMS = Map.of(
            "storefront",
            "web",
            "search",
            "discovery",
            "orders",
            "payments",
            "billing",
            "payments",
            "notebooks",
            "research",
            "training",
            "research",
            "reports",
            "analytics");

    private static final Duration PAST = Duration.ofDays(75);

    private static final Map<String, List<Use>> USES = Map.of(
            "shop",
            List.of(
                    new Use("spot", "storefront", 0.08, 0.45),
                    new Use("spot", CostShares.IDLE, 0.04, 0.2),
                    new Use("general", "search", 0.8, 0.8),
                    new Use("general", "orders", 0.1, 0.1),
                    new Use("general", "storefront", 0.05, 0.05),
                    new Use("general", "kube-system", 0.05, 0.05),
                    new Use("general", CostShares.IDLE, 0.52, 0.52)),
            "training",
            List.of(
                    new Use("general", "notebooks", 0.04, 0.04),
                    new Use("general", CostShares.IDLE, 0.15, 0.15),
                    new Use("gpu", "training", 0, 3.3),
                    new Use("gpu", CostShares.IDLE, 0, 0.6)),
            "legacy",
            List.of(
                    new Use("workers", "billing", 0.03, 0.03),
                    new Use("workers", "reports", 0.02, 0.3),
                    new Use("workers", "kube-system", 0.01, 0.01),
                    new Use("workers", CostShares.IDLE, 0.89, 0.61)));

    /** What an hour of each cluster's blocked nodes costs. */
    private static final Map<String, Double> BLOCKED = Map.of("shop", 0.76, "legacy", 0.76);

    /** What an hour of a namespace's pods in a group costs at the lowest and at the highest load. */
    private record Use(String group, String namespace, double lowest, double highest) {

        Charges at(double load) {
            double cost = lowest + (highest - lowest) * load;
            boolean idle = namespace.equals(CostShares.IDLE);
            String team = TEAMS.get(namespace);
            return new Charges(
                    new CostTotals(cost, idle ? cost : 0, 0, 0, 1, 0, 0),
                    new CostShares(Map.of(group, cost)),
                    new CostShares(Map.of(group, idle ? cost : 0)),
                    idle ? CostShares.NONE : new CostShares(Map.of(namespace, cost)),
                    team == null ? Map.of() : Map.of("team", new CostShares(Map.of(team, cost))),
                    false,
                    Map.of());
        }
    }

    /** Does nothing if the cluster has a record. Call it in the transaction that registers the cluster. */
    void addPast(ClusterSettings cluster) {
        if (!USES.containsKey(cluster.name()) || store.cursor(cluster.id()).isPresent()) {
            return;
        }
        Instant now = clock.instant();
        Instant daysFrom = CostResolution.DAY.floor(now.minus(PAST));
        Instant hoursFrom = CostResolution.DAY.floor(now.minus(CostResolution.HOURS_KEPT));
        Instant spansFrom = CostResolution.HOUR.floor(now.minus(CostResolution.SPANS_KEPT));
        store.addPast(cluster, CostResolution.DAY, accruals(cluster, daysFrom, hoursFrom, CostResolution.DAY));
        store.addPast(cluster, CostResolution.HOUR, accruals(cluster, hoursFrom, spansFrom, CostResolution.HOUR));
        Instant end = clock.instant().truncatedTo(ChronoUnit.MICROS);
        store.add(new CostLedger.Entry(
                cluster,
                accruals(cluster, spansFrom, end, CostResolution.MINUTE),
                new CostLedger.Cursor(end, hourly(cluster, end)),
                null));
    }

    private static List<Accrual> accruals(ClusterSettings cluster, Instant since, Instant until, CostResolution step) {
        List<Accrual> accruals = new ArrayList<>();
        for (Instant start = since; start.isBefore(until); start = step.next(start)) {
            Instant end = Collections.min(List.of(step.next(start), until));
            // A day's mean load is that of its morning.
            Instant typical = step == CostResolution.DAY ? start.plus(Duration.ofHours(8)) : start;
            accruals.add(
                    new Accrual(cluster, start, end, hourly(cluster, typical).over(Duration.between(start, end))));
        }
        return accruals;
    }

    /** The load peaks in the afternoon, is low at weekends, and drifts from day to day. */
    private static Charges hourly(ClusterSettings cluster, Instant time) {
        double days = time.getEpochSecond() / 86_400.0;
        boolean weekend = time.atOffset(ZoneOffset.UTC).getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
        double load = (0.5 + 0.5 * Math.cos(2 * Math.PI * (days - 14 / 24.0)))
                * (weekend ? 0.4 : 1)
                * (0.85 + 0.15 * Math.sin(days * 1.3));
        CostTotals blocked = new CostTotals(0, 0, 0, BLOCKED.getOrDefault(cluster.name(), 0.0), 0, 0, 0);
        return USES.getOrDefault(cluster.name(), List.of()).stream()
                .map(use -> use.at(load))
                .reduce(
                        new Charges(
                                blocked, CostShares.NONE, CostShares.NONE, CostShares.NONE, Map.of(), false, Map.of()),
                        Charges::plus);
    }
}
