package io.plimsoll.engine.interruption;

import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.Notices.SPOT_TAINT;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.policy.InterruptionPolicy;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.SandboxNodes;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Notices;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A notice may be stale or mistaken, and a machine may outlast it. None of that costs a cluster, or money without end. */
class FalseNoticesTest {
    private static final String MAINTENANCE_TAINT = "aws-node-termination-handler/scheduled-maintenance";
    private static final NodeCondition HEALTHY = new NodeCondition("StorageReady", "True", "");

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @Test
    void aNodeThatOutlivesItsMarkStopsHoldingASpareNodeUntilANewNoticeComes() {
        GroupFixture group = cluster.group("g", 0, 5).size(1);
        cluster.run(big("pinned").consent(EvictionSettings.Consent.NEVER), "g-1");
        cluster.taint("g-1", MAINTENANCE_TAINT);
        world.minutes(55);
        assertThat(group.target()).isEqualTo(2);
        world.restartAfter(Duration.ofSeconds(2));
        world.minutes(20);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(cluster.openOperations()).isEmpty();
        assertThat(cluster.latest().why("g-1")).startsWith(ReasonCode.INTERRUPTION_SCHEDULED, ReasonCode.DO_NOT_EVICT);
        assertThat(cluster.recorded(ActionType.INTERRUPTION)).hasSize(1);

        cluster.taint("g-1", SPOT_TAINT);
        world.seconds(1);
        assertThat(group.target()).isEqualTo(2);
    }

    @Test
    void aMachineThatWasLeftToACloudThatNeverTakesItIsDeletedInTheEnd() {
        GroupFixture group = cluster.group("g", 0, 5).size(1);
        group.slice().show(Hazard.of(ReasonCode.ZONE_REBALANCING, Hazard.Stops.UNEVEN_REMOVAL, "It evens out zones."));
        cluster.run(big("web"), "g-1");
        cluster.taint("g-1", MAINTENANCE_TAINT);
        world.minutes(55);
        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
        world.minutes(10);

        assertThat(cluster.nodes()).containsExactly("g-2");
    }

    @Test
    void aMarkOfThePolicyThatMostNodesHaveAnnouncesNothing() {
        GroupFixture group = cluster.group("g", 0, 20).size(5);
        Workload web = cluster.run(big("web"), "g-1", "g-2", "g-3");
        cluster.nodes().forEach(node -> cluster.sandbox().nodes().setConditions(node, HEALTHY));
        cluster.policy(
                policy -> policy.interruptions(new InterruptionPolicy(true, List.of(), List.of(HEALTHY.type()))));
        world.minutes(15);

        assertThat(cluster.nodes()).as("even once only three are left").containsExactly("g-1", "g-2", "g-3");
        assertThat(cluster.ready(web)).isEqualTo(3);
        assertThat(cluster.latest().node("g-1").reasons())
                .anyMatch(reason -> reason.message().contains(HEALTHY.type()));

        cluster.taint("g-1", SPOT_TAINT);
        world.seconds(1);
        assertThat(group.target()).isEqualTo(4);
    }

    @Test
    void aMachineThatMayOutlastItsMaintenanceIsKeptWhileNoOtherCanBeLaunched() {
        GroupFixture group = cluster.group("g", 0, 5).size(1);
        Workload web = cluster.run(big("web"), "g-1");
        group.slice().failLaunches(CloudFailure.of(CloudFailure.Kind.STOCK_OUT, "None left."));
        cluster.taint("g-1", MAINTENANCE_TAINT);
        world.minutes(12);
        assertThat(cluster.latest().why("g-1")).contains(ReasonCode.INTERRUPTED, ReasonCode.STOCK_OUT);
        cluster.untaint("g-1", MAINTENANCE_TAINT);
        world.minutes(1);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(cluster.ready(web)).isOne();
    }

    @Test
    void newNodesThatAreDueForMaintenanceThemselvesAreNotBoughtForEver() {
        GroupFixture group = cluster.group("g", 1, 1).size(1);
        cluster.run(big("web"), "g-1");
        InterruptionNotice notice = Notices.retirement(world.now().plus(Duration.ofDays(3)));
        IntStream.rangeClosed(1, 100).forEach(i -> group.slice().giveNotice("g-" + i, notice));
        world.minutes(30);

        assertThat(world.interceptor().count("grow")).isOne();
        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(cluster.latest().why("g-1")).contains(ReasonCode.INTERRUPTION_SCHEDULED, ReasonCode.REPAIR_STOPPED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNodeThatComesBackUnderItsNameIsLeftAlone(boolean sameNodeObject) {
        GroupFixture group = cluster.group("g", 0, 5).size(1);
        Workload web = cluster.run(big("web").consent(EvictionSettings.Consent.NEVER), "g-1");
        cluster.taint("g-1", "cloud.google.com/impending-node-termination");
        world.seconds(20);
        SandboxNodes nodes = cluster.sandbox().nodes();
        if (sameNodeObject) {
            nodes.setReady("g-1", false);
            cluster.untaint("g-1", "cloud.google.com/impending-node-termination");
            world.seconds(30);
            nodes.setReady("g-1", true);
        } else {
            nodes.remove("g-1");
            nodes.add("g-1", "sandbox:g-1", GroupFixture.NODE, Duration.ZERO);
        }
        world.minutes(2);

        assertThat(cluster.nodes()).contains("g-1");
        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(cluster.ready(web)).isOne();
        assertThat(cluster.recorded(ActionType.INTERRUPTION)).hasSize(1);
        world.minutes(25);
        assertThat(group.target()).isOne();
    }

    @Test
    void aMarkThatFlapsBuysOneNode() {
        cluster.group("g", 0, 9).size(1);
        cluster.run(big("pinned").consent(EvictionSettings.Consent.NEVER), "g-1");
        for (int i = 0; i < 10; i++) {
            cluster.taint("g-1", SPOT_TAINT);
            world.seconds(7);
            cluster.untaint("g-1", SPOT_TAINT);
            world.seconds(7);
        }

        assertThat(world.interceptor().count("grow")).isOne();
        assertThat(cluster.closedNodes()).isEmpty();
    }
}
