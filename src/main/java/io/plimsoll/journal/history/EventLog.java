package io.plimsoll.journal.history;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.StepRecord;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutStep;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Puts decisions and operation steps in one order that all replicas see alike. An event is stored in the same
 * transaction as its decision or step, and gets its position only after that has committed. So no event appears at a
 * position that a reader has passed, and a slow transaction delays no other's events.
 */
@Component
public class EventLog {
    private static final int BATCH_SIZE = 5000;

    private final JdbcClient jdbc;

    /** The positions from which a reader can resume, both ends included. */
    public record Range(long deletedUpTo, long newest) {
        public boolean contains(long position) {
            return deletedUpTo <= position && position <= newest;
        }
    }

    public sealed interface Event {
        long position();

        HistoryEntry<?> entry();
    }

    public record Decided(long position, HistoryEntry<DecisionRecord> entry) implements Event {}

    /** An operation reached a step. The entry holds the operation's current state, which may be past that step. */
    public record Stepped(long position, HistoryEntry<Operation> entry, StepRecord step) implements Event {}

    /** A rollout reached a state. The entry holds the rollout as it is now, which may be past that state. */
    public record RolloutStepped(long position, HistoryEntry<Rollout> entry, RolloutStep step) implements Event {}

    EventLog(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Gives positions to committed events. Each batch is one statement, so a stalled replica holds no lock. */
    public Range assignPositions() {
        int numbered;
        do {
            numbered = jdbc.sql("""
        WITH locked AS (
            SELECT newest FROM event_range WHERE EXISTS (SELECT FROM event WHERE position IS NULL) FOR UPDATE),
        due AS (
            SELECT seq, newest + row_number() OVER (ORDER BY seq) AS position
            FROM locked, (SELECT seq FROM event WHERE position IS NULL ORDER BY seq LIMIT ?) waiting),
        numbered AS (
            UPDATE event SET position = due.position FROM due
            WHERE event.seq = due.seq AND event.position IS NULL
            RETURNING event.position),
        moved AS (
            UPDATE event_range SET newest = (SELECT max(position) FROM numbered) WHERE EXISTS (SELECT FROM numbered))
        SELECT count(*) FROM due""").param(BATCH_SIZE).query(Integer.class).single();
        } while (numbered == BATCH_SIZE);
        return range();
    }

    public Range range() {
        return jdbc.sql("SELECT deleted_up_to, newest FROM event_range")
                .query((row, number) -> new Range(row.getLong(1), row.getLong(2)))
                .single();
    }

    /** Returns the events after position {@code after}, up to and including {@code last}. */
    public List<Event> between(long after, long last) {
        return jdbc.sql("""
        SELECT position, step, history_source.*, rollout_id,
               coalesce(decision.document, operation.document, rollout.document) AS document
        FROM event
        LEFT JOIN decision ON decision.id = event.decision_id
        LEFT JOIN operation ON operation.id = event.operation_id
        LEFT JOIN rollout ON rollout.id = event.rollout_id
        JOIN history_source ON history_source.source = coalesce(decision.source, operation.source, rollout.source)
        WHERE position > ? AND position <= ? ORDER BY position""")
                .params(after, last)
                .query((row, number) -> eventIn(row))
                .list();
    }

    private static Event eventIn(ResultSet row) throws SQLException {
        long position = row.getLong("position");
        if (row.getObject("step") == null) {
            return new Decided(position, HistoryEntry.fromRow(row, DecisionRecord.class));
        }
        if (row.getObject("rollout_id") != null) {
            HistoryEntry<Rollout> rollout = HistoryEntry.fromRow(row, Rollout.class);
            return new RolloutStepped(position, rollout, rollout.value().steps().get(row.getInt("step")));
        }
        HistoryEntry<Operation> operation = HistoryEntry.fromRow(row, Operation.class);
        return new Stepped(position, operation, operation.value().steps().get(row.getInt("step")));
    }
}
