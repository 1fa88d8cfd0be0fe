package io.plimsoll.journal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;

/** An entry of history, with the name and labels that its cluster had at the time. */
public record Recorded<T>(UUID clusterId, String cluster, Map<String, String> labels, T value) {
    static <T> Recorded<T> in(ResultSet row, Class<T> type) throws SQLException {
        return new Recorded<>(
                row.getObject("cluster_id", UUID.class),
                row.getString("cluster_name"),
                Documents.readLabels(row.getString("cluster_labels")),
                Documents.read(row.getString("document"), type));
    }
}
