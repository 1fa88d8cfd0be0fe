package io.plimsoll.engine;

import static io.plimsoll.model.rollout.RolloutState.CANCELLED;
import static io.plimsoll.model.rollout.RolloutState.INCOMPLETE;
import static io.plimsoll.model.rollout.RolloutState.SUCCEEDED;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.calendar.WeeklyWindow;
import io.plimsoll.model.decision.DriftCounts;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.policy.Hold;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.RolloutCounts;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.Notices;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.whatif.replay.Replay;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rollouts whose new nodes are good. */
class RolloutsTest extends RolloutScenario {

    @Test
    void replacesEveryNodeOfAFullGroupOneAtATimeWithItsNewNodeFirst() {
        outdatedGroup(3);
        cluster.policy(PolicyFixture::noUnneededWait).rollOut(group, OUTDATED);

        until(SUCCEEDED);

        assertThat(cluster.nodes()).containsExactly("g-4", "g-5", "g-6");
        assertThat(List.of(sizes.getMin(), sizes.getMax(), nodesBought())).containsExactly(3, 4, 3);
        assertThat(cluster.ready(web)).isEqualTo(3);
        assertThat(rollout().progress().nodes())
                .extracting(node -> node.name() + ">" + node.successor().node())
                .containsExactly("g-1>g-4", "g-2>g-5", "g-3>g-6");
        world.seconds(20);
        assertThat(cluster.latest().group("g").drift()).isEqualTo(new DriftCounts(3, 0, 0));
    }

    @Test
    void everyDecisionOfARolloutReplaysExactly() {
        outdatedGroup(2);
        cluster.rollOut(group, OUTDATED);
        until(SUCCEEDED);

        assertThat(cluster.history().stream()
                        .filter(decision -> !decision.actions().isEmpty()))
                .hasSizeGreaterThanOrEqualTo(4)
                .allMatch(decision -> Replay.of(
                                decision,
                                world.snapshots()
                                        .forDecision(decision.id())
                                        .orElseThrow()
                                        .snapshot())
                        .identical());
    }

    @Test
    void keepsTheCapacityOfAnEmptyGroupThatMayNotScaleDown() {
        watch(cluster.policy(PolicyFixture::noScaleDown).group("g", 0, 9).size(2));
        cluster.rollOut(group, ALL);

        until(SUCCEEDED);

        assertThat(cluster.nodes()).containsExactly("g-3", "g-4");
        assertThat(sizes.getMin()).isEqualTo(2);
    }

    @Test
    void triesOneNodeBeforeItUsesItsWholeSurge() {
        outdatedGroup(7);
        cluster.rollOut(group, new RolloutRequest(RolloutRequest.Select.OUTDATED, Duration.ZERO, 3));

        until("g-1", RolloutNode.State.DRAINING);
        assertThat(nodesBought()).isEqualTo(1);

        until(SUCCEEDED);
        assertThat(List.of(sizes.getMin(), sizes.getMax(), nodesBought())).containsExactly(7, 10, 7);
    }

    @Test
    void selectsByDriftAndAgeAndNeverOnUnknown() {
        watch(cluster.policy(PolicyFixture::noScaleDown).group("g", 0, 9).size(2));
        world.minutes(10);
        group.slice().addRunning(1);
        group.slice().changeImage();
        group.slice().stateDrift("g-2", Drift.unknown("No one can tell."));
        cluster.rollOut(group, new RolloutRequest(RolloutRequest.Select.OUTDATED, Duration.ofMinutes(5), 1));

        until(SUCCEEDED);

        assertThat(cluster.nodes()).containsExactly("g-2", "g-3", "g-4");
        assertThat(rollout().lastStep().note())
                .isEqualTo(
                        "It replaced 1 of 1 node. The group has 1 outdated node that it did not select. The drift of 1 node is unknown.");
    }

    @Test
    void selectsOnAListingThatIsNewerThanTheRequest() {
        watch(cluster.group("g", 1, 1).size(1));
        world.seconds(13);
        group.slice().changeImage();
        cluster.rollOut(group, OUTDATED);
        cluster.mode(Mode.ACTIVE);

        until(SUCCEEDED);

        assertThat(cluster.nodes()).containsExactly("g-2");
    }

    @Test
    void steersPodsAwayFromTheNodesThatAreStillToGo() {
        outdatedGroup(3);
        cluster.rollOut(group, OUTDATED);

        until("g-1", RolloutNode.State.DRAINING);

        assertThat(cluster.sandbox().nodes().all())
                .filteredOn(node -> node.marks().deletionCandidate())
                .extracting(Node::name)
                .containsExactly("g-1", "g-2", "g-3");
    }

    @Test
    void anInterruptedNodeGoesWithoutTheRolloutsWaitsAndNoSecondNodeIsBought() {
        outdatedGroup(1);
        cluster.rollOut(group, OUTDATED);
        until("g-1", RolloutNode.State.DRAINING);

        cluster.taint("g-1", Notices.SPOT_TAINT);
        until(SUCCEEDED);

        assertThat(cluster.nodes()).containsExactly("g-2");
        assertThat(nodesBought()).isEqualTo(1);
    }

    @Test
    void passesOverABlockedNodeAndEndsWithoutIt() {
        outdatedGroup(3);
        cluster.run(app("bare").ownedBy(null), "g-1");
        cluster.rollOut(group, OUTDATED);

        until("g-3", RolloutNode.State.REPLACED);
        assertThat(why("g-1")).containsExactly(ReasonCode.NO_CONTROLLER);
        assertThat(cluster.latest().why("g-1")).contains(ReasonCode.ROLLOUT_QUEUED);

        world.minutes(5);
        until(INCOMPLETE);
        assertThat(cluster.nodes()).containsExactly("g-1", "g-4", "g-5");
    }

    @Test
    void buysNothingForANodeWhosePodIsTiedToIt() {
        outdatedGroup(2);
        cluster.run(app("local").selecting(Node.HOSTNAME_LABEL, "g-1"), "g-1");
        cluster.rollOut(group, OUTDATED);

        until("g-2", RolloutNode.State.PROVISIONING);
        assertThat(why("g-1")).contains(ReasonCode.NO_ROOM_ELSEWHERE);

        world.minutes(30);
        assertThat(nodesBought()).isEqualTo(1);
    }

    @Test
    void waitsForAJobToEnd() {
        outdatedGroup(1);
        Workload job = cluster.run(ClusterFixture.job("batch").consent(EvictionSettings.Consent.ON_COMPLETION), "g-1");
        cluster.rollOut(group, OUTDATED);
        world.minutes(25);
        assertThat(cluster.closedNodes()).containsExactly("g-1");

        cluster.deploy(job, 0);
        until(SUCCEEDED);

        assertThat(nodesBought()).isEqualTo(1);
    }

    @Test
    void buysNothingWhileAPdbAllowsNoEviction() {
        outdatedGroup(2);
        cluster.sandbox().minAvailable("web", web, 2);
        cluster.rollOut(group, OUTDATED);
        world.minutes(10);
        assertThat(why("g-1")).contains(ReasonCode.DISRUPTION_BUDGET);
        assertThat(nodesBought()).isZero();

        cluster.sandbox().minAvailable("web", web, 1);
        until(SUCCEEDED);
    }

    @Test
    void waitsForAWindowHoweverLongThatTakes() {
        outdatedGroup(2);
        cluster.policy(policy -> policy.evictingOnly(
                new WeeklyWindow(List.of(DayOfWeek.MONDAY), LocalTime.of(11, 0), LocalTime.of(12, 0), ZoneOffset.UTC)));
        cluster.rollOut(group, OUTDATED);
        world.runTo(world.now().plus(Duration.ofMinutes(175)));
        assertThat(why("g-1")).containsExactly(ReasonCode.OUTSIDE_EVICTION_WINDOW);
        assertThat(nodesBought()).isZero();

        until(SUCCEEDED);
    }

    @Test
    void passesNeitherTheCloudsMaximumNorALimit() {
        outdatedGroup(2);
        group.slice().bounds(new Bounds(0, 2));
        cluster.policy(policy -> policy.limits(new Limits(2, Resources.NONE, null)))
                .rollOut(group, OUTDATED);

        world.minutes(5);

        assertThat(why("g-1")).containsExactly(ReasonCode.AT_CLOUD_MAXIMUM, ReasonCode.LIMIT_REACHED);
        assertThat(nodesBought()).isZero();
    }

    @Test
    void buysNoNodeBeyondTheMaximumForPendingPodsToTake() {
        outdatedGroup(2);
        Workload queue = cluster.deploy(app("queue").cpu(3), 3);

        cluster.rollOut(group, OUTDATED);
        world.minutes(2);

        assertThat(why("g-1")).containsExactly(ReasonCode.AT_MAX_SIZE);
        assertThat(nodesBought()).isZero();
        cluster.deploy(queue, 0);
        until(SUCCEEDED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UPGRADE_IN_PROGRESS", "OBSERVE_MODE", "REMOVAL_HELD", "GROWTH_HELD"})
    void standsStillWithItsNewNodeAndGoesOnAfterwards(ReasonCode cause) {
        outdatedGroup(2);
        cluster.rollOut(group, OUTDATED);
        world.until(() -> group.target() == 3);

        switch (cause) {
            case UPGRADE_IN_PROGRESS ->
                group.slice().show(Hazard.of(cause, Hazard.Stops.NOTHING, "It is being updated."));
            case OBSERVE_MODE -> group.mode(Mode.OBSERVE);
            default ->
                cluster.putOnHold(new Hold(
                        "h", cause == ReasonCode.REMOVAL_HELD ? Hold.Stops.REMOVAL : Hold.Stops.GROWTH, "Wait.", null));
        }
        world.runTo(world.now().plus(Duration.ofMinutes(70)));
        assertThat(whyStopped()).containsExactly(cause);
        assertThat(cluster.operations(ActionType.DRAIN)).isEmpty();

        group.slice().show(new Hazard[0]);
        group.mode(Mode.ACTIVE);
        cluster.putOnHold();
        until(SUCCEEDED);
        assertThat(nodesBought()).isEqualTo(2);
    }

    @Test
    void finishesTheNodeUnderWayWhenPausedAndBeginsNoOther() {
        outdatedGroup(3);
        cluster.rollOut(group, OUTDATED);
        until("g-1", RolloutNode.State.PROVISIONING);

        cluster.move(rollout(), RolloutState.PAUSED);
        world.runTo(world.now().plus(Duration.ofMinutes(70)));
        assertThat(cluster.nodes()).containsExactly("g-2", "g-3", "g-4");
        assertThat(cluster.sandbox().nodes().all())
                .noneMatch(node -> node.marks().deletionCandidate());

        cluster.move(rollout(), RolloutState.RUNNING);
        until(SUCCEEDED);
    }

    @Test
    void givesItsNewNodeBackWhenCancelled() {
        watch(cluster.policy(PolicyFixture::noScaleDown).group("g", 0, 9).size(2));
        cluster.rollOut(group, ALL);
        until("g-1", RolloutNode.State.PROVISIONING);

        cluster.move(rollout(), RolloutState.CANCELLING);
        until(CANCELLED);

        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
    }

    @Test
    void rollsItsDrainBackWhenCancelled() {
        outdatedGroup(2);
        cluster.rollOut(group, OUTDATED);
        until("g-1", RolloutNode.State.DRAINING);

        cluster.move(rollout(), RolloutState.CANCELLING);
        until(CANCELLED);
        world.seconds(5);

        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(cluster.nodes()).contains("g-1", "g-2");
    }

    @Test
    void skipsNodesThatVanishOrBecomeCurrent() {
        outdatedGroup(3);
        cluster.rollOut(group, OUTDATED);
        until("g-1", RolloutNode.State.DRAINING);

        group.slice().reclaim("g-2");
        group.slice().stateDrift("g-3", Drift.CURRENT);
        until(SUCCEEDED);

        assertThat(RolloutCounts.of(rollout().progress().nodes())).isEqualTo(new RolloutCounts(3, 1, 0, 0, 0, 2));
    }

    @Test
    void usesItsNewNodeForTheNextWhenTheCloudReplacesTheOldOne() {
        outdatedGroup(3);
        cluster.policy(PolicyFixture::noScaleDown).rollOut(group, OUTDATED);
        world.until(() -> group.target() == 4);

        group.slice().reclaim("g-1");
        until(SUCCEEDED);

        assertThat(cluster.nodes()).containsExactly("g-4", "g-5", "g-6");
    }

    @Test
    void triesOneNodeAgainAfterASecondChangeOfTheTemplate() {
        outdatedGroup(2);
        cluster.rollOut(group, OUTDATED);
        world.until(() -> group.slice().listing().machines().size() == 3);

        group.slice().changeImage();
        until(SUCCEEDED);

        assertThat(cluster.nodes()).containsExactly("g-4", "g-5");
        assertThat(sizes.getMax()).isEqualTo(3);
    }

    @Test
    void endsWhenItsGroupIsRemoved() {
        outdatedGroup(2);
        cluster.rollOut(group, OUTDATED);
        until("g-1", RolloutNode.State.DRAINING);

        group.remove();
        until(CANCELLED);
        world.seconds(10);

        assertThat(cluster.closedNodes()).isEmpty();
    }

    @Test
    void goesOnWhenItsGroupIsShrunk() {
        watch(cluster.group("g", 4, 4).size(4));
        cluster.rollOut(group, ALL);
        until("g-1", RolloutNode.State.PROVISIONING);

        group.bounds(2, 2);
        until(SUCCEEDED);

        assertThat(cluster.nodes()).hasSize(2).doesNotContain("g-1", "g-2", "g-3", "g-4");
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 23, 41})
    void survivesACrashEveryFewSeconds(int seconds) {
        outdatedGroup(3);
        cluster.policy(policy -> policy.scanEvery(Duration.ofSeconds(1))).rollOut(group, OUTDATED);

        for (int i = 0; i < 200 && !rollout().state().ended(); i++) {
            world.seconds(seconds);
            world.restartAfter(Duration.ofSeconds(1));
        }

        assertThat(rollout().state()).isEqualTo(SUCCEEDED);
        assertThat(List.of(sizes.getMin(), sizes.getMax(), nodesBought())).containsExactly(3, 4, 3);
    }
}
