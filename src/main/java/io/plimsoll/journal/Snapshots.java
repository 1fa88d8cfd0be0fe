package io.plimsoll.journal;

import io.plimsoll.model.Snapshot;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Snapshots in PostgreSQL. Reading one may throw {@link UnreadableSnapshotException}. */
@Component
public class Snapshots implements SnapshotStore {
    private final JdbcClient jdbc;

    Snapshots(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public Optional<Snapshot> latest(UUID clusterId) {
        return jdbc.sql("SELECT times, content FROM latest_snapshot WHERE cluster_id = ? AND content IS NOT NULL")
                .param(clusterId)
                .query((row, number) -> Map.entry(row.getString("times"), row.getBytes("content")))
                .optional()
                // Decoded only once the connection is back in its pool.
                .map(row -> Documents.read(row.getKey(), SnapshotTimes.class)
                        .applyTo(SnapshotCodec.decode(row.getValue())));
    }

    @Override
    public void replaceLatest(Lease lease, Snapshot snapshot) {
        jdbc.sql("""
                INSERT INTO latest_snapshot (cluster_id, epoch, times, content) VALUES (?, ?, ?::json, ?)
                ON CONFLICT (cluster_id) DO UPDATE
                SET epoch = excluded.epoch, times = excluded.times, content = excluded.content
                WHERE latest_snapshot.epoch <= excluded.epoch""")
                .params(
                        lease.clusterId(),
                        lease.epoch(),
                        Documents.write(SnapshotTimes.of(snapshot)),
                        SnapshotCodec.encode(snapshot))
                .update();
    }

    @Override
    public void redateLatest(Lease lease, SnapshotTimes times) {
        jdbc.sql("UPDATE latest_snapshot SET times = ?::json WHERE cluster_id = ? AND epoch = ?")
                .params(Documents.write(times), lease.clusterId(), lease.epoch())
                .update();
    }

    @Override
    public void eraseLatest(UUID clusterId) {
        jdbc.sql("""
                INSERT INTO latest_snapshot (cluster_id, epoch) VALUES (?, ?)
                ON CONFLICT (cluster_id) DO UPDATE SET epoch = excluded.epoch, times = NULL, content = NULL""").params(clusterId, Long.MAX_VALUE).update();
    }

    @Override
    public void keep(UUID decisionId, KeptSnapshot kept) {
        jdbc.sql("""
                INSERT INTO decision_snapshot (decision_id, planner_version, content) VALUES (?, ?, ?)
                ON CONFLICT DO NOTHING""")
                .params(decisionId, kept.plannerVersion(), SnapshotCodec.encode(kept.snapshot()))
                .update();
    }

    @Override
    public Optional<KeptSnapshot> keptBy(UUID decisionId) {
        return jdbc.sql("SELECT planner_version, content FROM decision_snapshot WHERE decision_id = ?")
                .param(decisionId)
                .query((row, number) -> Map.entry(row.getInt("planner_version"), row.getBytes("content")))
                .optional()
                .map(row -> new KeptSnapshot(SnapshotCodec.decode(row.getValue()), row.getKey()));
    }
}
