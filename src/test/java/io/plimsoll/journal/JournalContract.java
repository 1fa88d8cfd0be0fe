package io.plimsoll.journal;

import static io.plimsoll.journal.JournalEntries.NOW;
import static io.plimsoll.journal.JournalEntries.decision;
import static io.plimsoll.journal.JournalEntries.drain;
import static io.plimsoll.journal.JournalEntries.grow;
import static io.plimsoll.journal.JournalEntries.lastPass;
import static io.plimsoll.journal.JournalEntries.planned;
import static io.plimsoll.journal.JournalEntries.verdict;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.OperationProgress;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks what the engine relies on in any journal and its leases. */
public abstract class JournalContract {
    protected final ClusterSettings cluster = JournalEntries.cluster("prod", Map.of("env", "prod"));
    protected final UUID id = cluster.id();

    protected abstract Journal journal();

    /** Returns a replica's leases. The same name gives the same replica, as after a restart. */
    protected abstract Leases replica(String name);

    /** Moves the store's clock on. */
    protected abstract void elapse(Duration time);

    /** Returns the cluster's decisions, oldest first. */
    protected abstract List<DecisionRecord> decisions(UUID clusterId);

    @Test
    void oneReplicaAtATimeHoldsACluster() {
        acquire("a");

        assertThat(replica("b").acquire(id)).isEmpty();
        assertThat(replica("b").acquire(UUID.randomUUID())).isPresent();
    }

    @Test
    void aLeaseLastsWhileItIsRenewed() {
        Lease lease = acquire("a");
        elapse(Duration.ofSeconds(12));
        assertThat(replica("a").renew(List.of(lease))).containsExactly(lease);
        elapse(Duration.ofSeconds(12));

        assertThat(replica("b").acquire(id)).isEmpty();
        commit(lease, lastPass(NOW));
        assertThat(journal().lastPass(id)).contains(lastPass(NOW));
    }

    @Test
    void aPassIsRefusedWholeIfItsRolloutHasChangedOrItsGroupHasAnother() {
        Lease lease = acquire("a");
        GroupSettings group =
                new Simulation().cluster("prod").group("web", 0, 1).registered();
        Rollout first = Rollout.begin(UUID.randomUUID(), group, null, NOW);
        BiConsumer<Instant, Rollout> commit = (at, rollout) ->
                journal().commit(lease, new PassRecord(cluster, lastPass(at), null, null, List.of(), List.of(rollout)));
        commit.accept(NOW, first);
        Rollout stored = journal().openRollouts(id).get(0);
        commit.accept(NOW, stored.moveTo(RolloutState.PAUSED, NOW, "Paused."));
        Rollout second = Rollout.begin(UUID.randomUUID(), group, null, NOW);

        for (Rollout refused : List.of(stored.moveTo(RolloutState.SUCCEEDED, NOW, "Done."), second)) {
            assertThatThrownBy(() -> commit.accept(NOW.plusSeconds(1), refused))
                    .isInstanceOf(OperationChangedException.class);
        }

        assertThat(journal().lastPass(id)).contains(lastPass(NOW));
        commit.accept(NOW, journal().openRollouts(id).get(0).moveTo(RolloutState.CANCELLED, NOW, "Cancelled."));
        commit.accept(NOW, second);
        assertThat(journal().openRollouts(id)).containsExactly(second.withNextRevision());
    }

    @Test
    void onlyItsOwnerDeletesAClustersLastPass() {
        Lease old = acquire("a");
        commit(old, lastPass(NOW));
        Lease lease = acquire("a");

        assertThatThrownBy(() -> journal().deleteLastPass(old)).isInstanceOf(LeaseLostException.class);
        assertThat(journal().lastPass(id)).isPresent();
        journal().deleteLastPass(lease);
        assertThat(journal().lastPass(id)).isEmpty();
    }

    @Test
    void anExpiredLeaseIsLostEvenIfNoOneHasTakenIt() {
        Lease lease = acquire("a");
        elapse(Leases.TIME_TO_LIVE);

        assertLost(lease);
    }

    @Test
    void anotherReplicaTakesAnExpiredLeaseWithAHigherEpoch() {
        Lease old = acquire("a");
        elapse(Leases.TIME_TO_LIVE);

        Lease current = acquire("b");

        assertThat(current.epoch()).isGreaterThan(old.epoch());
        assertLost(old);
        replica("a").release(old);
        assertThat(replica("b").renew(List.of(current))).containsExactly(current);
    }

    @Test
    void aRestartedReplicaTakesItsLeaseBackAtOnceAndFencesItsFormerSelfOff() {
        Lease old = acquire("a");

        Lease current = acquire("a");

        assertThat(current.epoch()).isGreaterThan(old.epoch());
        assertLost(old);
        replica("a").release(old);
        assertThat(replica("a").renew(List.of(current))).containsExactly(current);
    }

    @Test
    void currentLeasesShowLiveReplicasAndOwnersUntilTheyExpire() {
        replica("attends").heartbeat();
        replica("resigns").heartbeat();
        acquire("resigns");
        replica("resigns").withdrawHeartbeat();

        CurrentLeases roster = replica("reader").currentLeases();

        assertThat(roster.replicas()).contains("attends").doesNotContain("resigns", "reader");
        assertThat(roster.owners()).containsEntry(id, "resigns");
        elapse(Leases.TIME_TO_LIVE);
        assertThat(replica("reader").currentLeases()).isEqualTo(new CurrentLeases("reader", Set.of(), Map.of()));
    }

    @Test
    void aReleasedLeaseIsFreeAtOnce() {
        Lease lease = acquire("a");

        replica("a").release(lease);

        assertLost(lease);
        assertThat(acquire("b").epoch()).isGreaterThan(lease.epoch());
    }

    @Test
    void aLeaseGivesNoRightOverAnotherCluster() {
        Operation stored = open(acquire("a"), drain("web", "n1"));
        Lease other = replica("a").acquire(UUID.randomUUID()).orElseThrow();

        assertThatThrownBy(() -> commit(other, lastPass(NOW))).isInstanceOf(LeaseLostException.class);
        assertThatThrownBy(() -> journal().updateOperation(other, stored))
                .isInstanceOf(OperationChangedException.class);
    }

    @Test
    void aFormerOwnerCannotMoveAnOperationOn() {
        Lease old = acquire("a");
        Operation stored = open(old, drain("web", "n1"));
        elapse(Leases.TIME_TO_LIVE);
        acquire("b");

        assertThatThrownBy(() -> journal().updateOperation(old, stored.moveTo(Step.CLOSED, NOW, "Closed.")))
                .isInstanceOf(LeaseLostException.class);
        assertThat(journal().openOperations(id)).containsExactly(stored);
    }

    @Test
    void eachWriteRaisesTheRevisionAndAnOlderCopyIsRefused() {
        Lease lease = acquire("a");
        Operation first = open(lease, drain("web", "n1"));

        Operation second = journal().updateOperation(lease, first.moveTo(Step.CLOSED, NOW, "Closed."));

        assertThat(second.revision()).isEqualTo(2);
        assertThatThrownBy(() -> journal().updateOperation(lease, first)).isInstanceOf(OperationChangedException.class);
        assertThat(journal().openOperations(id)).containsExactly(second);
    }

    @Test
    void anOperationIsCreatedOnceAndOnlyByACommit() {
        Lease lease = acquire("a");
        Operation fresh = planned(grow("web", 1));

        assertThatThrownBy(() -> journal().updateOperation(lease, fresh)).isInstanceOf(OperationChangedException.class);
        commit(lease, lastPass(NOW), fresh);
        assertThatThrownBy(() -> commit(lease, lastPass(NOW), fresh)).isInstanceOf(OperationChangedException.class);
    }

    @Test
    void aPassWithOneOvertakenOperationWritesNothing() {
        Lease lease = acquire("a");
        Operation overtaken = open(lease, drain("web", "n1"));
        Operation current = journal().updateOperation(lease, overtaken);
        List<Operation> operations = List.of(planned(grow("web", 1)), overtaken);
        PassRecord pass =
                new PassRecord(cluster, lastPass(NOW.plusSeconds(1)), null, decision(NOW), operations, List.of());

        assertThatThrownBy(() -> journal().commit(lease, pass)).isInstanceOf(OperationChangedException.class);

        assertThat(journal().lastPass(id)).contains(lastPass(NOW));
        assertThat(journal().openOperations(id)).containsExactly(current);
        assertThat(decisions(id)).isEmpty();
    }

    @Test
    void aNodeHasAtMostOneOpenOperation() {
        Lease lease = acquire("a");
        Operation first = open(lease, drain("web", "n1"));
        Operation second = planned(drain("web", "n1"));

        assertThatThrownBy(() -> commit(lease, lastPass(NOW), second)).isInstanceOf(OperationChangedException.class);

        commit(lease, lastPass(NOW), second, first.moveTo(Step.CANCELLED, NOW, "Called off."));
        assertThat(journal().openOperations(id)).containsExactly(second.withNextRevision());
    }

    @Test
    void openOperationsComeOldestFirstHoweverTheyHaveChangedSince() {
        Lease lease = acquire("a");
        Operation first = open(lease, grow("web", 1));
        Operation second = open(lease, grow("web", 2));

        Operation changed = journal().updateOperation(lease, first.moveTo(Step.GROW_SENT, NOW, "Sent."));

        assertThat(journal().openOperations(id)).containsExactly(changed, second);
    }

    @Test
    void theLastPassIsReadBackWhicheverOfItsPartsChanged() {
        Lease lease = acquire("a");
        LastPass full = new AwkwardValues(false).of(LastPass.class);
        LastPass later = new LastPass(
                new Report(
                        lastPass(NOW).report().summary(),
                        full.report().nodes(),
                        full.report().pendingPods()),
                full.memory(),
                full.observedActions());
        LastPass previous = null;

        for (LastPass next : List.of(lastPass(NOW), full, later, lastPass(NOW))) {
            journal().commit(lease, new PassRecord(cluster, next, previous, null, List.of(), List.of()));
            assertThat(journal().lastPass(id)).contains(next);
            previous = next;
        }
    }

    @Test
    void aCommitWhoseAnswerWasLostLeavesNoPartBehind() {
        Lease lease = acquire("a");
        commit(lease, lastPass(NOW));
        commit(lease, lastPass(NOW.plusSeconds(1), verdict("n1", "web", Verdict.NEEDED)));
        LastPass latest = lastPass(NOW.plusSeconds(2));

        journal().commit(lease, new PassRecord(cluster, latest, lastPass(NOW), null, List.of(), List.of()));

        assertThat(journal().lastPass(id)).contains(latest);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyValueComesBackExactly(boolean withNulls) {
        AwkwardValues values = new AwkwardValues(withNulls);
        LastPass lastPass = values.of(LastPass.class);
        DecisionRecord decision = values.of(DecisionRecord.class);
        Operation operation = planned(values.of(Action.class)).with(values.of(OperationProgress.class));

        journal()
                .commit(acquire("a"), new PassRecord(cluster, lastPass, null, decision, List.of(operation), List.of()));

        assertThat(journal().lastPass(id)).contains(lastPass);
        assertThat(decisions(id)).containsExactly(decision);
        assertThat(journal().openOperations(id)).containsExactly(operation.withNextRevision());
    }

    protected Lease acquire(String replica) {
        return replica(replica).acquire(id).orElseThrow();
    }

    protected void commit(Lease lease, LastPass lastPass, Operation... operations) {
        journal().commit(lease, new PassRecord(cluster, lastPass, null, null, List.of(operations), List.of()));
    }

    private Operation open(Lease lease, Action action) {
        Operation operation = planned(action);
        commit(lease, lastPass(NOW), operation);
        return operation.withNextRevision();
    }

    private void assertLost(Lease lease) {
        assertThat(replica("a").renew(List.of(lease))).isEmpty();
        assertThatThrownBy(() -> commit(lease, lastPass(NOW))).isInstanceOf(LeaseLostException.class);
        assertThat(journal().lastPass(id)).isEmpty();
    }
}
