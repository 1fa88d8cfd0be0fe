package io.plimsoll.engine.scaledown;

import static io.plimsoll.model.reason.ReasonCode.MOVED_TOO_OFTEN;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChurnTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @Test
    void aWorkloadThatHasUsedUpItsMovesStaysUntilTheHourIsOver() {
        GroupFixture group = movedOnce();

        assertThat(group.target()).isEqualTo(2);
        assertThat(cluster.latest().reason("g-2", MOVED_TOO_OFTEN).message())
                .matches(
                        "ReplicaSet default/web has 1 pod and has had 1 move since \\S+T08:00:\\S+, so .* before \\S+T09:00:\\S+");

        world.restartAfter(Duration.ofSeconds(5));
        world.runTo(world.now().plus(Duration.ofMinutes(55)));
        assertThat(group.target()).isEqualTo(2);
        world.minutes(4);
        assertThat(group.target()).isOne();
    }

    @Test
    void theLimitHoldsBackNoLoweredMaximum() {
        movedOnce().bounds(1, 1);

        world.minutes(1);

        assertThat(cluster.nodes()).containsExactly("g-3");
    }

    @Test
    void theLimitHoldsBackNoRequestedRemoval() {
        cluster.requestRemoval(movedOnce(), "g-2");

        world.minutes(1);

        assertThat(cluster.nodes()).containsExactly("g-3");
    }

    @Test
    void twoHundredReplicasAreGatheredSeveralNodesAtATimeWithinHalfAnHour() {
        GroupFixture group = cluster.group("g", 0, 50).size(50);
        Workload web = app("web").cpu(0.1);
        IntStream.range(0, 4).forEach(unused -> cluster.run(web, cluster.nodes().toArray(String[]::new)));
        cluster.policy(policy -> policy.scanEvery(Duration.ofSeconds(30)));

        world.runTo(world.now().plus(Duration.ofMinutes(30)));

        assertThat(group.target()).isLessThanOrEqualTo(7);
        assertThat(cluster.ready(web)).isEqualTo(200);
        assertThat(cluster.history())
                .map(DecisionRecord::actions)
                .filteredOn(actions -> !actions.isEmpty())
                .first()
                .satisfies(actions -> assertThat(actions)
                        .hasSize(5)
                        .allMatch(action -> action.pods().size() == 4));
    }

    @Test
    void nodesThatGoTogetherDoNotCountOnTheSameRoom() {
        cluster.policy(policy -> policy.noUnneededWait().parallelDrains(9))
                .group("g", 0, 9)
                .size(5);
        cluster.run(app("web").cpu(2), "g-1", "g-2", "g-3", "g-4", "g-5");

        assertThat(cluster.plan().does()).containsExactly("drain g-1", "drain g-2");
    }

    @Test
    void aSteadyLoadOnWellUsedNodesIsNeverEvicted() {
        cluster.policy(policy -> policy.replacing(true).scanEvery(Duration.ofMinutes(1)));
        cluster.group("g", 0, 9).price(0.2).size(3);
        cluster.group("twin", 0, 9).price(0.19);
        cluster.run(app("web").cpu(2.4), "g-1", "g-2", "g-3");

        world.runTo(world.now().plus(Duration.ofHours(6)));

        assertThat(world.interceptor().writes()).isEmpty();
    }

    @Test
    void aScaleInTakesItsShareOfTheMovesAlong() {
        cluster.policy(policy -> policy.noUnneededWait().movesPerHour(1));
        cluster.group("g", 0, 3).size(3);
        Workload web = app("web").cpu(0.8);
        cluster.run(web, "g-2", "g-3", "g-3", "g-3", "g-3", "g-2", "g-2", "g-1", "g-1", "g-1");
        world.minutes(2);
        assertThat(world.interceptor().count("evict")).isEqualTo(3);
        assertThat(cluster.nodes()).hasSize(2);

        // The three oldest pods stay, on two nodes. They do not answer for three moves among ten.
        cluster.deploy(web, 3);
        world.minutes(2);

        assertThat(cluster.nodes()).hasSize(1);
    }

    @Test
    void theNodeThatSavesMostForEachEvictionGoesFirst() {
        cluster.policy(PolicyFixture::noUnneededWait);
        cluster.group("large", 0, 9).of(GroupFixture.node(16, 64)).price(0.8).size(1);
        cluster.group("small", 0, 9).price(0.2).size(1);
        cluster.run(app("web").cpu(1), "large-1", "large-1", "small-1");

        assertThat(cluster.plan().does()).containsExactly("drain large-1");
    }

    @Test
    void anUnneededNodeStaysSoWhileAnotherDrainExhaustsItsPdb() {
        cluster.group("g", 0, 9).size(3);
        Workload web = cluster.run(app("web").cpu(0.5).startsIn(Duration.ofMinutes(2)), "g-1", "g-2", "g-3", "g-3");
        cluster.sandbox().maxUnavailable("web", web, 1);

        world.until(() -> cluster.ready(web) < 4);
        world.seconds(30);

        assertThat(cluster.latest().why("g-2")).contains(ReasonCode.DISRUPTION_BUDGET);
        assertThat(cluster.sandbox().nodes().find("g-2").orElseThrow().marks().deletionCandidate())
                .isTrue();
    }

    /** The only replica is moved off g-1, and the scheduler puts it on g-2, which could go too. */
    private GroupFixture movedOnce() {
        cluster.policy(policy -> policy.noUnneededWait().movesPerHour(1));
        GroupFixture group = cluster.group("g", 1, 3).size(3);
        cluster.run(app("web").cpu(0.5), "g-1");
        cluster.run(app("other").cpu(1), "g-2");
        cluster.run(app("anchor").cpu(2).ownedBy(null), "g-3");
        world.minutes(2);
        return group;
    }
}
