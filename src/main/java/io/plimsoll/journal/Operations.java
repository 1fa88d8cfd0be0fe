package io.plimsoll.journal;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.operation.Operation;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The stored operations. Requests and cancellations come from any replica, so these writes need no lease; the engine's
 * go through the {@link Journal}. A write throws {@link OperationChangedException} if another got there first.
 */
@Component
public class Operations {
    private final JdbcClient jdbc;

    Operations(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Recorded<Operation>> find(UUID id) {
        return jdbc.sql("SELECT cluster_id, cluster_name, document FROM operation WHERE id = ?")
                .param(id)
                .query((row, number) -> Recorded.in(row, Operation.class))
                .optional();
    }

    /** The latest to start first, continuing behind the operation {@code after} if that is given. */
    public List<Recorded<Operation>> list(
            HistoryFilter filter, @Nullable OperationState state, @Nullable UUID after, int limit) {
        return new HistoryQuery("operation", filter)
                .where("node_group = ?", filter.nodeGroup())
                .where("node = ?", filter.node())
                .where("action = ?", filter.action())
                .where("state = ?", state)
                .fetch(jdbc, Operation.class, after, limit);
    }

    /** Stores a new operation, and returns the stored copy. */
    public Operation add(ClusterSettings cluster, Operation operation) {
        JdbcClient.StatementSpec insert = jdbc.sql("""
                        INSERT INTO operation (id, at, cluster_id, cluster_name, cluster_labels,
                                               node_group, node, action, state, revision, document)
                        VALUES (:id, :at, :clusterId, :cluster, :labels::jsonb,
                                :group, :node, :action, :state, :revision + 1, :document::json)""")
                .param("at", Columns.time(operation.startedAt()))
                .param("cluster", cluster.name())
                .param("labels", Documents.write(cluster.labels()))
                .param("action", operation.type().name());
        return write(insert, cluster.id(), operation);
    }

    /** Stores a change if the operation's revision is still the stored one, and returns the stored copy. */
    public Operation change(UUID clusterId, Operation operation) {
        JdbcClient.StatementSpec update = jdbc.sql("""
                UPDATE operation
                SET node_group = :group, node = :node, state = :state, revision = revision + 1, document = :document::json
                WHERE id = :id AND cluster_id = :clusterId AND revision = :revision""");
        return write(update, clusterId, operation);
    }

    /** Oldest first. */
    public List<Operation> open(UUID clusterId) {
        return jdbc.sql("SELECT document FROM operation WHERE cluster_id = ? AND state = 'RUNNING' ORDER BY seq")
                .param(clusterId)
                .query((row, number) -> Documents.read(row.getString("document"), Operation.class))
                .list();
    }

    private static Operation write(JdbcClient.StatementSpec statement, UUID clusterId, Operation operation) {
        Operation stored = operation.stored();
        try {
            int written = statement
                    .param("id", operation.id())
                    .param("clusterId", clusterId)
                    .param("group", Columns.optionalText(operation.target().nodeGroup()))
                    .param("node", Columns.optionalText(operation.target().node()))
                    .param("state", OperationState.of(operation).name())
                    .param("revision", operation.revision())
                    .param("document", Documents.write(stored))
                    .update();
            if (written == 0) {
                throw new OperationChangedException(operation.id());
            }
            return stored;
        } catch (DuplicateKeyException idOrNodeIsTaken) {
            throw new OperationChangedException(operation.id());
        }
    }
}
