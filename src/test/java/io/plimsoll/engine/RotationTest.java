package io.plimsoll.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RotationTest extends RolloutScenario {

    @Test
    void isOffByDefault() {
        outdatedGroup(2);

        world.minutes(30);

        assertThat(nodesBought()).isZero();
        assertThat(cluster.latest().node("g-1").drift().state()).isEqualTo(Drift.State.OUTDATED);
    }

    @Test
    void replacesOutdatedNodesOnceAndLeavesUnknownOnes() {
        outdatedGroup(3);
        group.slice().stateDrift("g-2", Drift.unknown("No one can tell."));
        rotate(true, Duration.ZERO);

        world.minutes(60);

        assertThat(cluster.nodes()).containsExactly("g-2", "g-4", "g-5");
        assertThat(cluster.rollouts()).extracting(Rollout::state).containsExactly(RolloutState.SUCCEEDED);
    }

    @Test
    void nodesOfOneAgeAreDueAtDifferentTimesWithinATenthOfMaxAge() {
        watch(cluster.group("g", 6, 6).size(6));
        Instant born = world.now();
        rotate(false, Duration.ofDays(30));

        world.skipTo(born.plus(Duration.ofDays(27)).minusSeconds(600));
        world.minutes(5);
        assertThat(nodesBought()).isZero();

        world.skipTo(born.plus(Duration.ofHours(28 * 24 + 12)));
        world.minutes(30);
        assertThat(nodesBought()).isBetween(1, 5);

        world.skipTo(born.plus(Duration.ofDays(30)));
        world.minutes(30);
        assertThat(nodesBought()).isEqualTo(6);
        assertThat(sizes.getMax()).isEqualTo(7);
    }

    @Test
    void backsOffForLongerAfterEachBadNode() {
        outdatedGroup(2);
        breakNewNodesFor(pod -> true);
        rotate(true, Duration.ZERO);

        world.minutes(60);
        assertThat(nodesBought()).isEqualTo(1);
        world.minutes(130);
        assertThat(nodesBought()).isEqualTo(2);
        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");

        cluster.sandbox().pods().failToStart(pod -> false);
        until(RolloutState.SUCCEEDED);
    }

    @Test
    void aGroupWhoseLaunchesFailHoldsUpNoOther() {
        GroupFixture failing = cluster.group("a", 1, 1).size(1);
        failing.slice().changeImage();
        failing.slice().bootIn(Duration.ofDays(1));
        cluster.group("b", 2, 2).size(2).slice().changeImage();
        rotate(true, Duration.ZERO);

        world.minutes(5);

        assertThat(cluster.nodes()).containsExactly("a-1", "b-3", "b-4");
    }

    @Test
    void saysSoWhenANewTaintKeepsThePodsOffNewNodes() {
        outdatedGroup(1);
        world.seconds(20);
        group.of(GroupFixture.tainted(GroupFixture.NODE, "reserved"));
        world.seconds(20);
        rotate(true, Duration.ZERO);

        world.minutes(5);

        assertThat(nodesBought()).isZero();
        assertThat(cluster.latest().reason("g-1", ReasonCode.ROTATION_DUE).message())
                .contains("is outdated", "fits on no node");
    }

    @Test
    void storesNoRolloutForNodesThatCannotGoAndSaysWhy() {
        outdatedGroup(1);
        group.slice().bounds(new Bounds(0, 1));
        rotate(true, Duration.ZERO);

        world.minutes(5);

        assertThat(cluster.rollouts()).isEmpty();
        Reason due = cluster.latest().reason("g-1", ReasonCode.ROTATION_DUE);
        assertThat(due.message()).contains("is outdated", "no node can be added");
        assertThat(due.remedy().summary()).isEqualTo("Raise the group's maximum in the cloud to 2.");
    }

    @Test
    void anObservedGroupOnlyShowsWhatWouldBeBought() {
        outdatedGroup(2);
        group.mode(Mode.OBSERVE);
        rotate(true, Duration.ZERO);
        world.minutes(1);
        int decisions = cluster.history().size();

        world.minutes(5);

        assertThat(cluster.latest().does()).containsExactly("g +1");
        assertThat(cluster.rollouts()).isEmpty();
        assertThat(cluster.history()).hasSize(decisions);
    }

    @Test
    void restsForAnHourAfterACancellation() {
        outdatedGroup(2);
        rotate(true, Duration.ZERO);
        until(RolloutState.RUNNING);

        cluster.move(rollout(), RolloutState.CANCELLING);
        world.minutes(55);
        assertThat(cluster.rollouts()).hasSize(1);

        until(RolloutState.SUCCEEDED);
    }

    @Test
    void isCancelledWhenThePolicyIsTurnedOff() {
        outdatedGroup(2);
        rotate(true, Duration.ZERO);
        until(RolloutState.RUNNING);

        rotate(false, Duration.ZERO);
        until(RolloutState.CANCELLED);

        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
    }

    @Test
    void aSimulationShowsThePurchaseAndFreesNoNode() {
        outdatedGroup(2);
        rotate(true, Duration.ZERO);

        SimulationResult result = SimulationResult.of(cluster.snapshot());

        assertThat(result.actions()).singleElement().matches(action -> action.hasReason(ReasonCode.ROLLOUT));
        assertThat(result.freed()).isEmpty();
    }

    @Test
    void newNodesThatSoonSeemOutdatedAreNotReplacedAgainUntilTheTemplateChanges() {
        outdatedGroup(2);
        group.slice()
                .onJoin(node -> cluster.sandbox()
                        .nodes()
                        .runLater(
                                node,
                                Duration.ofMinutes(5),
                                () -> group.slice().stateDrift(node, Drift.outdated("It differs."))));

        rotate(true, Duration.ZERO);
        world.minutes(10);
        world.runTo(world.now().plus(Duration.ofHours(2)));

        assertThat(nodesBought()).isEqualTo(2);
        assertThat(cluster.latest().reason("g-3", ReasonCode.ROTATION_DUE).message())
                .contains("It differs.", "rotation leaves it until");
        group.slice().changeImage();
        world.until(() -> nodesBought() == 4);
    }

    private void rotate(boolean outdated, Duration maxAge) {
        cluster.policy(policy -> policy.rotating(outdated, maxAge));
    }
}
