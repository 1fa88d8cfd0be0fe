package io.plimsoll.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.plimsoll.benchmark.planner.LargeSnapshot;
import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.JournalEntries;
import io.plimsoll.journal.cost.CostGrouping;
import io.plimsoll.journal.cost.CostHistory;
import io.plimsoll.journal.cost.CostQuery;
import io.plimsoll.journal.cost.CostResolution;
import io.plimsoll.journal.cost.CostStore;
import io.plimsoll.journal.cost.CostSummary;
import io.plimsoll.journal.history.HistoryFilter;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cost.Accrual;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.cost.CostShares;
import io.plimsoll.model.cost.CostTotals;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.planning.Planner;
import io.plimsoll.planning.cost.CostAllocator;
import io.plimsoll.testing.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Measures what it takes to record costs, and to report on 400 days of 500 clusters. */
class CostsBenchmark {

    private static final int CLUSTERS = 500;
    private static final int DAYS = 400;
    private static final Instant TODAY = Instant.parse("2026-03-20T00:00:00Z");

    /** Copies each cluster's one day to each of a series of times. */
    private static final String COPY = """
        INSERT INTO %s
        SELECT source, at, at + :length::interval, at, at + :length::interval, true, false,
            cost, idle, estimated, blocked, node_hours, 0,
            node_groups, idle_by_node_group, namespaces, labels
        FROM generate_series(:first::timestamptz, :last::timestamptz, :length::interval) at, template
        ORDER BY at""";

    private final TestDatabase database = TestDatabase.migrated();
    private final SingleConnectionDataSource connection =
            new SingleConnectionDataSource(database.url(), database.user(), database.password(), true);
    private final JdbcClient jdbc = JdbcClient.create(connection);
    private final JdbcTransactionManager transactions = new JdbcTransactionManager(connection);
    private final CostStore store = new CostStore(jdbc);
    private final Random random = new Random(1);

    @AfterEach
    void disconnect() {
        connection.destroy();
    }

    @Test
    void aReportOnAYearOfAFleetTakesUnderTwoSeconds() {
        fill();
        CostHistory history = new CostHistory(jdbc, transactions);
        for (int days : List.of(19, DAYS)) {
            for (CostGrouping.Kind kind : CostGrouping.Kind.values()) {
                Instant since = TODAY.minus(Duration.ofDays(days));
                CostQuery query = new CostQuery(
                        new HistoryFilter(
                                null,
                                null,
                                LabelSelector.EVERYTHING,
                                null,
                                null,
                                null,
                                since,
                                CostResolution.MONTH.next(TODAY)),
                        new CostGrouping(kind, "key-1"),
                        CostResolution.DAY,
                        10_001);
                CostSummary summary = history.summarize(query, List.of(), TODAY);
                double millis = medianMillis(5, run -> history.summarize(query, List.of(), TODAY));
                System.out.printf(
                        "%3d days by %-10s %,6d items %,6.0f ms%n",
                        days, kind, summary.items().size(), millis);
                assertThat(summary.totals().cost()).isCloseTo(CLUSTERS * days * 100.0, withinPercentage(0.001));
                assertThat(millis).isLessThan(2000);
            }
        }
    }

    @Test
    void recordingCostsLittleBesidePlanning() {
        Snapshot large = LargeSnapshot.steady(5000, 3000);
        Decision decision = Planner.plan(large);
        double planning = medianMillis(5, run -> Planner.plan(large));
        double charging = medianMillis(21, run -> CostAllocator.hourly(large, decision));
        System.out.printf(
                "%,d pods: planning %.0f ms, charging %.0f ms, a write %.0f ms. A write for a usual cluster: %.1f ms%n",
                large.cluster().pods().size(),
                planning,
                charging,
                writeMillis(CostAllocator.hourly(large, decision), 21),
                writeMillis(usualCharges(), 601));
        assertThat(charging).isLessThan(planning / 2);
    }

    private double writeMillis(Charges hourly, int runs) {
        ClusterSettings cluster = JournalEntries.cluster("written", Map.of());
        Duration interval = Duration.ofSeconds(30);
        return medianMillis(runs, run -> {
            Instant since = TODAY.plus(interval.multipliedBy(run));
            Accrual accrual = new Accrual(cluster, since, since.plus(interval), hourly.over(interval));
            new TransactionTemplate(transactions)
                    .executeWithoutResult(status -> store.add(new CostLedger.Entry(
                            cluster, List.of(accrual), new CostLedger.Cursor(accrual.until(), hourly), null)));
        });
    }

    /** A month gets the amounts of one day, which changes neither its size nor the time that it takes to read. */
    private void fill() {
        for (int i = 0; i < CLUSTERS; i++) {
            ClusterSettings cluster = JournalEntries.cluster("c" + i, Map.of("env", "prod"));
            store.addPast(
                    cluster,
                    CostResolution.DAY,
                    List.of(new Accrual(cluster, TODAY, CostResolution.DAY.next(TODAY), usualCharges())));
        }
        jdbc.sql("CREATE TABLE template AS SELECT * FROM cost_day; TRUNCATE cost_day; SET timezone = 'UTC'")
                .update();
        Instant first = TODAY.minus(Duration.ofDays(DAYS));
        copy("cost_day", "1 day", first, TODAY.minusSeconds(1));
        copy("cost_month", "1 month", CostResolution.MONTH.floor(first), TODAY);
        jdbc.sql("VACUUM ANALYZE").update();
        System.out.println("Days and months take "
                + jdbc.sql(
                                "SELECT pg_size_pretty(pg_total_relation_size('cost_day') + pg_total_relation_size('cost_month'))")
                        .query(String.class)
                        .single());
    }

    private void copy(String table, String length, Instant first, Instant last) {
        jdbc.sql(COPY.formatted(table))
                .params(Map.of("length", length, "first", first.toString(), "last", last.toString()))
                .update();
    }

    /** Returns the charges of a cluster with 5 groups, 40 namespaces, and 15 label keys of 10 values each. */
    private Charges usualCharges() {
        Map<String, CostShares> labels = new HashMap<>();
        for (int key = 0; key < 15; key++) {
            labels.put("key-" + key, shares("value", 10, 6));
        }
        return new Charges(
                new CostTotals(100, 30, 0, 5, 480, 0, 0),
                shares("group", 5, 40),
                shares("group", 5, 12),
                shares("namespace", 40, 3.5),
                labels,
                false,
                Map.of());
    }

    private CostShares shares(String prefix, int count, double most) {
        Map<String, Double> amounts = new HashMap<>();
        int first = random.nextInt(20 * count);
        for (int i = 0; i < count; i++) {
            amounts.put(prefix + "-" + (first + i), random.nextDouble(most));
        }
        return new CostShares(amounts);
    }

    private static double medianMillis(int runs, IntConsumer work) {
        double[] millis = new double[runs];
        for (int run = 0; run < runs; run++) {
            long begun = System.nanoTime();
            work.accept(run);
            millis[run] = (System.nanoTime() - begun) / 1e6;
        }
        Arrays.sort(millis);
        return millis[runs / 2];
    }
}
