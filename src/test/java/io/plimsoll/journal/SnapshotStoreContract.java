package io.plimsoll.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Checks what the engine and the API rely on in any snapshot store. */
public abstract class SnapshotStoreContract {
    protected final ClusterSettings cluster = JournalEntries.cluster("prod", Map.of());
    private final UUID id = cluster.id();
    private final Lease earlier = new Lease(id, 1);
    private final Lease later = new Lease(id, 2);
    private final Snapshot first = snapshot(true);
    private final Snapshot second = snapshot(false);

    protected abstract SnapshotStore store();

    /** Adds a decision to history, and returns its id. */
    protected abstract UUID decide();

    protected final Snapshot snapshot(boolean withNulls) {
        Snapshot awkward = new AwkwardValues(withNulls).of(Snapshot.class);
        return new Snapshot(
                awkward.now(),
                cluster,
                awkward.cluster(),
                awkward.problems(),
                awkward.groups(),
                awkward.operations(),
                awkward.memory(),
                awkward.watchedUntil(),
                awkward.allowances(),
                List.of(),
                awkward.prices());
    }

    @Test
    void theLatestIsTheLastThatWasStored() {
        assertThat(store().latest(id)).isEmpty();
        store().replaceLatest(earlier, first);
        assertThat(store().latest(id)).contains(first);
        store().replaceLatest(earlier, second);

        assertThat(store().latest(id)).contains(second);
        assertThat(store().latest(UUID.randomUUID())).isEmpty();
    }

    @Test
    void anEarlierHolderNeitherReplacesNorRedatesWhatALaterOneStored() {
        store().replaceLatest(earlier, first);
        store().replaceLatest(later, second);

        store().replaceLatest(earlier, first);
        store().updateLatestTimes(earlier, anHourOn(first));

        assertThat(store().latest(id)).contains(second);
    }

    @Test
    void redatingMovesOnlyTheTimesOfItsOwnHoldersSnapshot() {
        store().updateLatestTimes(earlier, anHourOn(first));
        assertThat(store().latest(id)).isEmpty();
        store().replaceLatest(earlier, first);
        store().updateLatestTimes(later, anHourOn(first));
        assertThat(store().latest(id)).contains(first);

        store().updateLatestTimes(earlier, anHourOn(first));

        Snapshot redated = store().latest(id).orElseThrow();
        assertThat(SnapshotTimes.of(redated)).isEqualTo(anHourOn(first));
        assertThat(SnapshotTimes.of(first).applyTo(redated)).isEqualTo(first);
    }

    @Test
    void aDeletedSnapshotDoesNotComeBackButThoseOfDecisionsStay() {
        UUID decision = decide();
        store().saveForDecision(decision, new DecisionSnapshot(first, 1));
        store().replaceLatest(earlier, first);

        store().deleteLatest(id);
        store().replaceLatest(later, second);
        store().updateLatestTimes(earlier, anHourOn(first));

        assertThat(store().latest(id)).isEmpty();
        assertThat(store().forDecision(decision)).contains(new DecisionSnapshot(first, 1));
    }

    @Test
    void aDecisionKeepsTheFirstSnapshotThatItIsGiven() {
        UUID decision = decide();
        store().saveForDecision(decision, new DecisionSnapshot(second, 7));
        store().saveForDecision(decision, new DecisionSnapshot(first, 8));

        assertThat(store().forDecision(decision)).contains(new DecisionSnapshot(second, 7));
        assertThat(store().forDecision(decide())).isEmpty();
    }

    private static SnapshotTimes anHourOn(Snapshot snapshot) {
        Instant then = snapshot.now().plusSeconds(3600);
        Map<UUID, Instant> listed = new HashMap<>();
        snapshot.groups().forEach(group -> listed.put(group.settings().id(), then.minusSeconds(3)));
        return new SnapshotTimes(then, then.minusSeconds(1), then.minusSeconds(2), listed);
    }
}
