package io.plimsoll.scenarios;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.jar.JsonValues.reasons;
import static io.plimsoll.testing.jar.JsonValues.text;
import static io.plimsoll.testing.jar.JsonValues.texts;
import static io.plimsoll.testing.scenario.KwokGroup.group;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.jar.Client;
import io.plimsoll.testing.jar.Reply;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.ClusterSetup;
import io.plimsoll.testing.scenario.RecordedState;
import io.plimsoll.testing.scenario.Scenario;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Scenario
class DrainsIT {
    @Test
    void nodesOnTheirWayOutAreReopenedInOnePassInsteadOfBuyingNewOnes(ControlPlane plane, ClusterClient cluster) {
        String[] full = {"f1", "f2", "f3", "f4", "f5"};
        String[] empty = {"e1", "e2", "e3", "e4", "e5"};
        ClusterSetup.nodes(plane, "g", full);
        ClusterSetup.nodes(plane, "g", empty);
        ClusterSetup.replicas(plane, Workload.named("full").cpu("4"), full);
        ClusterSetup.lingeringPods(plane, empty);
        cluster.register()
                .policy("scaleDown.maxParallelDrains", 5)
                .policy("scaleUp.batchWindow", "2s")
                .put(group("g", 1, 20))
                .activate();
        Stream.of(empty).forEach(node -> cluster.awaitDrainWaiting(node, "POD_STOPPING"));
        assertThat(RecordedState.now(plane).closedNodes()).containsExactly(empty);

        plane.create(Workload.named("big").cpu("3").deployment(3));

        plane.awaitReady("big", 3);
        assertThat(RecordedState.now(plane).closedNodes()).hasSize(2);
        assertThat(cluster.decisions("action=CANCEL"))
                .singleElement()
                .satisfies(decision -> assertThat(texts(decision.path("actions"), "/type"))
                        .containsExactly("CANCEL", "CANCEL", "CANCEL"));

        plane.kubelet().release();

        eventually(() -> assertThat(plane.nodes()).hasSize(8));
        assertThat(texts(cluster.awaitCalm().operations(), "/type")).hasSize(5).containsOnly("DRAIN");
        assertThat(RecordedState.now(plane).serving("big")).hasSize(3);
    }

    @Test
    void aPodThatMustNotBeEvictedAndLandsAfterTheDecisionCallsTheRemovalOff(ControlPlane plane, ClusterClient cluster) {
        ClusterSetup.nodes(plane, "g", "n1", "n2");
        ClusterSetup.replicas(plane, Workload.named("full").cpu("4"), "n1");
        ClusterSetup.lingeringPods(plane, "n2");
        cluster.register().put(group("g", 1, 3)).activate();
        JsonNode drain = eventually(
                        cluster::operations,
                        started -> assertThat(texts(started, "/node")).containsExactly("n2"))
                .get(0);

        plane.create(Workload.named("late")
                .annotation("cluster-autoscaler.kubernetes.io/safe-to-evict", "false")
                .on("n2")
                .barePod());
        plane.kubelet().release();

        JsonNode ended = cluster.awaitEnd(drain);
        assertThat(text(ended, "/state")).isEqualTo("CANCELLED");
        assertThat(reasons(ended.path("cancellationReasons"))).contains("DO_NOT_EVICT Pod default/late");
        assertThat(cluster.awaitCalm().operations()).hasSize(1);
        RecordedState after = RecordedState.now(plane);
        assertThat(after.nodeNames()).containsExactly("n1", "n2");
        assertThat(after.closedNodes()).isEmpty();
        assertThat(after.serving("late")).hasSize(1);
    }

    @Test
    void theOnlyNodeOfAFixedSizeGroupIsReplacedOnRequestOnceItsBlockerIsOverridden(
            ControlPlane plane, ClusterClient cluster) {
        ClusterSetup.nodes(plane, "g", "n1");
        plane.create(Workload.named("web")
                .cpu("1")
                .annotation("cluster-autoscaler.kubernetes.io/safe-to-evict", "false")
                .deployment(1));
        plane.awaitReady("web", 1);
        cluster.register().put(group("g", 1, 1).sized()).activate();
        cluster.awaitGroupCondition("g", "WithinBounds", "True");
        String removal = cluster.path() + "/nodes/n1/removal";

        JsonNode refused = cluster.awaitEnd(cluster.client().post(removal).ok());
        assertThat(texts(refused.path("cancellationReasons"), "/code")).contains("DO_NOT_EVICT");
        assertThat(RecordedState.now(plane).nodeNames()).containsExactly("n1");

        JsonNode passed = cluster.awaitEnd(cluster.client()
                .post(removal, Map.of("override", List.of("DO_NOT_EVICT")))
                .ok());

        assertThat(text(passed, "/state")).as("%s", passed).isEqualTo("SUCCEEDED");
        RecordedState after = RecordedState.now(plane);
        assertThat(after.nodeNames()).hasSize(1).doesNotContain("n1");
        assertThat(after.serving("web")).hasSize(1);
        assertThat(texts(cluster.awaitCalm().operations(), "/type")).containsExactly("DRAIN", "DRAIN", "GROW");
    }

    @Test
    void aRequestedRemovalCanBeCancelledAndAskedForAgainAndShowsInTheMetrics(
            ControlPlane plane, ClusterClient cluster) {
        ClusterSetup.nodes(plane, "g", "n1", "n2");
        ClusterSetup.replicas(plane, Workload.named("web").cpu("1"), "n2");
        ClusterSetup.lingeringPods(plane, "n2");
        RecordedState before = RecordedState.now(plane);
        cluster.register()
                .policy("scaleDown.unneededFor", "1h")
                .put(group("g", 1, 3))
                .activate();
        cluster.awaitGroupCondition("g", "WithinBounds", "True");
        Client client = cluster.client();

        Reply first = client.post(cluster.path() + "/nodes/n2/removal");
        assertThat(first.status()).as(first.text()).isEqualTo(202);
        eventually(() -> assertThat(RecordedState.now(plane).closedNodes()).containsExactly("n2"));
        String cancellation = first.headers().firstValue("Location").orElseThrow() + "/cancellation";
        assertThat(client.post(cancellation).status()).isEqualTo(202);

        assertThat(text(cluster.awaitEnd(first.json()), "/state")).isEqualTo("CANCELLED");
        assertThat(RecordedState.now(plane).node("n2").getSpec())
                .isEqualTo(before.node("n2").getSpec());
        assertThat(client.post(cancellation).status()).isEqualTo(409);

        plane.kubelet().release();
        JsonNode second = cluster.awaitEnd(
                client.post(cluster.path() + "/nodes/n2/removal").ok());

        assertThat(text(second, "/state")).as("%s", second).isEqualTo("SUCCEEDED");
        assertThat(RecordedState.now(plane).nodeNames()).containsExactly("n1");
        plane.awaitReady("web", 1);
        String tag = "{cluster=\"" + cluster.name() + "\"";
        eventually(() -> assertThat(cluster.metrics())
                .contains(
                        "plimsoll_operations_total" + tag
                                + ",node_group=\"g\",outcome=\"CANCELLED\",type=\"DRAIN\"} 1.0",
                        "plimsoll_operations_total" + tag
                                + ",node_group=\"g\",outcome=\"SUCCEEDED\",type=\"DRAIN\"} 1.0",
                        "plimsoll_node_group_size" + tag + ",node_group=\"g\"} 1.0",
                        "plimsoll_nodes" + tag + ",verdict=\"NEEDED\"} 1.0",
                        "plimsoll_pending_pods" + tag + "} 0.0",
                        "plimsoll_observed_timestamp_seconds" + tag + "} ",
                        "plimsoll_plan_duration_seconds_count "));

        client.delete(cluster.path()).ok();
        eventually(() -> assertThat(cluster.metrics()).doesNotContain(tag));
    }
}
