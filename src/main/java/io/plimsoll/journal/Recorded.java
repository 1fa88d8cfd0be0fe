package io.plimsoll.journal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;

/** An entry of history, with the name that its cluster had at the time. */
public record Recorded<T>(UUID clusterId, String cluster, T value) {
    static <T> Recorded<T> in(ResultSet row, Class<T> type) throws SQLException {
        return new Recorded<>(
                row.getObject("cluster_id", UUID.class),
                row.getString("cluster_name"),
                Documents.read(row.getString("document"), type));
    }
}
