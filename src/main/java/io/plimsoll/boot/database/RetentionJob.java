package io.plimsoll.boot.database;

import io.plimsoll.access.AuditTrail;
import io.plimsoll.journal.cost.CostResolution;
import io.plimsoll.journal.history.EventLog;
import io.plimsoll.journal.history.HistoryRetention;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;

/** Applies the retention settings once a minute, on whichever replica with an engine asks first. */
@Component
@EnableConfigurationProperties(RetentionJob.Settings.class)
@ConditionalOnBooleanProperty(name = "plimsoll.engine.enabled", matchIfMissing = true)
record RetentionJob(Settings settings, HistoryRetention retention, EventLog events, AuditTrail audit) {
    private static final Logger LOG = LoggerFactory.getLogger(RetentionJob.class);
    static final Duration INTERVAL = Duration.ofMinutes(1);

    /** A long backlog is spread over several rounds, so that each round ends before the next is claimed. */
    private static final Duration MAX_SWEEP_TIME = Duration.ofSeconds(20);

    void runIfDue() {
        try {
            if (retention.claimRound(INTERVAL)) {
                sweep(retention.now());
            }
        } catch (RuntimeException failure) {
            LOG.warn("Old records could not be deleted, which will be tried again: {}", failure.toString());
        }
    }

    private void sweep(Instant now) {
        // Events are deleted by position, and nothing else assigns positions while no event stream is open.
        events.assignPositions();
        audit.deleteBefore(now.minus(settings.audit()));
        long deadline = System.nanoTime() + MAX_SWEEP_TIME.toNanos();
        Set<HistoryRetention.Kind> unfinished = EnumSet.allOf(HistoryRetention.Kind.class);
        while (!unfinished.isEmpty()
                && System.nanoTime() - deadline < 0
                && !Thread.currentThread().isInterrupted()) {
            unfinished.removeIf(kind -> !retention.deleteBatch(kind, now.minus(settings.of(kind))));
        }
    }

    /** The settings for how long each kind of record is kept. */
    @ConfigurationProperties("plimsoll.retention")
    record Settings(
            @DefaultValue("90d") Duration history,
            @DefaultValue("14d") Duration snapshots,
            @DefaultValue("90d") Duration timeline,
            @DefaultValue("400d") Duration audit,
            @DefaultValue("1d") Duration events,
            @DefaultValue("400d") Duration costs) {

        /** Refuses times that would erase everything: a bare number is milliseconds, and 0 may mean "for ever". */
        Settings {
            if (Stream.of(history, snapshots, timeline, audit, events, costs)
                    .anyMatch(time -> time.toHours() < 1 || time.toDays() > 36_500)) {
                throw new IllegalArgumentException(
                        "A retention time must be from 1h to 36500d, with its unit, such as 90d.");
            }
        }

        /** Returns how long the kind is kept. Events are read from history, so they cannot outlast it. */
        Duration of(HistoryRetention.Kind kind) {
            return switch (kind) {
                case EVENTS -> Collections.min(List.of(events, history));
                case SNAPSHOTS -> snapshots;
                case OPERATIONS, ROLLOUTS, DECISIONS, SOURCES -> history;
                case TIMELINE -> timeline;
                // A period that ends within an hour reads that whole hour as spans, and one within a day that day as
                // hours.
                case COST_SPANS -> CostResolution.SPANS_KEPT.plusHours(2);
                case COST_HOURS -> CostResolution.HOURS_KEPT.plusDays(2);
                case COSTS -> costs;
            };
        }
    }
}
