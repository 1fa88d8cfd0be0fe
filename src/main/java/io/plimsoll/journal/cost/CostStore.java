package io.plimsoll.journal.cost;

import static java.util.Objects.requireNonNull;

import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.codec.ColumnValues;
import io.plimsoll.journal.codec.JsonDocuments;
import io.plimsoll.journal.history.HistoryEntry;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.cost.Accrual;
import io.plimsoll.model.cost.BlockedCost;
import io.plimsoll.model.cost.Charges;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.ToIntFunction;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;

/** Adds to a cluster's record of costs. A write needs a transaction, and the engine's go through the ledger. */
@Component
public class CostStore {

    private static final TypeReference<Map<String, BlockedCost>> BY_NODE = new TypeReference<>() {};

    private final JdbcClient jdbc;

    private record Position(Instant until, Map<String, BlockedCost> blockedNodes) {}

    public CostStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<CostLedger.Cursor> cursor(UUID clusterId) {
        return jdbc.sql("SELECT until, hourly FROM cost_cursor WHERE cluster_id = ?")
                .param(clusterId)
                .query((row, number) -> new CostLedger.Cursor(
                        ColumnValues.instant(row, "until"),
                        row.getString("hourly") == null
                                ? null
                                : JsonDocuments.read(row.getString("hourly"), Charges.class)))
                .optional();
    }

    /** Returns what each of the cluster's nodes has cost while it was blocked, for those that ever were. */
    public Map<String, BlockedCost> blockedNodes(UUID clusterId) {
        return position(clusterId, "").map(Position::blockedNodes).orElse(Map.of());
    }

    /** Adds the part of the entry that lies after the cluster's cursor, and moves the cursor to its end. */
    public void add(CostLedger.Entry entry) {
        Optional<Position> stored = position(entry.cluster().id(), " FOR UPDATE");
        Instant end = entry.cursor().until();
        Instant start = stored.map(Position::until)
                .orElse(
                        entry.accruals().isEmpty()
                                ? end
                                : entry.accruals().get(0).since());
        if (end.isBefore(start)) {
            return;
        }
        List<CostRow> spans = addGapsAndListSpans(entry, start);
        spans.forEach(span -> span.write(jdbc, CostResolution.MINUTE));
        addTo(CostResolution.HOUR, spans);
        if (!CostResolution.HOUR.next(start).isAfter(end)) {
            fold(entry.cluster().id(), CostResolution.DAY, end);
            fold(entry.cluster().id(), CostResolution.MONTH, end);
        }

        Map<String, BlockedCost> blocked =
                new HashMap<>(stored.map(Position::blockedNodes).orElse(Map.of()));
        spans.forEach(span ->
                span.charges().blockedNodes().forEach((node, cost) -> blocked.merge(node, cost, BlockedCost::plus)));
        if (entry.nodes() != null) {
            blocked.keySet().retainAll(entry.nodes());
        }
        // A first write that races with its own retry fails on the primary key.
        jdbc.sql(
                        stored.isPresent()
                                ? "UPDATE cost_cursor SET until = ?, hourly = ?::json, blocked_nodes = ?::json WHERE cluster_id = ?"
                                : "INSERT INTO cost_cursor (until, hourly, blocked_nodes, cluster_id) VALUES (?, ?::json, ?::json, ?)")
                .param(ColumnValues.time(end))
                .param(
                        entry.cursor().hourly() == null
                                ? null
                                : JsonDocuments.write(entry.cursor().hourly()))
                .params(JsonDocuments.write(blocked), entry.cluster().id())
                .update();
    }

    /** Gives a cluster that has no record yet some whole days or hours, oldest first. It is for simulated clusters. */
    public void addPast(ClusterSettings cluster, CostResolution resolution, List<Accrual> accruals) {
        int source = HistoryEntry.sourceOf(jdbc, cluster);
        accruals.forEach(accrual -> row(source, accrual).write(jdbc, resolution));
    }

    private Optional<Position> position(UUID clusterId, String lock) {
        return jdbc.sql("SELECT until, blocked_nodes FROM cost_cursor WHERE cluster_id = ?" + lock)
                .param(clusterId)
                .query((row, number) -> new Position(
                        ColumnValues.instant(row, "until"),
                        JsonDocuments.read(row.getString("blocked_nodes"), BY_NODE)))
                .optional();
    }

    private List<CostRow> addGapsAndListSpans(CostLedger.Entry entry, Instant start) {
        Map<Map<String, String>, Integer> sources = new HashMap<>();
        ToIntFunction<ClusterSettings> sourceOf =
                cluster -> sources.computeIfAbsent(cluster.labels(), unused -> HistoryEntry.sourceOf(jdbc, cluster));
        List<CostRow> spans = new ArrayList<>();
        Instant covered = start;
        for (Accrual whole : entry.accruals()) {
            if (whole.until().isAfter(covered)) {
                Accrual accrual = whole.from(covered);
                int source = sourceOf.applyAsInt(accrual.cluster());
                addGap(source, covered, accrual.since(), false);
                if (accrual.charges() == null) {
                    addGap(source, accrual.since(), accrual.until(), true);
                } else {
                    spans.add(row(source, accrual));
                }
                covered = accrual.until();
            }
        }
        addGap(sourceOf.applyAsInt(entry.cluster()), covered, entry.cursor().until(), false);
        return spans;
    }

    private static CostRow row(int source, Accrual accrual) {
        return new CostRow(
                source,
                accrual.since(),
                accrual.until(),
                accrual.since(),
                accrual.until(),
                requireNonNull(accrual.charges()));
    }

    /** Adds a gap, or lengthens the one of the same kind that ends where it begins. */
    private void addGap(int source, Instant since, Instant until, boolean unreadable) {
        if (since.isBefore(until)) {
            jdbc.sql("""
                    WITH longer AS (
                        UPDATE cost_gap SET until = :until
                        WHERE source = :source AND until = :since AND unreadable = :unreadable RETURNING 1)
                    INSERT INTO cost_gap (source, since, until, unreadable)
                    SELECT :source, :since, :until, :unreadable WHERE NOT EXISTS (SELECT FROM longer)""")
                    .param("source", source)
                    .param("since", ColumnValues.time(since))
                    .param("until", ColumnValues.time(until))
                    .param("unreadable", unreadable)
                    .update();
        }
    }

    /** Adds the cluster's hours that have ended to their days, or its days to their months. */
    private void fold(UUID clusterId, CostResolution into, Instant endedBy) {
        addTo(
                into,
                jdbc.sql("""
                UPDATE %s SET folded = true
                WHERE NOT folded AND until <= ? AND source IN (SELECT source FROM history_source WHERE cluster_id = ?)
                RETURNING *""".formatted(into.finer().table()))
                        .params(ColumnValues.time(endedBy), clusterId)
                        .query((row, number) -> CostRow.read(row))
                        .list());
    }

    private void addTo(CostResolution resolution, List<CostRow> parts) {
        Map<List<Object>, CostRow> sums = new LinkedHashMap<>();
        for (CostRow part : parts) {
            CostRow row = part.within(resolution);
            sums.merge(List.of(row.source(), row.since()), row, CostRow::plus);
        }
        for (CostRow sum : sums.values()) {
            jdbc.sql("SELECT * FROM " + resolution.table() + " WHERE source = ? AND since = ?")
                    .params(sum.source(), ColumnValues.time(sum.since()))
                    .query((row, number) -> CostRow.read(row).plus(sum))
                    .optional()
                    .orElse(sum)
                    .write(jdbc, resolution);
        }
    }
}
