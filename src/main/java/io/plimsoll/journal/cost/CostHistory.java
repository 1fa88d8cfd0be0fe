package io.plimsoll.journal.cost;

import io.plimsoll.journal.codec.ColumnValues;
import io.plimsoll.journal.history.HistoryEntry;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.cost.CostShares;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Sums the recorded costs over a period. The time that it takes grows with the clusters and the days. */
@Component
public class CostHistory {

    private static final int MAX_GAPS = 100;

    /** The engine writes twice in this time, so a cluster whose record ends earlier is not being watched. */
    private static final Duration MAX_LAG = Duration.ofMinutes(1);

    private static final String TOTALS = """
            source, since, observed_since, observed_until, label_keys_dropped,
            cost, idle, estimated, blocked, node_hours, unpriced_node_hours, prepaid_node_hours""";

    private static final String SERIES = """
            SELECT date_bin(:step::interval, since, 'epoch') AS at,
                greatest(min(observed_since), :since) AS observed_since, least(max(observed_until), :until) AS observed_until,
                bool_or(label_keys_dropped) AS label_keys_dropped,
                sum(cost * weight) AS cost, sum(idle * weight) AS idle, sum(estimated * weight) AS estimated,
                sum(blocked * weight) AS blocked, sum(node_hours * weight) AS node_hours,
                sum(unpriced_node_hours * weight) AS unpriced_node_hours, sum(prepaid_node_hours * weight) AS prepaid_node_hours
            FROM (%s) part GROUP BY 1 ORDER BY 1""";

    /** Takes the rows of the period, and a query on them that has each source's shares. */
    private static final String ITEMS = """
            WITH part AS (%s), share AS (%s)
            SELECT key, sum(cost) AS cost, sum(idle) AS idle, count(DISTINCT cluster_id) AS clusters
            FROM share JOIN history_source USING (source)
            GROUP BY key ORDER BY 2 DESC, key LIMIT :limit""";

    private static final String BY_CLUSTER = """
            SELECT source, cluster_name AS key, sum(cost * weight) AS cost, sum(idle * weight) AS idle
            FROM part JOIN history_source USING (source) GROUP BY 1, 2""";

    private static final String BY_NODE_GROUP = """
            SELECT source, key COLLATE "C", sum(value::float8 * weight::float8) AS cost,
                sum((idle_by_node_group -> key)::float8 * weight::float8) AS idle
            FROM part, jsonb_each(node_groups) GROUP BY 1, 2""";

    private static final String BY_NAME = """
            SELECT source, key COLLATE "C", sum(value::float8 * weight::float8) AS cost, 0 AS idle
            FROM part, jsonb_each(shares) GROUP BY 1, 2""";

    /** What pods without the label requested goes to their cluster's value of it. Rounding errors go nowhere. */
    private static final String BY_LABEL = """
            WITH labelled AS (%s),
            rest AS (
                SELECT source, sum(cost) AS cost, max(cost) AS requested FROM (
                    SELECT source, sum((cost - idle) * weight)::float8 AS cost FROM part GROUP BY 1
                    UNION ALL SELECT source, -cost FROM labelled) terms
                GROUP BY 1)
            SELECT * FROM labelled
            UNION ALL
            SELECT source, coalesce(cluster_labels ->> :key, :unlabelled), cost, 0
            FROM rest JOIN history_source USING (source) WHERE cost > 1e-8 + requested * 1e-8""".formatted(BY_NAME);

    private static final String GAPS = """
            WITH gap AS (
                SELECT cluster_name, since, until, unreadable FROM cost_gap JOIN history_source USING (source)
                WHERE source = ANY (:sources)
                UNION ALL
                SELECT name, until, :now, false
                FROM cost_cursor JOIN unnest(:ids::uuid[], :names::text[]) AS registered (cluster_id, name) USING (cluster_id)
                WHERE until < :overdue),
            within AS (
                SELECT cluster_name, greatest(since, :since) AS since, least(until, :until) AS until, unreadable
                FROM gap WHERE since < :until AND until > :since)
            SELECT *, extract(epoch FROM sum(until - since) OVER ()) AS seconds
            FROM within ORDER BY until DESC, cluster_name LIMIT :limit""";

    private final JdbcClient jdbc;
    private final TransactionTemplate oneView;

    public CostHistory(JdbcClient jdbc, PlatformTransactionManager transactions) {
        this.jdbc = jdbc;
        // The items must add up to the series, though the engine writes between the two queries.
        this.oneView = new TransactionTemplate(transactions);
        oneView.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
    }

    /**
     * Returns what the query selects.
     *
     * @param registered the selected clusters that exist now, and so should have a record up to now
     */
    public CostSummary summarize(CostQuery query, List<ClusterSettings> registered, Instant now) {
        if (!query.since().isBefore(query.until())) {
            return new CostSummary(List.of(), List.of(), List.of(), Duration.ZERO, null);
        }
        return oneView.execute(status -> {
            // Compiling these queries takes longer than running them, and a plan must know how long the period is.
            jdbc.sql("SELECT set_config('jit', 'off', true), set_config('plan_cache_mode', 'force_custom_plan', true)")
                    .query(row -> {});
            Map<String, Object> selection = Map.of(
                    "sources",
                            HistoryEntry.sourcesMatching(jdbc, query.clusters()).toArray(Integer[]::new),
                    "since", ColumnValues.time(query.since()),
                    "until", ColumnValues.time(query.until()));
            List<Map.Entry<CostSummary.Gap, Duration>> gaps = gaps(selection, registered, now);
            return new CostSummary(
                    series(query, selection),
                    items(query, selection),
                    gaps.stream().map(Map.Entry::getKey).toList(),
                    gaps.isEmpty() ? Duration.ZERO : gaps.get(0).getValue(),
                    jdbc.sql("SELECT deleted_before FROM cost_range WHERE deleted_before > :since")
                            .params(selection)
                            .query((row, number) -> ColumnValues.instant(row, "deleted_before"))
                            .optional()
                            .orElse(null));
        });
    }

    private List<CostSummary.Point> series(CostQuery query, Map<String, Object> selection) {
        PeriodRows rows = new PeriodRows(TOTALS, query.since(), query.until(), query.step());
        return jdbc.sql(SERIES.formatted(rows.sql()))
                .params(selection)
                .params(rows.parameters())
                .param(
                        "step",
                        Duration.between(Instant.EPOCH, query.step().next(Instant.EPOCH))
                                .toString())
                .query((row, number) -> new CostSummary.Point(
                        ColumnValues.instant(row, "at"),
                        ColumnValues.instant(row, "observed_since"),
                        ColumnValues.instant(row, "observed_until"),
                        CostRow.totalsIn(row),
                        row.getBoolean("label_keys_dropped")))
                .list();
    }

    private List<CostSummary.Item> items(CostQuery query, Map<String, Object> selection) {
        return switch (query.grouping().kind()) {
            case CLUSTER -> items(query, selection, "source, cost, idle", BY_CLUSTER);
            case NODE_GROUP -> items(query, selection, "source, node_groups, idle_by_node_group", BY_NODE_GROUP);
            case NAMESPACE -> items(query, selection, "source, namespaces AS shares", BY_NAME);
            case LABEL -> items(query, selection, "source, cost, idle, labels -> :key AS shares", BY_LABEL);
        };
    }

    private List<CostSummary.Item> items(
            CostQuery query, Map<String, Object> selection, String columns, String shares) {
        PeriodRows rows = new PeriodRows(columns, query.since(), query.until(), CostResolution.MONTH);
        return jdbc.sql(ITEMS.formatted(rows.sql(), shares))
                .params(selection)
                .params(rows.parameters())
                .param("key", query.grouping().labelKey())
                .param("unlabelled", CostShares.UNLABELLED)
                .param("limit", query.maxItems())
                .query((row, number) -> new CostSummary.Item(
                        row.getString("key"), row.getDouble("cost"), row.getDouble("idle"), row.getInt("clusters")))
                .list();
    }

    /** Returns the latest gaps, each with the length of all. */
    private List<Map.Entry<CostSummary.Gap, Duration>> gaps(
            Map<String, Object> selection, List<ClusterSettings> registered, Instant now) {
        return jdbc.sql(GAPS)
                .params(selection)
                .param("ids", registered.stream().map(ClusterSettings::id).toArray(UUID[]::new))
                .param("names", registered.stream().map(ClusterSettings::name).toArray(String[]::new))
                .param("now", ColumnValues.time(now))
                .param("overdue", ColumnValues.time(now.minus(MAX_LAG)))
                .param("limit", MAX_GAPS)
                .query((row, number) -> Map.entry(
                        new CostSummary.Gap(
                                row.getString("cluster_name"),
                                ColumnValues.instant(row, "since"),
                                ColumnValues.instant(row, "until"),
                                row.getBoolean("unreadable")),
                        Duration.ofMillis((long) Math.ceil(row.getDouble("seconds") * 1000))))
                .list();
    }
}
