package io.plimsoll.engine.scaledown;

import static io.plimsoll.model.reason.ReasonCode.AT_CLOUD_MAXIMUM;
import static io.plimsoll.model.reason.ReasonCode.AWAITING_REPAIR;
import static io.plimsoll.model.reason.ReasonCode.BACKED_OFF;
import static io.plimsoll.model.reason.ReasonCode.CLUSTER_UNHEALTHY;
import static io.plimsoll.model.reason.ReasonCode.LOCAL_STORAGE;
import static io.plimsoll.model.reason.ReasonCode.NODE_RECOVERED;
import static io.plimsoll.model.reason.ReasonCode.REPAIR_STOPPED;
import static io.plimsoll.model.reason.ReasonCode.SCALE_DOWN_DISABLED;
import static io.plimsoll.model.reason.ReasonCode.UNHEALTHY;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.SandboxNodes;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.testing.simulation.Windows;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairTest {
    private static final NodeCondition DEADLOCK = new NodeCondition("KernelDeadlock", "True", "");

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster =
            world.cluster("prod").policy(policy -> policy.repairing("KernelDeadlock", Duration.ofMinutes(5)));
    private final SandboxNodes nodes = cluster.sandbox().nodes();

    @Test
    void aDeadNodeOfAFixedGroupIsReplacedNewNodeFirstThoughItsPodsNeverStop() {
        GroupFixture group = cluster.group("g", 2, 2).size(2);
        Workload web = cluster.run(big("web"), "g-1", "g-2");
        nodes.setReady("g-1", false);

        world.minutes(19);
        assertThat(cluster.latest().why("g-1")).contains(AWAITING_REPAIR);
        assertThat(group.target()).isEqualTo(2);
        world.until(() -> !cluster.closedNodes().isEmpty());
        assertThat(cluster.nodes()).containsExactly("g-1", "g-2", "g-3");
        world.seconds(60);
        assertThat(cluster.nodes())
                .as("while a kubelet could still be stopping the pod")
                .contains("g-1");
        world.minutes(2);

        assertThat(cluster.nodes()).containsExactly("g-2", "g-3");
        assertThat(group.target()).isEqualTo(2);
        assertThat(cluster.ready(web)).isEqualTo(2);
        assertThat(world.meters().get("plimsoll.repairs").counter().count()).isOne();
    }

    @Test
    void aSpareNodeGoesWithoutAPurchase() {
        GroupFixture group = cluster.group("g", 1, 5).size(2);
        world.minutes(1);
        cluster.run(app("web"), "g-1");
        nodes.setReady("g-1", false);

        world.minutes(19);
        assertThat(cluster.latest().node("g-1").verdict()).isEqualTo(Verdict.UNNEEDED);
        world.minutes(4);

        assertThat(cluster.nodes()).containsExactly("g-2");
        assertThat(cluster.operations(ActionType.DRAIN))
                .singleElement()
                .matches(drain -> drain.action().hasReason(UNHEALTHY));
        assertThat(world.interceptor().count("grow")).isZero();
        assertThat(group.target()).isOne();
    }

    @Test
    void aListedConditionIsRepairedWithoutWaitingForJobsOrWindows() {
        cluster.policy(policy -> policy.evictingOnly(Windows.daily("02:00", "03:00")))
                .group("g", 1, 1)
                .size(1);
        cluster.run(app("batch").job(JobRetries.DEFAULT), "g-1");
        nodes.setConditions(
                "g-1", new NodeCondition("KernelDeadlock", "False", ""), new NodeCondition("Other", "True", ""));
        world.minutes(10);
        assertThat(cluster.nodes()).containsExactly("g-1");

        nodes.setConditions("g-1", DEADLOCK);
        world.minutes(7);

        assertThat(cluster.nodes()).containsExactly("g-2");
    }

    @Test
    void aSimulationTakesTheWaitToBeOver() {
        cluster.group("g", 1, 1).size(1);
        nodes.setConditions("g-1", DEADLOCK);

        assertThat(cluster.plan().does()).isEmpty();
        assertThat(SimulationResult.of(cluster.snapshot()).actions())
                .singleElement()
                .matches(grow -> grow.hasReason(UNHEALTHY));
    }

    @Test
    void aFaultThatClearsStartsItsWaitAnew() {
        cluster.group("g", 1, 1).size(1);
        for (int i = 0; i < 4; i++) {
            nodes.setConditions("g-1", DEADLOCK);
            world.minutes(4);
            nodes.setConditions("g-1");
            world.seconds(1);
        }

        assertThat(world.interceptor().count("grow")).isZero();
    }

    @Test
    void aNodeThatRecoversDuringItsDrainIsOpenedAgain() {
        cluster.group("g", 1, 3).size(1);
        cluster.run(big("web"), "g-1");
        nodes.setReady("g-1", false);
        world.until(() -> !cluster.closedNodes().isEmpty());
        world.seconds(10);

        nodes.setReady("g-1", true);
        world.seconds(10);

        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(cluster.nodes()).contains("g-1");
        assertThat(PassResult.codes(
                        cluster.operations(ActionType.DRAIN).get(0).progress().cancellation()))
                .containsExactly(NODE_RECOVERED);
    }

    @Test
    void aNodeThatRecoversJustBeforeItsDeletionStays() {
        cluster.group("g", 0, 3).size(1);
        nodes.setConditions("g-1", DEADLOCK);
        world.interceptor().before(call -> {
            if (call.is("readNode") && cluster.openOperations().get(0).step() == Step.DRAINED) {
                nodes.setConditions("g-1");
            }
        });

        world.minutes(6);

        assertThat(cluster.operations(ActionType.DRAIN))
                .extracting(Operation::step)
                .containsExactly(Step.CANCELLED);
        assertThat(cluster.nodes()).containsExactly("g-1");
    }

    @Test
    void aConditionOnMostNodesStopsRepairsAndTheWaitBeginsOnlyWhenItIsOver() {
        cluster.group("g", 6, 9).size(6);
        cluster.nodes().forEach(node -> nodes.setConditions(node, DEADLOCK));

        world.minutes(30);
        assertThat(cluster.latest().why("g-1")).contains(CLUSTER_UNHEALTHY, AWAITING_REPAIR);
        cluster.nodes().stream().skip(1).forEach(node -> nodes.setConditions(node));
        world.minutes(4);
        assertThat(world.interceptor().count("grow")).isZero();
        world.minutes(3);

        assertThat(cluster.nodes()).hasSize(6).doesNotContain("g-1");
    }

    @Test
    void aBlockerOrDisabledScaleDownKeepsTheNodeAndNothingIsBought() {
        cluster.group("g", 2, 4).size(2);
        cluster.run(app("db").withLocalVolume("data"), "g-1");
        nodes.setConditions("g-1", DEADLOCK);
        world.minutes(10);
        assertThat(cluster.latest().why("g-1")).containsExactly(UNHEALTHY, LOCAL_STORAGE);
        assertThat(world.meters().get("plimsoll.unrepaired.nodes").gauge().value())
                .isOne();

        cluster.policy(PolicyFixture::noScaleDown);
        nodes.setConditions("g-2", DEADLOCK);
        world.minutes(10);

        assertThat(cluster.latest().why("g-2")).containsExactly(UNHEALTHY, SCALE_DOWN_DISABLED);
        assertThat(world.interceptor().count("grow")).isZero();
    }

    @Test
    void aBlockedNodeAlsoSaysThatItKeepsItsGroupAboveTheMaximum() {
        cluster.group("g", 0, 0).size(1);
        cluster.run(app("db").withLocalVolume("data"), "g-1");
        nodes.setConditions("g-1", DEADLOCK);

        world.minutes(6);

        assertThat(cluster.latest().why("g-1")).contains(UNHEALTHY, LOCAL_STORAGE, ReasonCode.ABOVE_MAX_SIZE);
    }

    @Test
    void atTheCloudsMaximumADeadNodeGoesFirstAndOneThatStillServesStays() {
        GroupFixture group = cluster.group("g", 3, 3).size(3);
        group.slice().bounds(new Bounds(3, 3));
        cluster.run(big("web"), "g-1", "g-2", "g-3");
        nodes.setReady("g-1", false);
        nodes.setConditions("g-2", DEADLOCK);
        world.onTick(() -> assertThat(group.target()).isLessThanOrEqualTo(3));

        world.minutes(25);

        assertThat(cluster.nodes()).containsExactly("g-2", "g-3", "g-4");
        assertThat(world.interceptor().count("removeAtMinimum")).isOne();
        assertThat(cluster.latest().why("g-2")).contains(UNHEALTHY, AT_CLOUD_MAXIMUM);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aFullGroupThatIsCutOffFromTheControlPlaneLosesOnlyOneNode(boolean newNodesRegister, boolean keepsSize) {
        GroupFixture group = cluster.group("g", 3, 3).size(3);
        group.slice().bounds(new Bounds(3, 3));
        cluster.run(big("web"), "g-1", "g-2", "g-3");
        world.minutes(1);
        cluster.nodes().forEach(node -> nodes.setReady(node, false));
        if (keepsSize) {
            keepsItsSize(group);
        }
        if (newNodesRegister) {
            group.slice().onJoin(node -> nodes.setReady(node, false));
        } else {
            group.slice().bootIn(Duration.ofDays(1));
        }
        world.minutes(90);

        assertThat(cluster.nodes()).contains("g-2", "g-3");
    }

    @Test
    void theDeadNodesOfAFullGroupAreAllReplacedIfTheirReplacementsWork() {
        GroupFixture group = cluster.group("g", 3, 3).size(3);
        group.slice().bounds(new Bounds(3, 3));
        cluster.run(big("web"), "g-1", "g-2", "g-3");
        world.minutes(1);
        cluster.nodes().forEach(node -> nodes.setReady(node, false));
        world.minutes(32);

        assertThat(cluster.nodes()).containsExactly("g-4", "g-5", "g-6");
    }

    @Test
    void machinesWithoutNodesAtTheMinimumWaitForTheFirstOnesReplacement() {
        GroupFixture group = cluster.group("g", 4, 4).size(4);
        group.slice().bounds(new Bounds(4, 4));
        keepsItsSize(group);
        world.minutes(1);
        group.slice().bootIn(Duration.ofDays(1));
        List.of("g-1", "g-2", "g-3").forEach(nodes::remove);
        world.minutes(25);

        assertThat(cluster.operations(ActionType.DELETE)).hasSize(1);
    }

    @Test
    void aBlockedNodeDoesNotClaimALackOfRoomThatWouldBeBought() {
        cluster.group("g", 1, 4).size(1);
        cluster.run(app("db").withLocalVolume("data"), "g-1");
        nodes.setConditions("g-1", DEADLOCK);
        world.minutes(6);

        assertThat(cluster.latest().why("g-1")).containsExactly(UNHEALTHY, LOCAL_STORAGE);
    }

    @Test
    void aDeadNodeStaysWhileNoReplacementCanBeLaunched() {
        GroupFixture group = cluster.group("g", 1, 2).size(1);
        cluster.run(big("web"), "g-1");
        group.slice().failLaunches(CloudFailure.of(CloudFailure.Kind.STOCK_OUT, "None left."));
        nodes.setReady("g-1", false);

        world.minutes(24);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(cluster.latest().why("g-1")).contains(UNHEALTHY, BACKED_OFF);
    }

    @ParameterizedTest
    @ValueSource(strings = {"never Ready", "sick at birth", "sick soon"})
    void replacementsThatAreSickThemselvesAreNotBoughtForEver(String fault) {
        GroupFixture group =
                cluster.policy(PolicyFixture::shortTimers).group("g", 2, 2).size(2);
        group.slice().onJoin(node -> {
            switch (fault) {
                case "never Ready" -> nodes.setReady(node, false);
                case "sick at birth" -> nodes.setConditions(node, DEADLOCK);
                default -> nodes.runLater(node, Duration.ofMinutes(4), () -> nodes.setConditions(node, DEADLOCK));
            }
        });
        nodes.setConditions("g-1", DEADLOCK);

        world.minutes(120);
        assertThat(world.interceptor().count("grow")).isBetween(2L, 4L);
        assertThat(PassResult.codes(cluster.latest().group("g").reasons())).contains(REPAIR_STOPPED);
        assertThat(group.target()).isEqualTo(2);

        group.slice().onJoin(node -> {});
        group.clearBackoff();
        world.minutes(10);
        assertThat(nodes.all())
                .hasSize(2)
                .allMatch(node ->
                        node.status().ready() && node.status().conditions().isEmpty());
    }

    @Test
    void podsAreNotMovedToANewNodeThatHasTheSameFault() {
        GroupFixture group = cluster.group("g", 1, 3).size(1);
        cluster.run(big("web"), "g-1");
        group.slice().onJoin(node -> nodes.setConditions(node, DEADLOCK));
        nodes.setConditions("g-1", DEADLOCK);

        world.minutes(15);

        assertThat(world.interceptor().count("evict")).isZero();
        assertThat(group.target()).isEqualTo(2);
    }

    /** An Auto Scaling group at its minimum launches the replacement itself. */
    private void keepsItsSize(GroupFixture group) {
        world.interceptor().after(call -> {
            if (call.is("removeAtMinimum")) {
                group.slice().raise(1);
            }
        });
    }
}
