package io.plimsoll.engine.scaledown;

import static io.plimsoll.model.reason.ReasonCode.AT_MIN_SIZE;
import static io.plimsoll.model.reason.ReasonCode.DISRUPTION_BUDGET;
import static io.plimsoll.model.reason.ReasonCode.MOVE_FAILED_BEFORE;
import static io.plimsoll.model.reason.ReasonCode.NO_CONTROLLER;
import static io.plimsoll.model.reason.ReasonCode.RECENT_SCALE_UP;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.PassResult.codes;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScaleDownLifecycleTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @Test
    void aNodeGoesOnlyAfterTenUnbrokenMinutes() {
        GroupFixture group = cluster.group("g", 0, 3).size(1);
        world.minutes(9);
        Workload visitor = cluster.deploy(app("visitor"), 1);
        world.seconds(30);
        cluster.deploy(visitor, 0);
        Instant freed = world.now();

        world.minutes(9);
        assertThat(cluster.latest().node("g-1").earliestRemovalAt())
                .isBetween(freed.plusSeconds(600), freed.plusSeconds(612));
        assertThat(world.interceptor().writes()).isEmpty();
        world.minutes(2);
        assertThat(group.target()).isZero();
    }

    @Test
    void timeInWhichNobodyWatchedDoesNotCountAndTheRestSurvivesARestart() {
        GroupFixture group = cluster.group("g", 0, 3).size(1);
        world.minutes(6);
        world.restartAfter(Duration.ofHours(1));

        world.minutes(3);
        assertThat(group.target()).isOne();
        world.minutes(2);
        assertThat(group.target()).isZero();
    }

    @Test
    void growthDelaysRemovalInThatGroupOnly() {
        cluster.policy(PolicyFixture::noUnneededWait);
        GroupFixture grown = cluster.group("grown", 1, 3);
        world.minutes(1);
        grown.bounds(0, 3);
        GroupFixture other = cluster.group("other", 0, 3).size(1);

        world.minutes(8);
        assertThat(List.of(grown.target(), other.target())).containsExactly(1, 0);
        assertThat(cluster.latest().why("grown-1")).containsExactly(RECENT_SCALE_UP);
        world.minutes(2);
        assertThat(grown.target()).isZero();
    }

    @Test
    void anUnreadyNodeWaitsTwentyMinutes() {
        GroupFixture group = cluster.group("g", 1, 3).size(2);
        Workload app = cluster.run(app("a"), "g-2");
        cluster.sandbox().nodes().setReady("g-2", false);
        cluster.run(app("anchor").ownedBy(null), "g-1");

        world.minutes(19);
        assertThat(group.target()).isEqualTo(2);
        world.minutes(4);
        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(cluster.ready(app)).isOne();
    }

    @Test
    void aLoweredMaximumIsReachedWithinThePdbAndByMachineId() {
        GroupFixture group = cluster.policy(policy -> policy.threshold(0).parallelDrains(3))
                .group("g", 1, 6)
                .size(6);
        Workload web = cluster.run(
                app("web").cpu(1).startsIn(Duration.ofSeconds(40)),
                cluster.nodes().toArray(String[]::new));
        cluster.sandbox().maxUnavailable("web", web, 1);
        world.minutes(1);

        group.bounds(1, 3);
        world.until(() -> {
            assertThat(cluster.ready(web)).isGreaterThanOrEqualTo(5);
            return group.target() == 3;
        });
        world.minutes(30);

        assertThat(cluster.ready(web)).isEqualTo(6);
        assertThat(world.interceptor().writes())
                .filteredOn(call -> call.is("remove"))
                .extracting(call -> call.arguments().get(1))
                .hasSize(3)
                .containsExactlyElementsOf(cluster.operations(ActionType.DRAIN).stream()
                        .map(drain -> drain.target().machine())
                        .toList());
    }

    @Test
    void roomThatWasBoughtForADrainIsKeptWhileThePdbRecovers() {
        GroupFixture group =
                cluster.policy(PolicyFixture::noUnneededWait).group("g", 1, 2).size(5);
        GroupFixture spare = cluster.group("spare", 0, 9);
        Workload web = cluster.run(
                app("web").cpu(3.5).startsIn(Duration.ofMinutes(8)),
                cluster.nodes().toArray(String[]::new));
        cluster.sandbox().maxUnavailable("web", web, 1);

        world.minutes(60);

        assertThat(List.of(group.target(), spare.target())).containsExactly(2, 3);
        assertThat(world.interceptor().count("grow")).isOne();
        assertThat(world.interceptor().count("remove")).isEqualTo(3);
        assertThat(cluster.ready(web)).isEqualTo(5);
    }

    @Test
    void oneDrainsUseOfAPdbDoesNotResetTheOtherNodesTimers() {
        GroupFixture group = cluster.group("g", 1, 6).size(4);
        Workload web = cluster.run(app("web").cpu(0.5).startsIn(Duration.ofSeconds(30)), "g-1", "g-2", "g-3", "g-4");
        cluster.sandbox().maxUnavailable("web", web, 1);

        world.minutes(15);

        assertThat(group.target()).isOne();
    }

    @Test
    void nodesThatAreTaintedButNotDeletedAreReusedInOnePass() {
        GroupFixture group = cluster.policy(policy -> policy.parallelDrains(5))
                .group("g", 1, 10)
                .size(10);
        cluster.fill("g-1", "g-2", "g-3", "g-4", "g-5");
        world.until(() -> cluster.closedNodes().size() == 5);

        Workload arrivals = cluster.deploy(big("a"), 3);
        world.minutes(1);

        assertThat(cluster.history())
                .extracting(DecisionRecord::actions)
                .filteredOn(actions -> actions.stream().anyMatch(action -> action.type() == ActionType.CANCEL))
                .singleElement()
                .satisfies(actions -> assertThat(actions).hasSize(3));
        assertThat(world.interceptor().count("grow")).isZero();
        assertThat(cluster.ready(arrivals)).isEqualTo(3);
        assertThat(group.target()).isEqualTo(8);
    }

    @Test
    void aPdbThatCanNeverAllowAnEvictionKeepsItsNodeUntouched() {
        cluster.group("g", 1, 3).size(2);
        cluster.run(app("anchor").ownedBy(null), "g-1");
        cluster.sandbox().minAvailable("solo", cluster.run(app("solo").startsIn(Duration.ofMinutes(4)), "g-2"), 1);

        world.minutes(60);

        assertThat(world.interceptor().writes()).isEmpty();
        assertThat(cluster.latest().reason("g-2", DISRUPTION_BUDGET).remedy().summary())
                .contains("never allow an eviction");
    }

    @Test
    void aMoveThatTheSchedulerSpoiledIsNotTriedAgain() {
        GroupFixture group =
                cluster.policy(policy -> policy.threshold(1)).group("g", 1, 5).size(3);
        cluster.run(app("pinned").cpu(2).consent(EvictionSettings.Consent.NEVER), "g-1", "g-2");
        // The scheduler spreads the two small pods first, which leaves no node with 2 CPUs free.
        cluster.run(app("small").cpu(1), "g-3");
        cluster.run(app("little").cpu(1), "g-3");
        Workload large = cluster.run(app("large").cpu(2), "g-3");

        world.minutes(6 * 60);

        assertThat(cluster.operations(ActionType.DRAIN)).hasSize(1);
        assertThat(group.target()).isEqualTo(3);
        assertThat(cluster.ready(large)).isOne();
        assertThat(cluster.latest().report().nodes())
                .flatMap(node -> codes(node.reasons()))
                .contains(MOVE_FAILED_BEFORE);
    }

    @Test
    void aRequestedRemovalSkipsThresholdAndTimers() {
        GroupFixture group = cluster.group("g", 0, 3).size(2);
        Workload busy = cluster.run(app("busy").cpu(4), "g-1");

        cluster.requestRemoval(group, "g-1");
        world.minutes(1);

        assertThat(cluster.nodes()).containsExactly("g-2");
        assertThat(cluster.ready(busy)).isOne();
    }

    @Test
    void aRequestedRemovalIsRefusedAtTheMinimumThoughTheBoundsConflict() {
        GroupFixture group = cluster.group("g", 2, 3).size(2).bounds(2, 1);

        cluster.requestRemoval(group, "g-1");
        world.minutes(1);

        assertThat(codes(cluster.operations(ActionType.DRAIN).get(0).progress().cancellation()))
                .contains(AT_MIN_SIZE, ReasonCode.BOUNDS_CONFLICT);
    }

    @Test
    void aRequestedRemovalIsRefusedWithEveryReason() {
        GroupFixture group = cluster.group("g", 1, 3).size(1);
        cluster.run(app("bare").ownedBy(null), "g-1");
        cluster.run(app("cache").withLocalVolume("data"), "g-1");

        cluster.requestRemoval(group, "g-1");
        world.minutes(1);

        Operation request = cluster.operations(ActionType.DRAIN).get(0);
        assertThat(request.step()).isEqualTo(Step.CANCELLED);
        assertThat(codes(request.progress().cancellation())).containsExactly(NO_CONTROLLER, ReasonCode.LOCAL_STORAGE);
        assertThat(world.interceptor().writes()).isEmpty();
    }
}
