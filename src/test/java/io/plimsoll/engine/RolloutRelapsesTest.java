package io.plimsoll.engine;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutState;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Pods that run on a new node at first, and fail after the old machine has gone. */
class RolloutRelapsesTest extends RolloutScenario {
    @BeforeEach
    void runAnotherWorkloadOnEachNode() {
        watch(cluster.group("g", 5, 5).size(5));
        cluster.nodes().forEach(node -> cluster.run(app("on-" + node).cpu(3), node));
        cluster.rollOut(group, ALL);
        until("g-1", RolloutNode.State.REPLACED);
        cluster.sandbox().pods().failToStart(pod -> "g-6".equals(pod.status().node()));
        cluster.sandbox().pods().all().stream()
                .filter(pod -> "g-6".equals(pod.status().node()))
                .forEach(pod ->
                        cluster.sandbox().pods().update(pod, new PodStatus(PodStatus.Phase.BOUND, "g-6", null, null)));
    }

    @Test
    void aPodThatStaysDownStopsTheRolloutBeforeAnotherIsMoved() {
        until(RolloutState.STOPPED);
        world.minutes(1);

        assertThat(rollout().lastStep().note()).contains("ran on the new node g-6, and is no longer ready");
        assertThat(cluster.nodes()).containsExactly("g-2", "g-3", "g-4", "g-5", "g-6");

        cluster.move(rollout(), RolloutState.RUNNING);
        until(RolloutState.SUCCEEDED);
    }

    @Test
    void aPodThatRecoversOnlyDelaysIt() {
        world.minutes(2);
        cluster.sandbox().pods().failToStart(pod -> false);
        world.minutes(2);

        assertThat(whyStopped()).containsExactly(ReasonCode.AWAITING_PODS);
        assertThat(entry("g-2").state()).isEqualTo(RolloutNode.State.PROVISIONING);
        until(RolloutState.SUCCEEDED);
        assertThat(nodesBought()).isEqualTo(5);
    }
}
