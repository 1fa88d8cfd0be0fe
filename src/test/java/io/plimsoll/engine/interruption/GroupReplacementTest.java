package io.plimsoll.engine.interruption;

import static io.plimsoll.model.group.InterruptionNotice.GroupReplacement.AFTERWARDS;
import static io.plimsoll.model.group.InterruptionNotice.GroupReplacement.AHEAD;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.Notices.SPOT_TAINT;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Notices;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever gets to an interrupted machine first, and whatever its group then does, one node takes its place. */
class GroupReplacementTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");
    private final Set<String> joined = new TreeSet<>();

    static Stream<Arguments> orders() {
        List<Arguments> all = new ArrayList<>();
        for (InterruptionNotice.GroupReplacement replacement : InterruptionNotice.GroupReplacement.values()) {
            for (boolean drainEndsFirst : List.of(true, false)) {
                for (String shape : List.of("one group", "fixed size", "another pool", "lingering Node")) {
                    all.add(Arguments.of(replacement, drainEndsFirst, shape));
                }
            }
        }
        return all.stream();
    }

    @ParameterizedTest
    @MethodSource("orders")
    void exactlyOneNodeJoinsInItsPlace(
            InterruptionNotice.GroupReplacement replacement, boolean drainEndsFirst, String shape) {
        boolean fixed = shape.equals("fixed size");
        GroupFixture spot =
                watched(cluster.group("spot", fixed ? 2 : 0, fixed ? 2 : 5).size(2));
        GroupFixture other = watched(cluster.group("other", 0, shape.equals("another pool") ? 5 : 0));
        if (shape.equals("lingering Node")) {
            spot.slice().leaveNodeObjects();
        }
        Workload web =
                big("web").consent(drainEndsFirst ? EvictionSettings.Consent.UNSTATED : EvictionSettings.Consent.NEVER);
        cluster.run(web, "spot-1", "spot-2");
        world.seconds(5);

        spot.slice().giveNotice("spot-1", Notices.spot(world.now(), replacement));
        world.minutes(5);

        assertThat(joined).hasSize(1);
        assertThat(spot.target() + other.target()).isEqualTo(2);
        assertThat(cluster.ready(web)).isEqualTo(2);
        assertThat(cluster.openOperations()).isEmpty();
        assertThat(cluster.recorded(ActionType.INTERRUPTION)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 12, 29, 31, 60})
    void aReclaimAtAnyMomentAfterAMarkLeavesOneReplacement(int seconds) {
        GroupFixture spot = watched(cluster.group("spot", 0, 5).size(1));
        Workload web = cluster.run(big("web").stopsIn(Duration.ofSeconds(28)), "spot-1");
        world.seconds(5);

        cluster.taint("spot-1", SPOT_TAINT);
        world.seconds(seconds);
        if (cluster.nodes().contains("spot-1")) {
            spot.slice().reclaim("spot-1");
        }
        world.minutes(3);

        assertThat(joined).hasSize(1);
        assertThat(spot.target()).isOne();
        assertThat(cluster.ready(web)).isOne();
    }

    @Test
    void aReplacementThatTheCloudHasNotLaunchedYetIsTakenOffTheTarget() {
        GroupFixture spot = cluster.group("spot", 0, 5).size(1);
        cluster.group("other", 0, 5);
        cluster.run(big("web").consent(EvictionSettings.Consent.NEVER), "spot-1");
        cluster.taint("spot-1", SPOT_TAINT);
        world.minutes(1);

        spot.slice().launchAfter(Duration.ofSeconds(40));
        spot.slice().reclaim("spot-1");
        world.minutes(3);

        assertThat(cluster.nodes()).containsExactly("other-1");
        assertThat(cluster.operations(ActionType.TRIM))
                .singleElement()
                .matches(trim -> trim.action().hasReason(ReasonCode.SURPLUS_REPLACEMENT));
    }

    @Test
    void theGroupsReplacementIsKeptForPodsThatHaveComeMeanwhile() {
        GroupFixture spot = watched(cluster.group("spot", 0, 2).size(1));
        cluster.run(big("web").consent(EvictionSettings.Consent.NEVER), "spot-1");
        cluster.taint("spot-1", SPOT_TAINT);
        world.seconds(59);

        spot.slice().reclaim("spot-1");
        cluster.deploy(big("more"), 1);
        world.minutes(3);

        assertThat(joined).containsExactly("spot-2", "spot-3");
        assertThat(world.interceptor().count("grow")).isOne();
    }

    @Test
    void aSurplusMachineIsGivenBackEvenIfScaleDownIsOff() {
        GroupFixture spot = watched(
                cluster.policy(PolicyFixture::noScaleDown).group("spot", 0, 5).size(1));
        cluster.run(big("web").consent(EvictionSettings.Consent.NEVER), "spot-1");

        spot.slice().giveNotice("spot-1", Notices.spot(world.now(), AFTERWARDS));
        world.minutes(4);

        assertThat(joined).containsExactly("spot-2");
    }

    @Test
    void aMachineThatSomeoneAddsAfterTheReplacementHasJoinedIsNoSurplus() {
        GroupFixture spot =
                cluster.policy(PolicyFixture::noScaleDown).group("spot", 0, 5).size(1);
        spot.slice().bounds(new Bounds(0, 1));
        cluster.run(big("web").consent(EvictionSettings.Consent.NEVER), "spot-1");
        spot.slice().giveNotice("spot-1", Notices.spot(world.now(), AFTERWARDS));
        world.minutes(4);
        spot.slice().bounds(new Bounds(0, 5));
        spot.slice().raise(1);
        world.minutes(2);

        assertThat(cluster.nodes()).containsExactly("spot-2", "spot-3");
    }

    @Test
    void theNewNodeOfARolloutIsNoSurplus() {
        GroupFixture spot = cluster.group("spot", 0, 5).size(2);
        spot.slice().bootIn(Duration.ofMinutes(2));
        spot.slice().stateDrift("spot-2", Drift.outdated("Its image is old."));
        cluster.run(big("web"), "spot-1");
        cluster.run(app("small").cpu(2), "spot-2");
        spot.slice().bounds(new Bounds(0, 2));
        cluster.mark("spot-1", false, "scale-down-disabled=true");
        spot.slice().giveNotice("spot-1", Notices.spot(world.now(), AFTERWARDS));
        world.seconds(130);
        cluster.group("other", 1, 1).of(GroupFixture.node(2.5, 16)).size(1);
        spot.slice().bounds(new Bounds(0, 5));
        cluster.rollOut(spot, new RolloutRequest(RolloutRequest.Select.OUTDATED, Duration.ZERO, 1));
        world.minutes(8);

        assertThat(cluster.operations(ActionType.DELETE)).isEmpty();
        assertThat(cluster.rollouts()).extracting(Rollout::state).containsExactly(RolloutState.SUCCEEDED);
    }

    @Test
    void theGroupsReplacementIsKeptAtItsMinimum() {
        GroupFixture spot = cluster.group("spot", 1, 1).size(1);
        spot.slice().bounds(new Bounds(0, 1));
        cluster.run(app("pinned").consent(EvictionSettings.Consent.NEVER), "spot-1");
        cluster.group("other", 1, 1).size(1);
        cluster.taint("spot-1", SPOT_TAINT);
        world.minutes(1);

        spot.slice().reclaim("spot-1");
        world.minutes(2);

        assertThat(cluster.nodes()).containsExactly("other-1", "spot-2");
        assertThat(cluster.operations(ActionType.DELETE)).isEmpty();
    }

    @Test
    void aMachineThatItsGroupReplacesAheadIsLeftToTheCloud() {
        GroupFixture spot = cluster.group("spot", 1, 5).size(1);
        cluster.run(big("web"), "spot-1");

        spot.slice().giveNotice("spot-1", Notices.spot(world.now(), AHEAD));
        world.minutes(1);

        assertThat(cluster.latest().why("spot-1")).containsExactly(ReasonCode.INTERRUPTED, ReasonCode.LEFT_TO_CLOUD);
        assertThat(world.interceptor().count("remove") + world.interceptor().count("grow"))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHandlersTaintThatComesBeforeTheCloudsNoticeBuysNoSecondNode(boolean drainEndsFirst) {
        GroupFixture spot = watched(cluster.group("spot", 0, 5).size(1));
        spot.slice().show(AHEAD);
        Workload web = cluster.run(big("web").stopsIn(Duration.ofSeconds(drainEndsFirst ? 0 : 25)), "spot-1");
        world.seconds(5);
        cluster.taint("spot-1", SPOT_TAINT);
        world.seconds(drainEndsFirst ? 1 : 8);
        spot.slice().giveNotice("spot-1", Notices.spot(world.now(), AHEAD));
        world.minutes(5);

        assertThat(joined).hasSize(1);
        assertThat(cluster.ready(web)).isOne();
    }

    @Test
    void aNodeIsBoughtIfTheAnnouncedReplacementDoesNotCome() {
        GroupFixture spot = cluster.group("spot", 0, 5).size(1);
        GroupFixture other = cluster.group("other", 0, 5);
        cluster.run(big("web"), "spot-1");
        spot.slice().launchAfter(Duration.ofHours(1));

        spot.slice().giveNotice("spot-1", Notices.spot(world.now(), AHEAD));
        world.seconds(25);
        assertThat(other.target()).isZero();
        world.seconds(20);

        assertThat(other.target()).isOne();
    }

    @Test
    void aRebalanceRecommendationIsNoDoom() {
        GroupFixture spot = cluster.group("spot", 1, 5).size(1);
        spot.slice()
                .giveNotice(
                        "spot-1",
                        new InterruptionNotice(
                                InterruptionNotice.Kind.REBALANCE_RECOMMENDATION, "It is at risk.", null, AFTERWARDS));
        cluster.taint("spot-1", "aws-node-termination-handler/rebalance-recommendation");

        assertThat(cluster.plan().does()).isEmpty();
    }

    private GroupFixture watched(GroupFixture group) {
        group.slice().onJoin(joined::add);
        return group;
    }
}
