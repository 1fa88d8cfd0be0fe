package io.plimsoll.journal.cost;

import io.plimsoll.journal.codec.ColumnValues;
import io.plimsoll.journal.codec.JsonDocuments;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.cost.CostShares;
import io.plimsoll.model.cost.CostTotals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.type.TypeReference;

/** What one source cost in one span, hour, day or month. A source is a cluster under one name and set of labels. */
record CostRow(
        int source, Instant since, Instant until, Instant observedSince, Instant observedUntil, Charges charges) {

    private static final int DECIMALS = 12;
    private static final int LONGEST_NAME = 317;
    private static final TypeReference<Map<String, Double>> AMOUNTS = new TypeReference<>() {};
    private static final TypeReference<Map<String, Map<String, Double>>> AMOUNTS_BY_KEY = new TypeReference<>() {};

    static CostRow read(ResultSet row) throws SQLException {
        Map<String, CostShares> labels = new HashMap<>();
        JsonDocuments.read(row.getString("labels"), AMOUNTS_BY_KEY)
                .forEach((key, values) -> labels.put(key, new CostShares(values)));
        return new CostRow(
                row.getInt("source"),
                ColumnValues.instant(row, "since"),
                ColumnValues.instant(row, "until"),
                ColumnValues.instant(row, "observed_since"),
                ColumnValues.instant(row, "observed_until"),
                new Charges(
                        totalsIn(row),
                        sharesIn(row, "node_groups"),
                        sharesIn(row, "idle_by_node_group"),
                        sharesIn(row, "namespaces"),
                        labels,
                        row.getBoolean("label_keys_dropped"),
                        Map.of()));
    }

    static CostTotals totalsIn(ResultSet row) throws SQLException {
        return new CostTotals(
                row.getDouble("cost"),
                row.getDouble("idle"),
                row.getDouble("estimated"),
                row.getDouble("blocked"),
                row.getDouble("node_hours"),
                row.getDouble("unpriced_node_hours"),
                row.getDouble("prepaid_node_hours"));
    }

    /** Returns the same charges as part of the hour, day or month that they are in. */
    CostRow within(CostResolution resolution) {
        return new CostRow(
                source, resolution.floor(since), resolution.next(since), observedSince, observedUntil, charges);
    }

    CostRow plus(CostRow other) {
        return new CostRow(
                source,
                since,
                until,
                Collections.min(List.of(observedSince, other.observedSince)),
                Collections.max(List.of(observedUntil, other.observedUntil)),
                charges.plus(other.charges));
    }

    /** Inserts or replaces the row. A month keeps every name that its days have, so that it equals their sum. */
    void write(JdbcClient jdbc, CostResolution resolution) {
        Charges kept = resolution == CostResolution.MONTH ? charges : charges.bounded();
        CostTotals totals = kept.totals();
        Map<String, Map<String, BigDecimal>> labels = new HashMap<>();
        kept.labels().forEach((key, values) -> labels.put(storable(key), storable(values)));
        jdbc.sql("""
                INSERT INTO %s (source, since, until, observed_since, observed_until, label_keys_dropped, cost, idle, estimated,
                    blocked, node_hours, unpriced_node_hours, prepaid_node_hours, node_groups, idle_by_node_group, namespaces, labels)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?::jsonb, ?::jsonb, ?::jsonb, ?::jsonb)
                ON CONFLICT (source, since) DO UPDATE
                SET observed_since = excluded.observed_since, observed_until = excluded.observed_until,
                    label_keys_dropped = excluded.label_keys_dropped, cost = excluded.cost, idle = excluded.idle,
                    estimated = excluded.estimated, blocked = excluded.blocked, node_hours = excluded.node_hours,
                    unpriced_node_hours = excluded.unpriced_node_hours, prepaid_node_hours = excluded.prepaid_node_hours,
                    node_groups = excluded.node_groups, idle_by_node_group = excluded.idle_by_node_group,
                    namespaces = excluded.namespaces, labels = excluded.labels""".formatted(resolution.table()))
                .param(source)
                .params(Stream.of(since, until, observedSince, observedUntil)
                        .map(ColumnValues::time)
                        .toList())
                .param(kept.labelKeysDropped())
                .params(Stream.of(
                                totals.cost(),
                                totals.idle(),
                                totals.estimated(),
                                totals.blocked(),
                                totals.nodeHours(),
                                totals.unpricedNodeHours(),
                                totals.prepaidNodeHours())
                        .map(CostRow::rounded)
                        .toList())
                .params(Stream.of(kept.nodeGroups(), kept.idleByNodeGroup(), kept.namespaces())
                        .map(shares -> JsonDocuments.write(storable(shares)))
                        .toList())
                .param(JsonDocuments.write(labels))
                .update();
    }

    private static CostShares sharesIn(ResultSet row, String column) throws SQLException {
        return new CostShares(JsonDocuments.read(row.getString(column), AMOUNTS));
    }

    private static Map<String, BigDecimal> storable(CostShares shares) {
        Map<String, BigDecimal> amounts = new HashMap<>();
        shares.amounts().forEach((name, amount) -> amounts.merge(storable(name), rounded(amount), BigDecimal::add));
        return amounts;
    }

    /** Replaces what jsonb refuses, which is NUL and half a surrogate pair, and cuts a name that Kubernetes would refuse. */
    private static String storable(String name) {
        String cut = name.substring(0, Math.min(name.length(), LONGEST_NAME));
        return ColumnValues.text(new String(cut.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8));
    }

    private static BigDecimal rounded(double amount) {
        return BigDecimal.valueOf(amount)
                .setScale(DECIMALS, RoundingMode.HALF_EVEN)
                .stripTrailingZeros();
    }
}
