package io.plimsoll.engine.cost;

import io.plimsoll.engine.concurrent.CoalescingTask;
import io.plimsoll.engine.concurrent.EngineExecutor.Pool;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.LeaseLostException;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cost.Accrual;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.node.Node;
import io.plimsoll.planning.cost.CostAllocator;
import io.plimsoll.planning.state.Safeguards;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Meters what one cluster costs. The charges that a pass finds hold until the next pass. They are stored in the
 * background, so no scaling waits for that.
 *
 * <p>The ledger always learns at once of a change in the total. So after a crash the next owner can charge the rest of
 * the time for which the last one is known to have watched the cluster. The time in which nobody watched is a gap.
 */
public final class CostMeter {

    private static final Duration WRITE_INTERVAL = Duration.ofSeconds(30);

    /** A last pass that is further ahead of the ledger was made by an owner whose writes had not begun, or failed. */
    private static final Duration MAX_UNWRITTEN = WRITE_INTERVAL.plusSeconds(15);

    /** A handover is no gap if the next pass comes within the scan interval, up to this long, and a margin. */
    private static final Duration MAX_HANDOVER_SCAN = Duration.ofSeconds(10);

    private static final Duration HANDOVER_MARGIN = Duration.ofSeconds(5);

    private final Lease lease;
    private final CostLedger ledger;
    private final InstantSource clock;
    private final CoalescingTask writeTask;
    private final Object writing = new Object();
    private final AccrualBuffer buffer = new AccrualBuffer();

    private @Nullable Reading reading;
    private Instant accruedUntil = Instant.MIN;
    private Instant endsAt = Instant.MAX;

    /** This owner's first reading, until the time before it has been accounted for. */
    private @Nullable Reading takeOver;

    /**
     * What one pass found.
     *
     * @param watchedUntil until when the cluster was watched before that pass
     * @param hourly null if the cluster could not be read
     */
    private record Reading(
            ClusterSettings cluster,
            Instant at,
            Instant watchedUntil,
            @Nullable Charges hourly,
            Set<String> nodes) {

        /** Returns what must not change without the ledger knowing. */
        List<Object> outline() {
            return hourly == null
                    ? List.of(cluster.labels())
                    : List.of(
                            cluster.labels(),
                            hourly.nodeGroups(),
                            hourly.totals().nodeHours());
        }
    }

    public CostMeter(Lease lease, CostLedger ledger, TaskScheduler scheduler) {
        this.lease = lease;
        this.ledger = ledger;
        this.clock = scheduler;
        this.writeTask = scheduler.newTask("Storing the costs of cluster " + lease.clusterId(), Pool.CALLS, this::run);
    }

    /** Takes the charges from a committed pass, and returns those of an hour if the cluster could be read. */
    public Optional<Charges> read(Snapshot snapshot, Decision decision) {
        Charges hourly =
                Safeguards.staleDataReasons(snapshot).isEmpty() ? CostAllocator.hourly(snapshot, decision) : null;
        Set<String> nodes = snapshot.cluster().nodes().stream().map(Node::name).collect(Collectors.toSet());
        take(new Reading(snapshot.settings(), micros(snapshot.now()), micros(snapshot.watchedUntil()), hourly, nodes));
        return Optional.ofNullable(hourly);
    }

    /** Stores what is left of a deregistered cluster, up to its removal. If this owner never read it, that is a gap. */
    public void finish(ClusterSettings cluster, Instant removedAt) {
        synchronized (this) {
            endsAt = micros(removedAt);
            if (reading == null) {
                reading = new Reading(cluster, endsAt, endsAt, null, Set.of());
                accruedUntil = endsAt;
            }
        }
        if (!writeTask.stopped()) {
            write();
            writeTask.stop();
        }
    }

    private synchronized void take(Reading next) {
        if (reading == null) {
            takeOver = next;
            accruedUntil = next.at();
        } else {
            accrueUntil(reading, next.at());
        }
        if (reading == null || !reading.outline().equals(next.outline())) {
            // An accrual is prorated evenly, so one that spanned the change would move cost across it.
            buffer.seal();
            writeTask.runNow();
        }
        reading = next;
    }

    /** A reading goes stale like the data it was made from, so a loop that has stopped passing leaves a gap. */
    private void accrueUntil(Reading last, Instant time) {
        if (time.isAfter(accruedUntil)) {
            Instant end = Collections.min(List.of(time, last.at().plus(ClusterState.STALE_AFTER)));
            buffer.add(last.cluster(), accruedUntil, end, last.hourly());
            accruedUntil = time;
        }
    }

    private void run() {
        try {
            write();
            writeTask.runIn(WRITE_INTERVAL);
        } catch (LeaseLostException lost) {
            writeTask.stop();
        }
    }

    private void write() {
        synchronized (writing) {
            CostLedger.Entry entry;
            Reading first;
            synchronized (this) {
                if (reading == null) {
                    return;
                }
                accrueUntil(reading, Collections.min(List.of(micros(clock.instant()), endsAt)));
                entry = new CostLedger.Entry(
                        reading.cluster(),
                        buffer.seal(),
                        new CostLedger.Cursor(accruedUntil, reading.hourly()),
                        reading.hourly() == null ? null : reading.nodes());
                first = takeOver;
            }
            ledger.accrue(lease, first == null ? entry : withTimeBefore(first, entry));
            synchronized (this) {
                takeOver = null;
                buffer.removeUntil(entry.cursor().until());
            }
        }
    }

    /** Adds the time that the last owner watched and did not store, at the charges that it stored last. */
    private CostLedger.Entry withTimeBefore(Reading first, CostLedger.Entry entry) {
        CostLedger.Cursor stored = ledger.costCursor(lease.clusterId()).orElse(null);
        if (stored == null
                || stored.hourly() == null
                || first.watchedUntil().isAfter(stored.until().plus(MAX_UNWRITTEN))) {
            return entry;
        }
        Instant watchedUntil = Collections.max(List.of(stored.until(), first.watchedUntil()));
        Instant nextPassDue = watchedUntil
                .plus(Collections.min(List.of(first.cluster().policy().scanInterval(), MAX_HANDOVER_SCAN)))
                .plus(HANDOVER_MARGIN);
        boolean seamless = first.hourly() != null && !first.at().isAfter(nextPassDue);
        AccrualBuffer before = new AccrualBuffer();
        before.add(
                first.cluster(),
                stored.until(),
                seamless ? first.at() : Collections.min(List.of(watchedUntil, first.at())),
                stored.hourly());
        List<Accrual> accruals =
                Stream.concat(before.seal().stream(), entry.accruals().stream()).toList();
        return new CostLedger.Entry(entry.cluster(), accruals, entry.cursor(), entry.nodes());
    }

    /** The database keeps no finer time, and a cursor must read back as it was written. */
    private static Instant micros(Instant time) {
        return time.truncatedTo(ChronoUnit.MICROS);
    }
}
