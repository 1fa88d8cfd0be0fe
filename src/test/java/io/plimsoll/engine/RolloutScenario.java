package io.plimsoll.engine;

import static io.plimsoll.testing.simulation.ClusterFixture.app;

import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Predicate;

/** A cluster whose group is rolled out, with a check at every tick that the group keeps its size. */
abstract class RolloutScenario {

    static final RolloutRequest OUTDATED = new RolloutRequest(RolloutRequest.Select.OUTDATED, Duration.ZERO, 1);
    static final RolloutRequest ALL = new RolloutRequest(RolloutRequest.Select.ALL, Duration.ZERO, 1);

    final Simulation world = new Simulation();
    final ClusterFixture cluster = world.cluster("prod");
    final IntSummaryStatistics sizes = new IntSummaryStatistics();
    GroupFixture group;
    Workload web;

    /** Makes a group that is at both its bounds, with a replica of one workload on each of its outdated nodes. */
    void outdatedGroup(int size) {
        watch(cluster.group("g", size, size).size(size));
        web = cluster.run(
                app("web").cpu(3).startsIn(Duration.ofSeconds(5)),
                cluster.nodes().toArray(String[]::new));
        group.slice().changeImage();
    }

    void watch(GroupFixture rolled) {
        group = rolled;
        world.onTick(() -> sizes.accept(group.target()));
    }

    Rollout rollout() {
        return cluster.rollouts().get(cluster.rollouts().size() - 1);
    }

    void until(RolloutState state) {
        world.until(() -> !cluster.rollouts().isEmpty() && rollout().state() == state);
    }

    void until(String node, RolloutNode.State state) {
        world.until(() -> rollout().progress().nodes().stream()
                .anyMatch(entry -> entry.name().equals(node) && entry.state() == state));
    }

    RolloutNode entry(String node) {
        return rollout().progress().nodes().stream()
                .filter(entry -> entry.name().equals(node))
                .findFirst()
                .orElseThrow();
    }

    List<ReasonCode> why(String node) {
        return PassResult.codes(entry(node).reasons());
    }

    List<ReasonCode> whyStopped() {
        return PassResult.codes(rollout().progress().reasons());
    }

    int nodesBought() {
        return cluster.operations(ActionType.GROW).stream()
                .mapToInt(grow -> grow.action().count())
                .sum();
    }

    /** Keeps the matching pods from starting on any node that is not in the cluster now. */
    void breakNewNodesFor(Predicate<Pod> pods) {
        List<String> good = cluster.nodes();
        cluster.sandbox().pods().failToStart(pod -> !good.contains(pod.status().node()) && pods.test(pod));
    }
}
