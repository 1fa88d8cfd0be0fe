package io.plimsoll.journal;

import io.plimsoll.model.cluster.Requirement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A search of one history table, newest first. Only the journal's own text enters the SQL; values are parameters. */
final class HistoryQuery {
    private final String table;
    private final List<String> conditions = new ArrayList<>(List.of("true"));
    private final List<Object> parameters = new ArrayList<>();

    /** Starts with the parts of the filter that both tables keep alike. */
    HistoryQuery(String table, HistoryFilter filter) {
        this.table = table;
        where("cluster_id = ?", filter.clusterId());
        where("cluster_name = ?", filter.clusterName());
        where("at >= ?", filter.since());
        where("at < ?", filter.until());
        filter.labels().requirements().forEach(this::whereLabel);
    }

    /** Adds a condition with one parameter, unless the value is null. */
    HistoryQuery where(String condition, @Nullable Object value) {
        if (value != null) {
            conditions.add(condition);
            parameters.add(column(value));
        }
        return this;
    }

    /** Entries that are older than the one with the id {@code after}, if that is given. */
    <T> List<Recorded<T>> fetch(JdbcClient jdbc, Class<T> type, @Nullable UUID after, int limit) {
        where("(at, seq) < (SELECT at, seq FROM " + table + " WHERE id = ?)", after);
        return jdbc.sql("SELECT cluster_id, cluster_name, document FROM " + table + " WHERE "
                        + String.join(" AND ", conditions) + " ORDER BY at DESC, seq DESC LIMIT ?")
                .params(parameters)
                .param(limit)
                .query((row, number) -> Recorded.in(row, type))
                .list();
    }

    private void whereLabel(Requirement requirement) {
        // A label that is not a number gives null, and so fails both comparisons.
        String number = "substring(label FROM '^[0-9]{1,18}$')::bigint";
        String test = switch (requirement.operator()) {
            case IN -> "label = ANY (wanted)";
            case NOT_IN -> "label IS NULL OR label <> ALL (wanted)";
            case EXISTS -> "label IS NOT NULL";
            case DOES_NOT_EXIST -> "label IS NULL";
            case GT -> number + " > wanted[1]::bigint";
            case LT -> number + " < wanted[1]::bigint";
        };
        conditions.add("(SELECT " + test + " FROM (VALUES (cluster_labels ->> ?, ?::text[])) AS term (label, wanted))");
        parameters.add(Columns.text(requirement.key()));
        parameters.add(Columns.texts(requirement.values().stream()));
    }

    private static Object column(Object value) {
        if (value instanceof Instant instant) {
            return Columns.time(instant);
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        return value instanceof String text ? Columns.text(text) : value;
    }
}
