package io.plimsoll.journal.history;

import io.plimsoll.journal.codec.ColumnValues;
import io.plimsoll.stored.StoredNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Searches one history table, newest first. The cost grows with the number of sources and the page size, not with the
 * length of history, because it reads only each source's newest entries from an index that ends in (source, at, seq).
 * Values are always parameters, never part of the SQL text.
 */
final class HistoryQuery {
    /**
     * A sample of each source's newest entries shows which sources can reach the page, and how far back it can go. The
     * LIMIT of the last subquery keeps PostgreSQL from joining the whole table.
     */
    private static final String MERGE = """
        WITH sample AS (
            SELECT newest.* FROM unnest(:sources::integer[]) AS wanted (source), LATERAL (
                SELECT source, at, seq FROM %2$s entry WHERE source = wanted.source AND %3$s
                ORDER BY at DESC, seq DESC LIMIT :depth) newest
            ORDER BY at DESC, seq DESC LIMIT :limit),
        reach AS (
            SELECT CASE WHEN count(*) = :limit THEN min(at) ELSE '-infinity' END AS back_to FROM sample),
        page AS (
            SELECT newest.* FROM reach, (SELECT DISTINCT source FROM sample) wanted, LATERAL (
                SELECT source, at, seq FROM %2$s entry WHERE source = wanted.source AND %3$s AND at >= back_to
                ORDER BY at DESC, seq DESC LIMIT :limit) newest
            ORDER BY at DESC, seq DESC LIMIT :limit)
        SELECT * FROM page JOIN history_source USING (source), LATERAL (
            SELECT document FROM %1$s WHERE (source, at, seq) = (page.source, page.at, page.seq) LIMIT 1) found
        ORDER BY at DESC, seq DESC""";

    private final String table;
    private final String index;
    private final HistoryFilter filter;
    private final List<String> conditions = new ArrayList<>(List.of("true"));
    private final Map<String, Object> parameters = new HashMap<>();

    /** Starts a search of {@code table}. Conditions apply to the table {@code index}, under the alias {@code entry}. */
    HistoryQuery(String table, String index, HistoryFilter filter, @Nullable HistoryPosition after) {
        this.table = table;
        this.index = index;
        this.filter = filter;
        where("at >= ?", filter.since());
        where("at < ?", filter.until());
        if (after != null) {
            where("at <= ?", after.at());
            where("(at < " + parameter(after.at()) + " OR seq < ?)", after.seq());
        }
    }

    /** Adds a condition with one parameter, unless the value is null. */
    HistoryQuery where(String condition, @Nullable Object value) {
        if (value != null) {
            conditions.add(condition.replace("?", parameter(value)));
        }
        return this;
    }

    <T> List<PositionedEntry<T>> fetch(JdbcClient jdbc, Class<T> type, int limit) {
        return statement(jdbc, "", limit)
                .query((row, number) -> new PositionedEntry<>(
                        HistoryEntry.fromRow(row, type),
                        new HistoryPosition(ColumnValues.instant(row, "at"), row.getLong("seq"))))
                .list();
    }

    /** Builds the statement. The prefix is empty, or a form of EXPLAIN. */
    JdbcClient.StatementSpec statement(JdbcClient jdbc, String prefix, int limit) {
        List<Integer> sources = HistoryEntry.sourcesMatching(jdbc, filter);
        return jdbc.sql(prefix + MERGE.formatted(table, index, String.join(" AND ", conditions)))
                .params(parameters)
                .param("sources", sources.toArray(Integer[]::new))
                .param("depth", limit / Math.max(1, sources.size()) + 1)
                .param("limit", limit);
    }

    private String parameter(Object value) {
        String name = "p" + parameters.size();
        parameters.put(name, column(value));
        return ":" + name;
    }

    private static Object column(Object value) {
        if (value instanceof Instant instant) {
            return ColumnValues.time(instant);
        }
        if (value instanceof Enum<?> constant) {
            return StoredNames.of(constant);
        }
        return value instanceof String text ? ColumnValues.text(text) : value;
    }
}
