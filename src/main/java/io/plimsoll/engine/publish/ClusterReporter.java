package io.plimsoll.engine.publish;

import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.engine.metrics.ClusterMeters;
import io.plimsoll.engine.snapshot.ClusterView;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.planning.state.Safeguards;
import io.plimsoll.registry.Registration;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Reports one cluster's passes and operations: in the log, in the metrics, and in the cluster itself. Only what
 * concerns active groups is written to the cluster. That happens in the background, and no scaling waits for it.
 */
public final class ClusterReporter {
    private final InstantSource clock;
    private final ClusterView view;
    private final ClusterLog log;
    private final ClusterMeters meters;
    private final EventSender events;
    private final StatusMapWriter statusMap;
    private final SoftTainter softTainter;
    private volatile Set<UUID> activeInLastPass = Set.of();

    public ClusterReporter(TaskScheduler scheduler, ClusterView view, ClusterLog log, ClusterMeters meters) {
        this.clock = scheduler;
        this.view = view;
        this.log = log;
        this.meters = meters;
        this.events = new EventSender(scheduler, view, this::writeScope);
        this.statusMap = new StatusMapWriter(scheduler, view, this::writeScope);
        this.softTainter = new SoftTainter(scheduler, view, this::writeScope);
    }

    /** Takes the cluster's name for the log, and removes its metrics once it is deregistered. */
    public void update(Registration registration) {
        log.setName(registration.settings().name());
        if (registration.removedAt() != null) {
            // A new cluster can take the name at once, though this one may still have drains to roll back.
            meters.close();
        }
    }

    public ClusterMeters meters() {
        return meters;
    }

    /** Logs a committed decision. Call it before its operations start, so that their lines follow it. */
    public void logPass(PassRecord pass) {
        Optional.ofNullable(pass.decision()).ifPresent(log::decided);
        pass.operations().forEach(this::operationStartedOrEnded);
    }

    /** Shows a committed report in the cluster and in the metrics. */
    public void publish(Snapshot snapshot, Report report) {
        boolean stale = !Safeguards.staleDataReasons(snapshot).isEmpty();
        activeInLastPass = report.summary().nodeGroups().stream()
                .filter(group -> !stale && group.effectiveMode() == Mode.ACTIVE)
                .map(GroupStatus::id)
                .collect(Collectors.toSet());
        statusMap.update(snapshot, report);
        softTainter.update(snapshot, report);
        List<ScopedEvent> ongoing = new ArrayList<>();
        if (!activeInLastPass.isEmpty()) {
            ongoing.addAll(PendingPodEvents.of(snapshot, report));
            ongoing.addAll(new StatusMapEvents(statusMap.uid()).forReport(report));
        }
        events.replaceOngoing(ongoing.stream().filter(writeScope()::allows).toList(), snapshot.now());
        meters.recordPass(snapshot.settings().name(), report);
    }

    /** Counts the interruptions that a committed pass has recorded, and publishes an Event on each one's node. */
    public void reportInterruptions(PassRecord pass) {
        DecisionRecord decision = pass.decision();
        if (decision == null) {
            return;
        }
        for (Action action : decision.actions()) {
            if (action.type() == ActionType.INTERRUPTION) {
                meters.countInterruption(view.clusterName(), action.target().nodeGroup());
                events.add(DrainEvents.ofInterruption(action, decision));
            }
        }
    }

    /** Measures the time from a batch's first unschedulable pod to the decision, if that scales up. */
    public void recordScaleUpLatency(Instant openedAt, Decision decision) {
        if (decision.actions().stream().anyMatch(action -> action.type() == ActionType.GROW)) {
            meters.recordReactionTime(view.clusterName(), Duration.between(openedAt, clock.instant()));
        }
    }

    /** Logs an operation that is new or has ended, and counts one that has ended. Ignores any other. */
    public void operationStartedOrEnded(Operation operation) {
        boolean ended = operation.step().ended();
        if (ended || operation.revision() == 0) {
            log.operationAtStep(operation);
        }
        if (ended) {
            meters.countEnded(view.clusterName(), operation);
        }
    }

    /** Publishes the Events for the step that the operation has just reached. */
    public void stepReached(Operation operation) {
        List<ScopedEvent> forStep = new ArrayList<>(
                DrainEvents.of(operation, () -> view.watchedState().pods()));
        forStep.addAll(new StatusMapEvents(statusMap.uid()).forStep(operation));
        events.add(forStep);
    }

    /** Removes a deregistered cluster's soft taints in the background. Returns true once that is finished. */
    public boolean removeSoftTaints() {
        boolean wasActive = view.lastPass().stream()
                .flatMap(last -> last.report().summary().nodeGroups().stream())
                .anyMatch(group -> group.effectiveMode() == Mode.ACTIVE);
        // A deregistered cluster no longer claims its UID, so after a restart its snapshot would show no nodes.
        return softTainter.removeAll(view.snapshot(List.of()).withCluster(view.watchedState()), wasActive);
    }

    /** Consults the registration, which may be newer, and the last pass, which knows of other autoscalers. */
    private WriteScope writeScope() {
        Registration registration = view.registration();
        Set<UUID> active = registration.groups().stream()
                .filter(group -> registration.removedAt() == null && group.removedAt() == null)
                .map(Registration.Group::settings)
                .filter(group -> group.mode() == Mode.ACTIVE && activeInLastPass.contains(group.id()))
                .map(GroupSettings::id)
                .collect(Collectors.toSet());
        return new WriteScope(active, registration.settings().mode() == Mode.ACTIVE && !active.isEmpty());
    }
}
