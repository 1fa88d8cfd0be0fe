package io.plimsoll.journal.postgres;

import io.plimsoll.journal.NoticeStore;
import io.plimsoll.journal.codec.JsonDocuments;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.NoticeUpdate;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Keeps the notices of interruption queues in PostgreSQL. */
@Component
record PostgresNoticeStore(JdbcClient jdbc, TransactionTemplate transaction) implements NoticeStore {
    @Override
    public void put(String queue, List<NoticeUpdate> updates, Instant now) {
        transaction.executeWithoutResult(status -> {
            // This row's lock puts the queue's writers in turn. The deletion comes last and waits for no one.
            jdbc.sql(
                            "INSERT INTO interruption_queue VALUES (?, 1) ON CONFLICT (queue) DO UPDATE SET revision = interruption_queue.revision + 1")
                    .param(queue)
                    .update();
            updates.forEach(update -> putIfNewer(queue, update));
            jdbc.sql("""
                DELETE FROM interruption_notice WHERE (queue, machine, topic) IN (
                    SELECT queue, machine, topic FROM interruption_notice
                    WHERE expires_at < ?::timestamptz - interval '1 day' LIMIT 1000 FOR UPDATE SKIP LOCKED)""").param(utc(now)).update();
        });
    }

    @Override
    public Map<String, Long> revisions(Set<String> queues) {
        return jdbc
                .sql("SELECT queue, revision FROM interruption_queue WHERE queue = ANY (?)")
                .param((Object) queues.toArray(String[]::new))
                .query((row, number) -> Map.entry(row.getString(1), row.getLong(2)))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public List<NoticeUpdate> inForce(String queue, Instant now) {
        return jdbc.sql("""
                SELECT machine, topic, at, expires_at, notice FROM interruption_notice
                WHERE queue = ? AND expires_at > ? AND notice IS NOT NULL ORDER BY machine, topic""")
                .params(queue, utc(now))
                .query((row, number) -> new NoticeUpdate(
                        row.getString(1),
                        row.getString(2),
                        row.getObject(3, OffsetDateTime.class).toInstant(),
                        row.getObject(4, OffsetDateTime.class).toInstant(),
                        JsonDocuments.read(row.getString(5), InterruptionNotice.class)))
                .list();
    }

    private void putIfNewer(String queue, NoticeUpdate update) {
        InterruptionNotice notice = update.notice();
        jdbc.sql("""
                INSERT INTO interruption_notice AS stored VALUES (?, ?, ?, ?, ?, ?::json)
                ON CONFLICT (queue, machine, topic) DO UPDATE
                SET at = excluded.at, expires_at = excluded.expires_at, notice = excluded.notice
                WHERE (excluded.at, excluded.notice IS NULL) > (stored.at, stored.notice IS NULL)""")
                .params(queue, update.machineId(), update.topic(), utc(update.at()), utc(update.expiresAt()))
                .param(notice == null ? null : JsonDocuments.write(notice))
                .update();
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }
}
