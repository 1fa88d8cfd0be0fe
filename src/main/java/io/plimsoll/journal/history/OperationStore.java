package io.plimsoll.journal.history;

import io.plimsoll.journal.OperationChangedException;
import io.plimsoll.journal.codec.ColumnValues;
import io.plimsoll.journal.codec.JsonDocuments;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.stored.StoredNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Stores and searches operations. Requests and cancellations come from any replica, so these writes need no lease; the
 * engine's writes go through the journal. A write throws {@link OperationChangedException} if another write
 * got there first.
 */
@Component
public class OperationStore {
    private final JdbcClient jdbc;

    public OperationStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<HistoryEntry<Operation>> find(UUID id) {
        return HistoryEntry.find(jdbc, "operation", id, Operation.class);
    }

    /** Lists operations by start time, newest first, starting after the given position if there is one. */
    public List<PositionedEntry<Operation>> list(
            HistoryFilter filter, @Nullable OperationState state, @Nullable HistoryPosition after, int limit) {
        return new HistoryQuery("operation", "operation", filter, after)
                .where("node_group = ?", filter.nodeGroup())
                .where("node = ?", filter.node())
                .where("action = ?", filter.action())
                .where("state = ?", state)
                .fetch(jdbc, Operation.class, limit);
    }

    /** Returns those of the decisions' operations that have succeeded: the id of each, and that of its decision. */
    public Map<UUID, UUID> succeeded(List<UUID> decisionIds) {
        Map<UUID, UUID> decisions = new HashMap<>();
        jdbc.sql("SELECT id, decision_id FROM operation WHERE decision_id = ANY (:ids) AND state = 'SUCCEEDED'")
                .param("ids", decisionIds.toArray(UUID[]::new))
                .query(row -> {
                    decisions.put(row.getObject(1, UUID.class), row.getObject(2, UUID.class));
                });
        return decisions;
    }

    /** Stores a new operation, and returns the stored copy. */
    public Operation add(ClusterSettings cluster, Operation operation) {
        JdbcClient.StatementSpec insert = withEvents("""
                        INSERT INTO operation (id, at, source, cluster_id, decision_id, node_group, node, action,
                                               state, steps, stepped_at, revision, document)
                        VALUES (:id, :at, :source, :clusterId, :decisionId, :group, :node, :action,
                                :state, :steps, :steppedAt, :revision + 1, :document::json)""")
                .param("at", ColumnValues.time(operation.startedAt()))
                .param("source", HistoryEntry.sourceOf(jdbc, cluster))
                .param("action", StoredNames.of(operation.type()));
        return write(insert, cluster.id(), operation);
    }

    /** Stores a change if the operation's revision is still the stored one, and returns the stored copy. */
    public Operation change(UUID clusterId, Operation operation) {
        JdbcClient.StatementSpec update = withEvents("""
                UPDATE operation
                SET decision_id = :decisionId, node_group = :group, node = :node, state = :state, steps = :steps,
                    stepped_at = :steppedAt, revision = revision + 1, document = :document::json
                WHERE id = :id AND cluster_id = :clusterId AND revision = :revision""");
        return write(update, clusterId, operation);
    }

    /** Returns the cluster's running operations, oldest first. */
    public List<Operation> open(UUID clusterId) {
        return jdbc.sql("SELECT document FROM operation WHERE cluster_id = ? AND state = 'RUNNING' ORDER BY seq")
                .param(clusterId)
                .query((row, number) -> JsonDocuments.read(row.getString("document"), Operation.class))
                .list();
    }

    /**
     * Wraps a write so that it adds an event for each new step, and returns the number of rows written. The subquery
     * sees the row as it was before the write.
     */
    private JdbcClient.StatementSpec withEvents(String write) {
        return jdbc.sql("WITH written AS (" + write + " RETURNING id, steps), " + """
                announced AS (
                    INSERT INTO event (operation_id, step)
                    SELECT id, generate_series(coalesce((SELECT steps FROM operation WHERE id = :id), 0), steps - 1)
                    FROM written)
                SELECT count(*) FROM written""");
    }

    private static Operation write(JdbcClient.StatementSpec statement, UUID clusterId, Operation operation) {
        Operation stored = operation.withNextRevision();
        try {
            int written = statement
                    .param("id", operation.id())
                    .param("clusterId", clusterId)
                    .param("group", ColumnValues.optionalText(operation.target().nodeGroup()))
                    .param("node", ColumnValues.optionalText(operation.target().node()))
                    .param("state", StoredNames.of(OperationState.of(operation)))
                    .param("revision", operation.revision())
                    .param("decisionId", operation.decisionId())
                    .param("steps", operation.steps().size())
                    .param("steppedAt", ColumnValues.time(operation.lastStepAt()))
                    .param("document", JsonDocuments.write(stored))
                    .query(Integer.class)
                    .single();
            if (written == 0) {
                throw new OperationChangedException(operation.id());
            }
            return stored;
        } catch (DuplicateKeyException idOrNodeIsTaken) {
            throw new OperationChangedException(operation.id());
        }
    }
}
