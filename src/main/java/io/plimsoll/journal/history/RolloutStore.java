package io.plimsoll.journal.history;

import io.plimsoll.journal.OperationChangedException;
import io.plimsoll.journal.codec.ColumnValues;
import io.plimsoll.journal.codec.JsonDocuments;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.rollout.Rollout;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Stores and finds rollouts. Requests, pauses and cancellations come from any replica, so these writes need no lease;
 * the engine's writes go through the journal. A write throws {@link OperationChangedException} if another write got
 * there first, or if the group already has an open rollout.
 */
@Component
public class RolloutStore {

    private final JdbcClient jdbc;

    /** A rollout, and its place in the list of its group's. */
    public record Listed(long seq, Rollout rollout) {}

    public RolloutStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Rollout> find(UUID groupId, UUID id) {
        return jdbc.sql("SELECT document FROM rollout WHERE id = ? AND node_group_id = ?")
                .params(id, groupId)
                .query((row, number) -> rolloutIn(row))
                .optional();
    }

    /** Lists a group's rollouts, newest first, starting below the given {@code seq}. */
    public List<Listed> list(UUID groupId, long below, int limit) {
        return jdbc.sql(
                        "SELECT seq, document FROM rollout WHERE node_group_id = ? AND seq < ? ORDER BY seq DESC LIMIT ?")
                .params(groupId, below, limit)
                .query((row, number) -> new Listed(row.getLong("seq"), rolloutIn(row)))
                .list();
    }

    /** Returns the cluster's open rollouts, oldest first. */
    public List<Rollout> open(UUID clusterId) {
        return jdbc.sql("SELECT document FROM rollout WHERE cluster_id = ? AND ended_at IS NULL ORDER BY seq")
                .param(clusterId)
                .query((row, number) -> rolloutIn(row))
                .list();
    }

    /** Stores a new rollout, or a change to one whose revision is still the stored one. Returns the stored copy. */
    public Rollout store(ClusterSettings cluster, Rollout rollout) {
        JdbcClient.StatementSpec statement = rollout.revision() == 0
                ? withEvents("""
                        INSERT INTO rollout (id, cluster_id, node_group_id, source, ended_at, steps, revision, document)
                        VALUES (:id, :clusterId, :groupId, :source, :endedAt, :steps, 1, :document::json)""")
                        .param("groupId", rollout.nodeGroupId())
                        .param("source", HistoryEntry.sourceOf(jdbc, cluster))
                : withEvents("""
                        UPDATE rollout
                        SET ended_at = :endedAt, steps = :steps, revision = revision + 1, document = :document::json
                        WHERE id = :id AND cluster_id = :clusterId AND revision = :revision""").param("revision", rollout.revision());
        Rollout stored = rollout.withNextRevision();
        try {
            int written = statement
                    .param("id", rollout.id())
                    .param("clusterId", cluster.id())
                    .param(
                            "endedAt",
                            rollout.state().ended()
                                    ? ColumnValues.time(rollout.lastStep().at())
                                    : null,
                            Types.TIMESTAMP_WITH_TIMEZONE)
                    .param("steps", rollout.steps().size())
                    .param("document", JsonDocuments.write(stored))
                    .query(Integer.class)
                    .single();
            if (written == 0) {
                throw new OperationChangedException(rollout.id());
            }
            return stored;
        } catch (DuplicateKeyException groupIsTaken) {
            throw new OperationChangedException(rollout.id());
        }
    }

    /** Wraps a write so that it adds an event for each new step, and returns the number of rows written. */
    private JdbcClient.StatementSpec withEvents(String write) {
        return jdbc.sql("WITH written AS (" + write + " RETURNING id, steps), " + """
                announced AS (
                    INSERT INTO event (rollout_id, step)
                    SELECT id, generate_series(coalesce((SELECT steps FROM rollout WHERE id = :id), 0), steps - 1)
                    FROM written)
                SELECT count(*) FROM written""");
    }

    private static Rollout rolloutIn(ResultSet row) throws SQLException {
        return JsonDocuments.read(row.getString("document"), Rollout.class);
    }
}
