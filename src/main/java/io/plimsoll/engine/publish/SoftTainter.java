package io.plimsoll.engine.publish;

import io.plimsoll.engine.concurrent.CoalescingTask;
import io.plimsoll.engine.concurrent.EngineExecutor.Pool;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.engine.snapshot.ClusterView;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.planning.state.Safeguards;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps Cluster Autoscaler's PreferNoSchedule taint on the nodes that the committed report calls unneeded. Without it,
 * kube-scheduler would prefer exactly those nodes, because they are the emptiest. The nodes that a running rollout has yet to drain get it too.
 *
 * <p>The taint keeps no pod from running and the planner ignores it, so setting it is not an operation and is not in
 * history. The node itself shows whether Plimsoll set the taint, and the next pass makes up for a write that fails.
 */
final class SoftTainter {
    private static final Logger LOG = LoggerFactory.getLogger(SoftTainter.class);
    private static final int MAX_ADDED_PER_BATCH = 10;
    private static final int MAX_REMOVED_PER_BATCH = 100;
    private static final Duration BATCH_INTERVAL = Duration.ofSeconds(5);

    /** Keeps a node whose verdict flaps from being written each time. */
    private static final Duration BACKOFF_AFTER_REMOVAL = Duration.ofMinutes(2);

    /** A deregistered cluster gets this long to answer. Most that stay silent no longer exist. */
    private static final Duration DEREGISTERED_READ_TIMEOUT = Duration.ofMinutes(2);

    private final InstantSource clock;
    private final ClusterView view;
    private final Supplier<WriteScope> scope;
    private final CoalescingTask task;
    private final AtomicReference<Changes> pending = new AtomicReference<>(Changes.NONE);
    private final Map<String, Instant> backoffUntil = new HashMap<>();
    private @Nullable Set<String> taintedAtDeregistration;
    private @Nullable Instant deregisteredSince;

    private record Unneeded(Node node, UUID group) {}

    private record Changes(List<Node> toUntaint, List<Unneeded> toTaint) {
        static final Changes NONE = new Changes(List.of(), List.of());
    }

    SoftTainter(TaskScheduler scheduler, ClusterView view, Supplier<WriteScope> scope) {
        this.clock = scheduler;
        this.view = view;
        this.scope = scope;
        this.task = scheduler.newTask("Tainting unneeded nodes", Pool.PUBLISHING, this::write);
    }

    /** Works out which taints to add and remove. Call it after the report is committed. */
    void update(Snapshot snapshot, Report report) {
        if (!mayWrite(snapshot)) {
            pending.set(Changes.NONE);
            return;
        }
        Set<UUID> writableIds = scope.get().groupIds();
        Map<String, UUID> activeGroups = new HashMap<>();
        report.summary().nodeGroups().stream()
                .filter(group -> writableIds.contains(group.id()))
                .forEach(group -> activeGroups.put(group.name(), group.id()));
        Set<UUID> rolling = groupsWithRunningRollouts(report);
        Map<String, NodeVerdict> verdicts = new HashMap<>();
        report.nodes().forEach(node -> verdicts.put(node.name(), node));
        List<Node> toUntaint = new ArrayList<>();
        List<Unneeded> toTaint = new ArrayList<>();
        for (Node node : snapshot.cluster().nodes()) {
            NodeVerdict verdict = verdicts.get(node.name());
            UUID group = verdict == null ? null : activeGroups.get(verdict.nodeGroup());
            boolean awaitsRollout = verdict != null && rolling.contains(group) && awaitsRollout(verdict);
            if (verdict == null
                    || group == null
                    || !(awaitsRollout || isNextToGo(verdict) || verdict.verdict() == Verdict.DRAINING)) {
                if (node.marks().deletionCandidate()) {
                    toUntaint.add(node);
                }
            } else if (verdict.verdict() != Verdict.DRAINING && !tainted(node)) {
                toTaint.add(new Unneeded(node, group));
            }
        }
        schedule(new Changes(toUntaint, toTaint));
    }

    /**
     * Removes the taints from a deregistered cluster. Taints that appear after the first call belong to a new
     * registration, and stay.
     *
     * @param wasActive whether the cluster may have Plimsoll's taints, as far as is known without reading it
     * @return true once there is nothing left to do
     */
    boolean removeAll(Snapshot snapshot, boolean wasActive) {
        deregisteredSince = Objects.requireNonNullElse(deregisteredSince, snapshot.now());
        if (!Safeguards.staleDataReasons(snapshot).isEmpty()) {
            schedule(Changes.NONE);
            return !wasActive || !snapshot.now().isBefore(deregisteredSince.plus(DEREGISTERED_READ_TIMEOUT));
        }
        List<Node> marked = snapshot.cluster().nodes().stream()
                .filter(node -> node.marks().deletionCandidate())
                .toList();
        Set<String> stillTainted = marked.stream().map(Node::uid).collect(Collectors.toCollection(HashSet::new));
        Optional.ofNullable(taintedAtDeregistration).ifPresent(stillTainted::retainAll);
        taintedAtDeregistration = stillTainted;
        List<Node> toUntaint = marked.stream()
                .filter(node -> stillTainted.contains(node.uid()))
                .toList();
        boolean workLeft = !toUntaint.isEmpty() && mayWrite(snapshot);
        schedule(workLeft ? new Changes(toUntaint, List.of()) : Changes.NONE);
        return !workLeft;
    }

    /**
     * Returns false on stale data, and in a cluster that is registered twice, whose taints are the first
     * registration's.
     */
    private static boolean mayWrite(Snapshot snapshot) {
        return Safeguards.staleDataReasons(snapshot).isEmpty()
                && Safeguards.problems(snapshot, ReasonCode.DUPLICATE_CLUSTER).isEmpty();
    }

    /** Whether the node is unneeded, or waits to be drained now that a cheaper one has been bought for it. */
    private static boolean isNextToGo(NodeVerdict node) {
        return node.verdict() == Verdict.UNNEEDED
                || (node.verdict() == Verdict.BLOCKED
                        && node.reasons().stream().anyMatch(reason -> reason.code() == ReasonCode.REPLACEMENT));
    }

    private static Set<UUID> groupsWithRunningRollouts(Report report) {
        return report.summary().nodeGroups().stream()
                .filter(group -> group.rollout() != null && group.rollout().state() == RolloutState.RUNNING)
                .map(GroupStatus::id)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Whether a rollout has yet to drain the node. Pods that were moved there would soon be moved again. */
    private static boolean awaitsRollout(NodeVerdict node) {
        return node.reasons().stream()
                .anyMatch(reason -> reason.code() == ReasonCode.ROLLOUT_QUEUED
                        || (reason.code() == ReasonCode.ROLLOUT && node.verdict() == Verdict.BLOCKED));
    }

    private static boolean tainted(Node node) {
        return node.marks().deletionCandidate()
                || node.marks().taints().stream().anyMatch(Taint::setByClusterAutoscaler);
    }

    private void schedule(Changes next) {
        pending.set(next);
        if (!next.equals(Changes.NONE)) {
            task.runNow();
        }
    }

    /** Writes until the next batch is due. What a slow API server leaves undone then waits for a newer report. */
    private void write() {
        Instant now = clock.instant();
        Instant nextBatchAt = now.plus(BATCH_INTERVAL);
        task.pauseUntil(nextBatchAt);
        backoffUntil.values().removeIf(end -> !now.isBefore(end));
        Changes work = pending.getAndSet(Changes.NONE);
        work.toUntaint().stream()
                .limit(MAX_REMOVED_PER_BATCH)
                .takeWhile(node -> clock.instant().isBefore(nextBatchAt))
                .forEach(node -> {
                    backoffUntil.put(node.uid(), now.plus(BACKOFF_AFTER_REMOVAL));
                    setTaint(node, false);
                });
        work.toTaint().stream()
                .filter(unneeded -> !backoffUntil.containsKey(unneeded.node().uid()))
                .limit(MAX_ADDED_PER_BATCH)
                .takeWhile(unneeded -> clock.instant().isBefore(nextBatchAt))
                .filter(unneeded -> scope.get().groupIds().contains(unneeded.group()))
                .forEach(unneeded -> setTaint(unneeded.node(), true));
    }

    private void setTaint(Node node, boolean on) {
        try {
            view.connection().setDeletionCandidate(node.name(), node.uid(), on);
        } catch (ClusterException failure) {
            // The cluster's conditions already say if it is unreachable, or if its nodes may not be patched.
            LOG.debug("The soft taint of node {} was not changed. {}", node.name(), failure.getMessage());
        }
    }
}
