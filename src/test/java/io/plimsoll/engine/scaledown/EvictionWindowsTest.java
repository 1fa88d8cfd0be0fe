package io.plimsoll.engine.scaledown;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.Windows.berlin;
import static io.plimsoll.testing.simulation.Windows.weekly;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EvictionWindowsTest {
    private static final Instant OPENING = berlin("01-14T02:00");
    private static final Instant CLOSING = berlin("01-14T04:00");

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod")
            .policy(policy ->
                    policy.scanEvery(Duration.ofMinutes(1)).evictingOnly(weekly("02:00", "04:00", DayOfWeek.MONDAY)));
    private final GroupFixture group = cluster.group("g", 1, 5);

    @BeforeEach
    void itIsFriday() {
        world.skipTo(berlin("01-11T12:00:20"));
    }

    @Test
    void anEmptyNodeGoesNowAndALightOneWhenTheWindowOpens() {
        group.size(3);
        cluster.run(app("busy").cpu(3.5), "g-1");
        Workload light = cluster.run(app("light").cpu(0.5), "g-2");

        world.runTo(berlin("01-11T12:30"));
        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
        assertThat(cluster.latest().node("g-2").verdict()).isEqualTo(Verdict.UNNEEDED);
        assertThat(cluster.latest().node("g-2").earliestRemovalAt()).isEqualTo(OPENING);
        assertThat(cluster.latest().why("g-2")).containsExactly(ReasonCode.OUTSIDE_EVICTION_WINDOW);

        world.skipTo(OPENING.minusSeconds(200));
        world.runTo(OPENING.minusSeconds(1));
        assertThat(world.interceptor().count("evict")).isZero();
        world.seconds(2);
        assertThat(cluster.closedNodes()).containsExactly("g-2");
        world.minutes(1);
        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(cluster.ready(light)).isOne();
    }

    @Test
    void growthIsNeverBlocked() {
        Workload jobs = cluster.deploy(big("job"), 3);

        world.minutes(2);

        assertThat(cluster.ready(jobs)).isEqualTo(3);
    }

    @Test
    void aNodeThatWaitsDoesNotKeepOneThatEmptiesLater() {
        group.bounds(2, 5).size(3);
        cluster.fill("g-1");
        cluster.run(app("light").cpu(0.5), "g-2");
        Workload job = cluster.run(app("job").cpu(1), "g-3");
        world.runTo(berlin("01-11T12:15"));
        assertThat(cluster.latest().node("g-2").verdict()).isEqualTo(Verdict.UNNEEDED);

        cluster.deploy(job, 0);
        world.runTo(berlin("01-11T12:30"));

        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
    }

    @Test
    void aNodeWhoseTimeIsUpOnlyAfterTheClosingShowsTheNextOpening() {
        world.skipTo(CLOSING.minusSeconds(300));
        group.size(3);
        cluster.run(app("light").cpu(0.5), "g-2", "g-3");

        PassResult planned = cluster.plan();

        assertThat(planned.node("g-1").earliestRemovalAt()).isEqualTo(CLOSING.plusSeconds(300));
        assertThat(planned.node("g-2").earliestRemovalAt()).isEqualTo(berlin("01-21T02:00"));
    }

    @Test
    void aDrainWithPodsLeftToEvictAtTheClosingIsRolledBack() {
        Workload slow = app("slow").cpu(0.5).startsIn(Duration.ofMinutes(2));
        drainBeginsJustBeforeTheClosing(slow);
        cluster.sandbox().maxUnavailable("slow", slow, 1);

        world.runTo(CLOSING.minusSeconds(1));
        assertThat(cluster.closedNodes()).containsExactly("g-2");
        world.minutes(5);

        assertThat(world.interceptor().writes())
                .filteredOn(call -> call.is("remove"))
                .isEmpty();
        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(cluster.sandbox().pods().of(slow))
                .filteredOn(pod -> "g-2".equals(pod.status().node()))
                .hasSize(1);
        assertThat(PassResult.codes(
                        cluster.operations(ActionType.DRAIN).get(0).progress().cancellation()))
                .containsExactly(ReasonCode.OUTSIDE_EVICTION_WINDOW);
    }

    @Test
    void aDrainThatOnlyWaitsForPodsToStopEnds() {
        drainBeginsJustBeforeTheClosing(app("slow").cpu(0.5).stopsIn(Duration.ofMinutes(2)));

        world.minutes(5);

        assertThat(cluster.operations(ActionType.DRAIN)).singleElement().satisfies(drain -> {
            assertThat(drain.step()).isEqualTo(Step.SUCCEEDED);
            assertThat(drain.lastStepAt()).isAfter(CLOSING);
        });
    }

    @Test
    void theClosingFallsBetweenTwoEvictions() {
        drainBeginsJustBeforeTheClosing(app("quick").cpu(0.5));
        world.interceptor().afterFirst("evict", () -> world.runTo(CLOSING));

        world.minutes(3);

        assertThat(world.interceptor().count("evict")).isOne();
        assertThat(cluster.closedNodes()).isEmpty();
    }

    @Test
    void aboveItsMaximumAGroupLosesOnlyEmptyNodesAndNoRoomIsBoughtBeforeTheWindow() {
        GroupFixture other = cluster.group("other", 0, 5);
        group.bounds(0, 1).size(3);
        cluster.run(big("job"), "g-1", "g-2");

        world.minutes(3);
        assertThat(List.of(group.target(), other.target())).containsExactly(2, 0);
        assertThat(cluster.latest().why("g-1")).contains(ReasonCode.ABOVE_MAX_SIZE, ReasonCode.OUTSIDE_EVICTION_WINDOW);
        assertThat(cluster.latest().condition("g", "WithinBounds").message()).contains("before " + OPENING);

        world.skipTo(OPENING);
        world.minutes(3);
        assertThat(List.of(group.target(), other.target())).containsExactly(1, 1);
    }

    @Test
    void anUnreadyNodeDoesNotWait() {
        group.size(2);
        cluster.run(app("anchor").ownedBy(null), "g-1");
        cluster.run(app("stuck").cpu(0.5), "g-2");
        world.minutes(1);
        cluster.sandbox().nodes().setReady("g-2", false);

        world.runTo(berlin("01-11T12:30"));

        assertThat(cluster.nodes()).containsExactly("g-1");
    }

    @Test
    void aRequestedRemovalDoesNotWait() {
        group.size(2);
        cluster.run(app("light").cpu(0.5), "g-1", "g-2");
        cluster.requestRemoval(group, "g-2");

        world.minutes(2);

        assertThat(cluster.nodes()).containsExactly("g-1");
    }

    private void drainBeginsJustBeforeTheClosing(Workload workload) {
        world.skipTo(CLOSING.minusSeconds(240));
        group.size(2);
        cluster.run(app("anchor").ownedBy(null), "g-1");
        cluster.run(workload, "g-2", "g-2");
        world.runTo(CLOSING.minusSeconds(60));
        cluster.policy(PolicyFixture::noUnneededWait);
    }
}
