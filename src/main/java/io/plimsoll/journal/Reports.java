package io.plimsoll.journal;

import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Summary;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads each cluster's current report. A cluster has none until its first pass. */
@Component
public class Reports {
    private final JdbcClient jdbc;

    Reports(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Summary> summary(UUID clusterId) {
        return Optional.ofNullable(summaries(List.of(clusterId)).get(clusterId));
    }

    public Map<UUID, Summary> summaries(Collection<UUID> clusterIds) {
        return jdbc
                .sql("SELECT cluster_id, summary FROM report WHERE cluster_id = ANY (:ids)")
                .param("ids", clusterIds.toArray(UUID[]::new))
                .query((row, number) -> Map.entry(
                        row.getObject("cluster_id", UUID.class),
                        Documents.read(row.getString("summary"), Summary.class)))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public Optional<Report> report(UUID clusterId) {
        return jdbc.sql("SELECT summary, nodes, pending_pods FROM report WHERE cluster_id = :id")
                .param("id", clusterId)
                .query((row, number) -> reportIn(row))
                .optional();
    }

    static Report reportIn(ResultSet row) throws SQLException {
        return new Report(
                Documents.read(row.getString("summary"), Summary.class),
                Documents.readList(row.getString("nodes"), NodeVerdict.class),
                Documents.readList(row.getString("pending_pods"), PendingPods.class));
    }
}
