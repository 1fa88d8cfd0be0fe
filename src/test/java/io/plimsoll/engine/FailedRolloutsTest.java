package io.plimsoll.engine;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.PolicyFixture;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rollout whose new node is bad stops, removes that node, and leaves the group as it was. */
class FailedRolloutsTest extends RolloutScenario {

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void podsThatDoNotStartOnTheNewNodeReturnToTheOldOne(int size) {
        outdatedGroup(size);
        List<String> before = cluster.nodes();
        breakNewNodesFor(pod -> true);
        cluster.policy(PolicyFixture::noUnneededWait)
                .rollOut(group, new RolloutRequest(RolloutRequest.Select.OUTDATED, Duration.ZERO, 3));

        assertStopsAndRestores(before, ReasonCode.NEW_NODE_FAILED);

        assertThat(rollout().lastStep().note()).contains("is not ready on the new node g-" + (size + 1));
    }

    @Test
    void anOnlyReplicaThatIsStartedFirstServesThroughout() {
        watch(cluster.group("g", 1, 1).size(1));
        web = cluster.run(app("web").cpu(1).deployment(), "g-1");
        String pod = cluster.sandbox().pods().of(web).get(0).uid();
        breakNewNodesFor(any -> true);
        cluster.rollOut(group, ALL);

        assertStopsAndRestores(List.of("g-1"), ReasonCode.NEW_NODE_FAILED);

        assertThat(cluster.sandbox().pods().of(web)).extracting(Pod::uid).containsExactly(pod);
    }

    @Test
    void theBadNodeGoesDespiteAnExhaustedPdb() {
        watch(cluster.group("g", 2, 2).size(2));
        web = cluster.run(app("web").cpu(2), "g-1", "g-1", "g-2", "g-2");
        cluster.sandbox().maxUnavailable("web", web, 1);
        breakNewNodesFor(pod -> true);
        cluster.rollOut(group, ALL);

        assertStopsAndRestores(List.of("g-1", "g-2"), ReasonCode.NEW_NODE_FAILED);
    }

    @Test
    void aPodThatKeepsCrashingIsNotTakenForRunning() {
        outdatedGroup(1);
        world.onTick(() -> cluster.sandbox().pods().of(web).stream()
                .filter(pod -> pod.ready()
                        && "g-2".equals(pod.status().node())
                        && world.now().getEpochSecond() % 23 >= 15)
                .forEach(pod ->
                        cluster.sandbox().pods().update(pod, new PodStatus(PodStatus.Phase.BOUND, "g-2", null, null))));

        cluster.rollOut(group, OUTDATED);

        assertStopsAndRestores(List.of("g-1"), ReasonCode.NEW_NODE_FAILED);
    }

    @Test
    void noPodIsMovedToANodeWhoseDaemonSetDoesNotRun() {
        outdatedGroup(2);
        cluster.sandbox().pods().addDaemonSet(app("agent"));
        world.seconds(5);
        List<Pod> pods = cluster.sandbox().pods().of(web);
        breakNewNodesFor(Pod::daemonOrStatic);
        cluster.rollOut(group, OUTDATED);

        assertStopsAndRestores(List.of("g-1", "g-2"), ReasonCode.NEW_NODE_FAILED);

        assertThat(cluster.sandbox().pods().of(web)).isEqualTo(pods);
    }

    @Test
    void aWorkloadThatWasAlreadyBrokenStopsNothing() {
        outdatedGroup(2);
        cluster.sandbox().pods().failToStart(pod -> pod.name().startsWith("broken"));
        cluster.sandbox().pods().addDaemonSet(app("broken-agent"));
        cluster.deploy(app("broken"), 1);
        cluster.rollOut(group, OUTDATED);

        until(RolloutState.SUCCEEDED);

        assertThat(cluster.nodes()).containsExactly("g-3", "g-4");
    }

    @Test
    void aNewNodeThatIsOutdatedItself() {
        outdatedGroup(2);
        group.slice().stateDrift("g-3", Drift.outdated("It has the old image."));
        cluster.rollOut(group, OUTDATED);

        assertStopsAndRestores(List.of("g-1", "g-2"), ReasonCode.NEW_NODE_FAILED);
    }

    @Test
    void aNewNodeThatNeverBecomesReady() {
        outdatedGroup(2);
        group.slice().onJoin(node -> cluster.sandbox().nodes().setReady(node, false));
        cluster.rollOut(group, OUTDATED);

        assertStopsAndRestores(List.of("g-1", "g-2"), ReasonCode.NEW_NODE_FAILED);
    }

    @Test
    void aMachineThatNeverJoinsIsDeletedEvenWithoutScaleDown() {
        outdatedGroup(2);
        group.slice().bootIn(Duration.ofDays(1));
        cluster.policy(PolicyFixture::noScaleDown).rollOut(group, OUTDATED);

        assertStopsAndRestores(List.of("g-1", "g-2"), ReasonCode.PROVISION_TIMEOUT);
    }

    @Test
    void aStockOut() {
        outdatedGroup(2);
        group.slice().failLaunches(CloudFailure.of(CloudFailure.Kind.STOCK_OUT, "There are none."));
        cluster.rollOut(group, OUTDATED);

        assertStopsAndRestores(List.of("g-1", "g-2"), ReasonCode.STOCK_OUT);
    }

    @Test
    void goesOnWhenResumedAfterTheImageIsMended() {
        outdatedGroup(2);
        breakNewNodesFor(pod -> "g-3".equals(pod.status().node()));
        cluster.rollOut(group, OUTDATED);
        until(RolloutState.STOPPED);

        group.slice().changeImage();
        cluster.move(rollout(), RolloutState.RUNNING);
        until(RolloutState.SUCCEEDED);

        assertThat(cluster.nodes()).containsExactly("g-4", "g-5");
        assertThat(sizes.getMax()).isEqualTo(3);
    }

    @Test
    void aStandbyThatIsNeverReadyStopsNothing() {
        outdatedGroup(2);
        cluster.deploy(cluster.run(app("vault").readyOnlyAlone(), "g-1"), 2);
        world.runTo(world.now().plus(Duration.ofMinutes(6)));

        cluster.rollOut(group, OUTDATED);

        until(RolloutState.SUCCEEDED);
        assertThat(cluster.nodes()).containsExactly("g-3", "g-4");
    }

    @Test
    void aNewNodeThatLacksALabelOfItsTemplate() {
        watch(cluster.group("g", 2, 2)
                .of(GroupFixture.labelled(GroupFixture.NODE, "disk", "ssd"))
                .size(2));
        web = cluster.run(app("web").cpu(3).selecting("disk", "ssd"), "g-1", "g-2");
        world.seconds(20);
        group.slice().changeImage();
        group.slice().bootAs(GroupFixture.NODE);

        cluster.rollOut(group, OUTDATED);

        assertStopsAndRestores(List.of("g-1", "g-2"), ReasonCode.NEW_NODE_FAILED);
        assertThat(whyStopped()).contains(ReasonCode.SELECTOR_MISMATCH);
    }

    @Test
    void podsLeaveAnEarlierNewNodeTooAndTheMinimumIsRestored() {
        watch(cluster.group("g", 3, 3).size(3));
        cluster.run(app("hardy").cpu(1), "g-1");
        web = cluster.run(app("web").cpu(1), "g-2", "g-2", "g-2");
        cluster.run(app("large").cpu(3), "g-3");
        breakNewNodesFor(pod -> pod.name().startsWith("web"));

        cluster.policy(PolicyFixture::noScaleDown).rollOut(group, ALL);
        until(RolloutState.STOPPED);
        world.minutes(3);

        assertThat(cluster.ready(web)).isEqualTo(3);
        assertThat(cluster.nodes()).containsExactly("g-2", "g-3", "g-6");
    }

    @Test
    void aYoungSystemPodDoesNotKeepTheBadNode() {
        watch(cluster.group("g", 2, 2).size(2));
        web = cluster.run(app("dns").in("kube-system").cpu(3), "g-1");
        cluster.fill("g-2");
        world.skipTo(world.now().plus(Duration.ofHours(2)));
        breakNewNodesFor(pod -> true);

        cluster.rollOut(group, ALL);

        assertStopsAndRestores(List.of("g-1", "g-2"), ReasonCode.NEW_NODE_FAILED);
    }

    @Test
    void aResumedRolloutSaysThatItWaitsForItsBadNode() {
        outdatedGroup(2);
        breakNewNodesFor(pod -> true);
        cluster.rollOut(group, OUTDATED);
        until("g-1", RolloutNode.State.DRAINING);
        cluster.run(app("bare").ownedBy(null), "g-3");
        until(RolloutState.STOPPED);

        cluster.move(rollout(), RolloutState.RUNNING);
        world.minutes(1);

        assertThat(rollout().progress().reasons())
                .singleElement()
                .matches(reason -> reason.message().contains("node g-3 has gone"));
    }

    @Test
    void aNewNodeThatGetsNoPodsDoesNotOpenTheSurge() {
        watch(cluster.group("g", 4, 4).size(4));
        cluster.group("spare", 1, 1)
                .of(GroupFixture.labelled(GroupFixture.NODE, "pool", "spare"))
                .size(1);
        web = cluster.run(app("web").selecting("pool", "spare"), "g-1", "g-2", "g-3", "g-4");
        group.slice().changeImage();
        cluster.rollOut(group, new RolloutRequest(RolloutRequest.Select.OUTDATED, Duration.ZERO, 3));

        until("g-1", RolloutNode.State.REPLACED);
        world.seconds(15);

        assertThat(cluster.sandbox().pods().of(web))
                .noneMatch(pod -> "g-5".equals(pod.status().node()));
        assertThat(nodesBought()).isEqualTo(2);
    }

    private void assertStopsAndRestores(List<String> nodes, ReasonCode cause) {
        until(RolloutState.STOPPED);
        assertThat(whyStopped()).startsWith(ReasonCode.ROLLOUT_STOPPED, cause);
        assertThat(PassResult.codes(cluster.latest().group("g").reasons())).contains(ReasonCode.ROLLOUT_STOPPED);

        world.minutes(2);
        assertThat(group.target()).isEqualTo(nodes.size());

        world.runTo(world.now().plus(Duration.ofMinutes(25)));
        assertThat(cluster.nodes()).isEqualTo(nodes);
        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(cluster.ready(web)).isEqualTo(cluster.sandbox().pods().desiredReplicas(web));
        assertThat(nodesBought()).isEqualTo(1);
    }
}
