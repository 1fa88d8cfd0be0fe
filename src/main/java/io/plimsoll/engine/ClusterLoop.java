package io.plimsoll.engine;

import io.plimsoll.engine.commit.PassCommitter;
import io.plimsoll.engine.concurrent.CoalescingTask;
import io.plimsoll.engine.execution.OperationRunner;
import io.plimsoll.engine.ownership.OwnedCluster;
import io.plimsoll.engine.publish.ClusterReporter;
import io.plimsoll.engine.snapshot.ClusterView;
import io.plimsoll.journal.LeaseLostException;
import io.plimsoll.journal.OperationChangedException;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.planning.Planner;
import io.plimsoll.planning.state.Safeguards;
import io.plimsoll.registry.Registration;
import io.plimsoll.registry.edit.UndecryptableSecretsException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reconciles one cluster. Each {@link #pass} takes a snapshot, asks the planner for a decision, commits that, and
 * starts its operations. A pass never waits for the cluster or a cloud.
 */
final class ClusterLoop implements OwnedCluster.Loop {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterLoop.class);
    private static final Duration INITIAL_SYNC_POLL_INTERVAL = Duration.ofMillis(250);

    private final PassTrigger trigger;
    private final CoalescingTask passTask;
    private final ClusterView view;
    private final PassCommitter committer;
    private final OperationRunner operations;
    private final Deregistration deregistration;
    private final ClusterReporter reporter;
    private final AtomicLong knownRevision = new AtomicLong(-1);
    private final AtomicBoolean reloadNeeded = new AtomicBoolean();

    ClusterLoop(
            PassTrigger trigger,
            ClusterView view,
            PassCommitter committer,
            OperationRunner operations,
            Deregistration deregistration,
            ClusterReporter reporter) {
        this.trigger = trigger;
        this.passTask = trigger.passTask();
        this.view = view;
        this.committer = committer;
        this.operations = operations;
        this.deregistration = deregistration;
        this.reporter = reporter;
        trigger.onDue(this::run);
        view.onListing(this::onGroupListed);
    }

    @Override
    public void updateRevision(long revision) {
        if (knownRevision.getAndSet(revision) != revision) {
            reload();
        }
    }

    @Override
    public void reload() {
        reloadNeeded.set(true);
        passTask.runNow();
    }

    @Override
    public boolean stopped() {
        return passTask.stopped();
    }

    @Override
    public void close() {
        reporter.meters().close();
        view.close();
    }

    /** Reloads the registration if needed, and runs a pass unless it is worth waiting for more data. */
    private void run() {
        try {
            if (reloadNeeded.getAndSet(false) && !reloadRegistration()) {
                passTask.stop();
                return;
            }
            Registration registration = view.registration();
            reporter.update(registration);
            Policy policy = registration.settings().policy();
            passTask.runIn(policy.scanInterval());
            if (view.awaitsInitialSync()) {
                passTask.runIn(INITIAL_SYNC_POLL_INTERVAL);
            } else if (trigger.tryCloseBatch(batchWindow(policy))) {
                reporter.meters().timePass(this::pass);
            }
        } catch (OperationChangedException conflict) {
            passTask.runNow();
        } catch (LeaseLostException lost) {
            LOG.warn("Lost the lease on cluster {}", view.clusterId());
            passTask.stop();
        } catch (RuntimeException failure) {
            // A write that threw may have succeeded, so the next pass reads the registration again.
            reloadNeeded.set(true);
            throw failure;
        }
    }

    /** A doomed node's pods cannot wait for a batch to close. */
    private Duration batchWindow(Policy policy) {
        return trigger.interruptions().takeNews(policy.interruptions(), view.listings())
                ? Duration.ZERO
                : policy.scaleUp().batchWindow();
    }

    private void pass() {
        List<Operation> open = operations.resumeOpenOperations();
        if (cleanUpDeregistered(open)) {
            return;
        }
        List<Rollout> rollouts = view.openRollouts();
        view.claimClusterUid();
        Registration registration = view.registration();
        List<Node> marked = trigger.interruptions().unseenNodes();
        Snapshot snapshot = view.snapshot(open)
                .withRollouts(rollouts)
                .withAllowances(committer.budgets().allowances(registration));
        Decision decision = reporter.meters().timePlanning(() -> Planner.plan(snapshot));
        Optional<PassRecord> committed = committer.reserveAndCommit(registration, snapshot, decision, marked);
        if (committed.isEmpty()) {
            // Another cluster was quicker to use a shared budget, so this one plans again with what is left.
            passTask.runNow();
            return;
        }
        reporter.logPass(committed.get());
        operations.start(committed.get().operations());
        reporter.meters()
                .setHourlyCost(committer
                        .costs()
                        .read(snapshot, decision)
                        .map(Charges::totals)
                        .orElse(null));
        reporter.publish(snapshot, decision.report());
        reporter.reportInterruptions(committed.get());
        if (Safeguards.staleDataReasons(snapshot).isEmpty()) {
            trigger.interruptions().seen(marked);
        }
        trigger.takeBatchOpenedAt().ifPresent(openedAt -> reporter.recordScaleUpLatency(openedAt, decision));
        trigger.runSoonIfSettling(decision.report());
        trigger.runAtNextScheduleChange(snapshot);
    }

    /** Cleans up after deregistered groups or the whole cluster. Returns true if this pass must not plan. */
    private boolean cleanUpDeregistered(List<Operation> open) {
        Optional<Decision> unprotect = deregistration.unprotectMachines(view.registration());
        if (unprotect.isPresent()) {
            committer.commit(view.snapshot(open), unprotect.get(), List.of());
            passTask.runNow();
            return true;
        }
        Optional.ofNullable(view.registration().removedAt())
                .ifPresent(removedAt ->
                        committer.costs().finish(view.registration().settings(), removedAt));
        deregistration.eraseWhenFinished(view.registration(), open, reporter::removeSoftTaints);
        return view.registration().removedAt() != null;
    }

    /** Returns false if the cluster is no longer registered. */
    private boolean reloadRegistration() {
        try {
            return view.reload();
        } catch (UndecryptableSecretsException failure) {
            // What has been deregistered can be erased without its secrets, and the rest may then load.
            if (failure.removed().filter(deregistration::eraseUndecryptable).isEmpty()) {
                throw failure;
            }
            return reloadRegistration();
        }
    }

    private void onGroupListed(boolean changed) {
        operations.wakePollingGroups();
        if (changed) {
            passTask.runNow();
        }
    }
}
