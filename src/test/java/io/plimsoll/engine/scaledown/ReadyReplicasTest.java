package io.plimsoll.engine.scaledown;

import static io.plimsoll.model.reason.ReasonCode.LAST_READY_POD;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.kubernetes.Observation;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadyReplicasTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    private final GroupFixture group = cluster.group("g", 1, 5).size(3);
    private final Workload web = app("web").cpu(0.5).startsIn(Duration.ofSeconds(40));
    private long fewestReady = Long.MAX_VALUE;

    @ParameterizedTest
    @CsvSource({"g-2, g-2", "g-2, g-3"})
    void aServiceWithoutAPdbAlwaysHasAReadyPodWhileItsNodesGo(String one, String other) {
        cluster.run(web, one, other);

        shrinkFor(5);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(fewestReady).isOne();
    }

    @Test
    void aServiceWithoutAPdbKeepsAReadyPodDuringARequestedRemoval() {
        cluster.run(web, "g-2", "g-2", "g-2");
        cluster.requestRemoval(group, "g-2");

        shrinkFor(5);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(fewestReady).isOne();
    }

    @Test
    void theOnlyReadyPodStaysWhileItsSiblingDoesNotStart() {
        Workload broken = cluster.run(app("broken").startsIn(Duration.ofDays(1)), "g-2");
        Pod sibling = cluster.sandbox().pods().runOn(broken, "g-1");
        cluster.sandbox().pods().update(sibling, new PodStatus(PodStatus.Phase.BOUND, "g-1", null, null));

        shrinkFor(8);
        assertThat(cluster.latest().why("g-2")).containsExactly(LAST_READY_POD);
        assertThat(world.interceptor().count("evict")).isZero();

        cluster.requestRemoval(group, "g-2");
        world.minutes(1);
        assertThat(cluster.nodes()).containsExactly("g-1");
    }

    @ParameterizedTest
    @CsvSource({"g-2, g-2", "g-2, g-3"})
    void theLastReadyPodWaitsForAReplacementThatIsMadeLate(String one, String other) {
        cluster.run(web, one, other);
        shrinkFor(0);
        world.until(() -> world.interceptor().count("evict") > 0);

        // As when a quota or a webhook refuses the new pod at first.
        cluster.deploy(web, 1);
        world.minutes(2);
        cluster.deploy(web, 2);
        world.minutes(3);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(fewestReady).isOne();
    }

    @Test
    void aWorkloadThatIsScaledToOneDuringItsMoveDoesNotKeepItsNode() {
        cluster.run(web, "g-2", "g-2");
        shrinkFor(0);
        world.until(() -> world.interceptor().count("evict") > 0);

        cluster.deploy(web, 1);
        world.minutes(7);

        assertThat(cluster.nodes()).containsExactly("g-1");
    }

    @Test
    void aNodeWithAWorkloadsOnlyPodIsTheLastChoice() {
        cluster.policy(PolicyFixture::noUnneededWait);
        group.bounds(2, 5);
        cluster.run(app("single"), "g-1");
        cluster.run(web, "g-2", "g-2", "g-3", "g-3");

        assertThat(cluster.plan().does()).containsExactly("drain g-2");
    }

    @Test
    void podsThatTakeMinutesToStopLeaveOneByOneUnderTheirPdb() {
        Workload database = app("database").ownedBy("StatefulSet").stopsIn(Duration.ofMinutes(10));
        cluster.run(database, "g-2", "g-2");
        cluster.sandbox().maxUnavailable("database", database, 1);

        shrinkFor(22);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(cluster.operations(ActionType.DRAIN)).allMatch(drain -> drain.step() == Step.SUCCEEDED);
    }

    private void shrinkFor(int minutes) {
        cluster.policy(policy -> policy.noUnneededWait().parallelDrains(5));
        cluster.run(app("anchor").ownedBy(null), "g-1");
        world.onTick(() -> fewestReady = Math.min(fewestReady, cluster.ready(web)));
        world.minutes(minutes);
    }

    @Test
    void aReplicaThatAStaleWatchStillShowsReadyDoesNotCount() {
        Simulation lagging = new Simulation();
        ClusterFixture slow = lagging.cluster("slow").policy(PolicyFixture::noScaleDown);
        GroupFixture workers = slow.group("g", 1, 3).size(3);
        slow.run(app("anchor").ownedBy(null), "g-3");
        Workload api = slow.run(app("api").startsIn(Duration.ofMinutes(1)), "g-1", "g-2");
        ClusterState behind = slow.sandbox().state();
        Instant caughtUp = lagging.now().plusSeconds(50);
        lagging.interceptor()
                .intercept((call, port) -> call.is("observe") && lagging.now().isBefore(caughtUp)
                        ? new Observation(slow.sandbox().uid(), behind.withHeardAt(lagging.now()), List.of())
                        : port.get());
        lagging.onTick(() -> assertThat(slow.ready(api)).isPositive());

        slow.requestRemoval(workers, "g-1");
        lagging.seconds(15);
        slow.requestRemoval(workers, "g-2");

        lagging.until(() -> workers.target() == 1);
    }
}
