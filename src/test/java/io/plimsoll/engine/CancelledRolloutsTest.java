package io.plimsoll.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.Drift;
import io.plimsoll.model.policy.Hold;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.testing.simulation.PolicyFixture;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A rollout that is called off leaves no node too many, and no pod on a bad one. */
class CancelledRolloutsTest extends RolloutScenario {
    @Test
    void podsThatDoNotRunOnTheNewNodeGoBack() {
        outdatedGroup(2);
        breakNewNodesFor(pod -> true);
        cluster.rollOut(group, OUTDATED);
        until("g-1", RolloutNode.State.DRAINING);
        world.minutes(1);

        cancel();

        assertRestored();
    }

    @Test
    void aNewNodeWithPodsGoesWhereScaleDownWouldNotRemoveIt() {
        outdatedGroup(2);
        cluster.policy(PolicyFixture::noScaleDown).rollOut(group, OUTDATED);
        until("g-1", RolloutNode.State.DRAINING);
        world.seconds(15);

        cancel();

        assertRestored();
    }

    @Test
    void aNewNodeThatJoinedDuringAHoldGoesAfterIt() {
        outdatedGroup(2);
        cluster.policy(PolicyFixture::noScaleDown).rollOut(group, OUTDATED);
        world.until(() -> group.target() == 3);
        cluster.putOnHold(new Hold("h", Hold.Stops.REMOVAL, "Wait.", null));
        world.minutes(1);

        cancel();
        world.runTo(world.now().plus(Duration.ofMinutes(40)));
        assertThat(whyStopped()).containsExactly(ReasonCode.REMOVAL_HELD);
        cluster.putOnHold();

        assertRestored();
    }

    @Test
    void aTemplateThatIsChangedBackKeepsTheOldNode() {
        outdatedGroup(2);
        cluster.rollOut(group, OUTDATED);
        until("g-1", RolloutNode.State.DRAINING);

        group.slice().stateDrift("g-1", Drift.CURRENT);
        group.slice().stateDrift("g-2", Drift.CURRENT);
        group.slice().changeImage();

        assertRestored();
    }

    private void cancel() {
        cluster.move(rollout(), RolloutState.CANCELLING);
    }

    private void assertRestored() {
        world.until(() -> rollout().state().ended());
        world.minutes(1);
        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(cluster.ready(web)).isEqualTo(2);
    }
}
