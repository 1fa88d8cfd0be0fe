package io.plimsoll.journal.history;

import io.plimsoll.journal.codec.ColumnValues;
import java.time.Duration;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes records past their retention time. Each batch is one small statement, so it delays no commit. */
@Component
public class HistoryRetention {
    private static final String MONTH_OF_CUT_OFF = "date_trunc('month', :before::timestamptz, 'UTC')";

    private final JdbcClient jdbc;

    /** The kinds of records. Each statement is a WITH body, whose part {@code gone} has a row per deletion. */
    public enum Kind {
        EVENTS(1000, """
        last AS (
            SELECT max(position) AS position
            FROM (SELECT position, stored_at FROM event WHERE position IS NOT NULL ORDER BY position LIMIT :batch) oldest
            WHERE stored_at < :before),
        moved AS (UPDATE event_range SET deleted_up_to = position FROM last WHERE position > deleted_up_to),
        gone AS (DELETE FROM event WHERE position <= (SELECT position FROM last) RETURNING 1)"""),
        SNAPSHOTS(20, """
        gone AS (
            DELETE FROM decision_snapshot WHERE decision_id = ANY (ARRAY(
                SELECT decision_id FROM decision_snapshot WHERE stored_at < :before ORDER BY stored_at LIMIT :batch))
            RETURNING 1)"""),
        /** An operation's age counts from its end. */
        OPERATIONS(500, """
        gone AS (
            DELETE FROM operation WHERE id = ANY (ARRAY(
                SELECT id FROM operation WHERE state <> 'RUNNING' AND stepped_at < :before
                ORDER BY stepped_at LIMIT :batch))
            RETURNING 1)"""),
        /** A rollout's age counts from its end. One that is open when its group is erased goes at once. */
        ROLLOUTS(50, """
        gone AS (
            DELETE FROM rollout WHERE id = ANY (ARRAY(
                SELECT id FROM rollout
                WHERE ended_at < :before
                OR (ended_at IS NULL AND NOT EXISTS (SELECT FROM node_group WHERE id = rollout.node_group_id))
                LIMIT :batch))
            RETURNING 1)"""),

        /** A decision stays for as long as an operation that it started does. */
        DECISIONS(500, """
        gone AS (
            DELETE FROM decision WHERE id = ANY (ARRAY(
                SELECT id FROM history_source, LATERAL (
                    SELECT id FROM decision
                    WHERE source = history_source.source AND at < :before
                      AND NOT EXISTS (SELECT FROM operation WHERE decision_id = decision.id OFFSET 0)
                    ORDER BY at LIMIT :batch) oldest
                LIMIT :batch))
            RETURNING terms, source, at, seq),
        unindexed AS (
            DELETE FROM decision_term
            WHERE (term, source, at, seq) IN (SELECT unnest(terms), source, at, seq FROM gone))"""),
        COST_SPANS(2000, costRows("gone", "cost_span", "since < :before")),

        /** An hour that has not been added to its day, as a removed cluster's last, stays as long as that day. */
        COST_HOURS(2000, costRows("gone", "cost_hour", "since < :before AND folded")),

        /** Only whole months go, so that each month that is left still equals its days. */
        COSTS(
                2000,
                String.join(
                        ", ",
                        costRows("hours", "cost_hour", "since < " + MONTH_OF_CUT_OFF),
                        costRows("months", "cost_month", "since < " + MONTH_OF_CUT_OFF),
                        "gaps AS (DELETE FROM cost_gap WHERE until < " + MONTH_OF_CUT_OFF + ")",
                        "cursors AS (DELETE FROM cost_cursor WHERE until < " + MONTH_OF_CUT_OFF + ")",
                        costRows("gone", "cost_day", "since < " + MONTH_OF_CUT_OFF),
                        "noted AS (UPDATE cost_range SET deleted_before = greatest(deleted_before, " + MONTH_OF_CUT_OFF
                                + ") WHERE EXISTS (TABLE hours UNION ALL TABLE months UNION ALL TABLE gone))")),

        SOURCES(500, """
        gone AS (
            DELETE FROM history_source WHERE source = ANY (ARRAY(
                SELECT source FROM history_source unused
                WHERE NOT EXISTS (SELECT FROM decision WHERE source = unused.source OFFSET 0)
                  AND NOT EXISTS (SELECT FROM operation WHERE source = unused.source OFFSET 0)
                    AND NOT EXISTS (SELECT FROM cost_span WHERE source = unused.source OFFSET 0)
                    AND NOT EXISTS (SELECT FROM cost_hour WHERE source = unused.source OFFSET 0)
                    AND NOT EXISTS (SELECT FROM cost_day WHERE source = unused.source OFFSET 0)
                    AND NOT EXISTS (SELECT FROM cost_month WHERE source = unused.source OFFSET 0)
                    AND NOT EXISTS (SELECT FROM cost_gap WHERE source = unused.source OFFSET 0)
                    AND NOT EXISTS (SELECT FROM rollout WHERE source = unused.source OFFSET 0)
                LIMIT :batch FOR UPDATE SKIP LOCKED))
            RETURNING 1)"""),
        /** The change that was in force at the cut-off stays, if its cluster has had a pass since. */
        TIMELINE(1000, """
        gone AS (
            DELETE FROM timeline WHERE (cluster_id, at) IN (
                SELECT cluster_id, at FROM timeline old
                WHERE at < :before AND (
                    EXISTS (SELECT FROM timeline WHERE cluster_id = old.cluster_id AND at > old.at AND at <= :before)
                    OR NOT EXISTS (SELECT FROM report WHERE cluster_id = old.cluster_id
                                   AND (overview ->> 'plannedAt')::timestamptz >= :before))
                ORDER BY at LIMIT :batch)
            RETURNING 1)""");

        private final int batch;
        private final String statement;

        Kind(int batch, String statement) {
            this.batch = batch;
            this.statement = statement;
        }

        private static String costRows(String part, String table, String condition) {
            return """
                %s AS (
                    DELETE FROM %2$s WHERE ctid = ANY (ARRAY(SELECT ctid FROM %2$s WHERE %3$s LIMIT :batch))
                    RETURNING 1)""".formatted(part, table, condition);
        }
    }

    HistoryRetention(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns true to only one of the callers within each period of that length, by the database's clock. */
    public boolean claimRound(Duration length) {
        return jdbc.sql("UPDATE retention_round SET due_at = now() + make_interval(secs => ?) WHERE due_at <= now()")
                        .param(length.toSeconds())
                        .update()
                == 1;
    }

    /** Returns the database's time, so that a replica whose clock is wrong deletes nothing early. */
    public Instant now() {
        return jdbc.sql("SELECT now()")
                .query((row, number) -> ColumnValues.instant(row, "now"))
                .single();
    }

    /** Deletes one batch, and returns true if it was full, so that there may be more. */
    public boolean deleteBatch(Kind kind, Instant before) {
        return jdbc.sql("WITH " + kind.statement + " SELECT count(*) FROM gone")
                        .param("before", ColumnValues.time(before))
                        .param("batch", kind.batch)
                        .query(Integer.class)
                        .single()
                >= kind.batch;
    }
}
