package io.plimsoll.api;

import io.plimsoll.access.Caller;
import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Leases;
import io.plimsoll.journal.cost.CostResolution;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.cost.Accrual;
import io.plimsoll.model.cost.BlockedCost;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.cost.CostShares;
import io.plimsoll.model.cost.CostTotals;
import io.plimsoll.registry.cluster.ClusterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;

/** Adds ways to record costs for a cluster, as its engine would. */
public abstract class CostFixture extends JournalFixture {

    /** An hour costs 36, or a cent a second: 18 for the shop, 6 for mail and 12 idle. Only the shop has a team. */
    protected static final Charges HOURLY = new Charges(
            new CostTotals(36, 12, 9, 6, 4, 0, 0),
            new CostShares(Map.of("web", 27.0, "batch", 9.0)),
            new CostShares(Map.of("web", 3.0, "batch", 9.0)),
            new CostShares(Map.of("shop", 18.0, "mail", 6.0)),
            Map.of("team", new CostShares(Map.of("sales", 18.0))),
            false,
            Map.of("n1", new BlockedCost(6, 0, 1)));

    @Autowired
    protected CostLedger ledger;

    @Autowired
    private Leases leases;

    @Autowired
    private ClusterRegistry clusters;

    protected ClusterSettings settingsOf(String clusterName) {
        return clusters.get(Caller.ADMIN, clusterName).settings();
    }

    /** Records the time in one write. Null charges mean that the cluster could not be read. */
    protected void accrue(ClusterSettings of, Instant since, Instant until, @Nullable Charges hourly) {
        ledger.accrue(leases.acquire(of.id()).orElseThrow(), entry(of, since, until, hourly));
    }

    protected static CostLedger.Entry entry(
            ClusterSettings of, Instant since, Instant until, @Nullable Charges hourly) {
        List<Accrual> accruals = new ArrayList<>();
        for (Instant start = since; start.isBefore(until); start = CostResolution.MINUTE.next(start)) {
            Instant end = Collections.min(List.of(CostResolution.MINUTE.next(start), until));
            accruals.add(
                    new Accrual(of, start, end, hourly == null ? null : hourly.over(Duration.between(start, end))));
        }
        return new CostLedger.Entry(
                of,
                accruals,
                new CostLedger.Cursor(until, hourly),
                hourly == null ? null : hourly.blockedNodes().keySet());
    }

    protected static Charges inNamespaces(Map<String, Double> amounts) {
        double sum = amounts.values().stream().mapToDouble(each -> each).sum();
        return new Charges(
                new CostTotals(sum, 0, 0, 0, 1, 0, 0),
                new CostShares(Map.of("web", sum)),
                new CostShares(Map.of("web", 0.0)),
                new CostShares(amounts),
                Map.of(),
                false,
                Map.of());
    }
}
