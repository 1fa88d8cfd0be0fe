package io.plimsoll.journal.history;

import io.plimsoll.journal.codec.ColumnValues;
import io.plimsoll.journal.codec.JsonDocuments;
import io.plimsoll.model.ClusterSettings;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * An entry of history, with the name and labels that its cluster had at the time. Those are stored once, as a source
 * that many entries refer to.
 */
public record HistoryEntry<T>(UUID clusterId, String cluster, Map<String, String> labels, T value) {
    static <T> Optional<HistoryEntry<T>> find(JdbcClient jdbc, String table, UUID id, Class<T> type) {
        return jdbc.sql("SELECT s.*, document FROM " + table + " JOIN history_source s USING (source) WHERE id = ?")
                .param(id)
                .query((row, number) -> fromRow(row, type))
                .optional();
    }

    static <T> HistoryEntry<T> fromRow(ResultSet row, Class<T> type) throws SQLException {
        return new HistoryEntry<>(
                row.getObject("cluster_id", UUID.class),
                row.getString("cluster_name"),
                JsonDocuments.readLabels(row.getString("cluster_labels")),
                JsonDocuments.read(row.getString("document"), type));
    }

    /** Returns the id of the cluster's source, which it adds if that is new. */
    public static int sourceOf(JdbcClient jdbc, ClusterSettings cluster) {
        Object[] key = {cluster.id(), cluster.name(), JsonDocuments.write(cluster.labels())};
        JdbcClient.MappedQuerySpec<Integer> stored = jdbc.sql("""
        SELECT source FROM history_source
        WHERE cluster_id = ? AND cluster_name = ? AND cluster_labels = ?::jsonb""").params(key).query(Integer.class);
        return stored.optional().orElseGet(() -> {
            jdbc.sql("""
        INSERT INTO history_source (cluster_id, cluster_name, cluster_labels) VALUES (?, ?, ?::jsonb)
        ON CONFLICT DO NOTHING""").params(key).update();
            return stored.single();
        });
    }

    /** Returns the ids of the sources that the filter selects by cluster and labels. */
    public static List<Integer> sourcesMatching(JdbcClient jdbc, HistoryFilter filter) {
        List<Integer> sources = new ArrayList<>();
        jdbc.sql("""
        SELECT source, cluster_labels FROM history_source
        WHERE cluster_id = coalesce(?::uuid, cluster_id) AND cluster_name = coalesce(?::text, cluster_name)""")
                .param(filter.clusterId())
                .param(ColumnValues.optionalText(filter.clusterName()))
                .query(row -> {
                    if (filter.labels().matches(JsonDocuments.readLabels(row.getString("cluster_labels")))) {
                        sources.add(row.getInt("source"));
                    }
                });
        return sources;
    }
}
