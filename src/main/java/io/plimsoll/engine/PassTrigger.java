package io.plimsoll.engine;

import io.plimsoll.engine.concurrent.CoalescingTask;
import io.plimsoll.engine.concurrent.EngineExecutor.Pool;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.kubernetes.ClusterListener;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.reason.ReasonCode;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts a pass when the cluster changes. Pods that become unschedulable close together are gathered into a batch
 * first, so that one decision packs them all.
 */
final class PassTrigger implements ClusterListener {
    /** While pods keep arriving, a batch stays open for at most this many batch windows. */
    private static final int MAX_BATCH_WINDOWS = 10;

    /**
     * A burst goes on if further pods follow a batch of several within this time, as when manifests are applied one by
     * one. Their batch then waits for a pause this long: nodes for each workload alone cost more than nodes for all.
     */
    private static final Duration BURST_PAUSE = Duration.ofMillis(800);

    /** The batch of a burst that goes on may stay open for this long. */
    private static final Duration LONGEST_BURST_BATCH = Duration.ofSeconds(5);

    /** Nothing tells the loop when the scheduler has bound the pods that new nodes can take. */
    private static final Duration SETTLING_POLL_INTERVAL = Duration.ofSeconds(1);

    private final InstantSource clock;
    private final CoalescingTask passTask;
    private final InterruptionWatch interruptions = new InterruptionWatch();
    private volatile Runnable onDue = () -> {};
    private @Nullable Instant batchOpenedAt;
    private @Nullable Instant closedBatchOpenedAt;
    private Instant lastPodAt = Instant.EPOCH;
    private boolean batchHasSeveral;
    private boolean batchContinuesBurst;

    PassTrigger(UUID clusterId, TaskScheduler scheduler) {
        this.clock = scheduler;
        this.passTask = scheduler.newTask("A pass over cluster " + clusterId, Pool.PLANNING, () -> onDue.run());
    }

    /** Sets what runs when a pass is due. */
    void onDue(Runnable pass) {
        onDue = pass;
    }

    /** Returns the task through which any part of the loop requests a pass. */
    CoalescingTask passTask() {
        return passTask;
    }

    @Override
    public synchronized void podUnschedulable() {
        Instant now = clock.instant();
        if (batchOpenedAt == null) {
            batchContinuesBurst = batchHasSeveral && now.isBefore(lastPodAt.plus(BURST_PAUSE));
            batchHasSeveral = false;
            batchOpenedAt = now;
            passTask.runNow();
        } else {
            batchHasSeveral = true;
        }
        lastPodAt = now;
    }

    @Override
    public void changed() {
        passTask.runNow();
    }

    @Override
    public void nodeMarked(@Nullable Node before, Node after) {
        if (interruptions.nodeMarked(before, after)) {
            passTask.runNow();
        }
    }

    InterruptionWatch interruptions() {
        return interruptions;
    }

    /** Closes the batch if no pod has joined it for the window. Otherwise delays the pass and returns false. */
    synchronized boolean tryCloseBatch(Duration window) {
        if (batchOpenedAt == null) {
            return true;
        }
        Duration pause = window;
        Duration longest = window.multipliedBy(MAX_BATCH_WINDOWS);
        if (batchContinuesBurst && !window.isZero()) {
            pause = Collections.max(List.of(pause, BURST_PAUSE));
            longest = Collections.max(List.of(longest, LONGEST_BURST_BATCH));
        }
        Instant closesAt = Collections.min(List.of(lastPodAt.plus(pause), batchOpenedAt.plus(longest)));
        if (clock.instant().isBefore(closesAt)) {
            passTask.runAt(closesAt);
            return false;
        }
        closedBatchOpenedAt = batchOpenedAt;
        batchOpenedAt = null;
        return true;
    }

    /** Returns when the first pod of the last closed batch was seen. It returns each batch's time only once. */
    synchronized Optional<Instant> takeBatchOpenedAt() {
        Optional<Instant> openedAt = Optional.ofNullable(closedBatchOpenedAt);
        closedBatchOpenedAt = null;
        return openedAt;
    }

    /** Requests an early pass if a purchase waits to see which pods the scheduler leaves over. */
    void runSoonIfSettling(Report report) {
        if (report.pendingPods().stream()
                .flatMap(pods -> pods.reasons().stream())
                .anyMatch(reason -> reason.code() == ReasonCode.SCALE_UP_SETTLING)) {
            passTask.runIn(SETTLING_POLL_INTERVAL);
        }
    }

    /** Requests a pass for when an eviction window or a group's schedule next begins or ends. */
    void runAtNextScheduleChange(Snapshot snapshot) {
        Instant now = snapshot.now();
        Stream.concat(
                        snapshot.policy().scaleDown().evictionWindows().nextChange(now).stream(),
                        snapshot.groups().stream().flatMap(group -> group.settings().nextScheduleChange(now).stream()))
                .min(Comparator.naturalOrder())
                .ifPresent(passTask::runAt);
    }
}
