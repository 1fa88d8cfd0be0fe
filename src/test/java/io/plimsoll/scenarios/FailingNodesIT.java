package io.plimsoll.scenarios;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.jar.JsonValues.text;
import static io.plimsoll.testing.jar.JsonValues.texts;
import static io.plimsoll.testing.scenario.KwokGroup.group;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.ClusterSetup;
import io.plimsoll.testing.scenario.RecordedState;
import io.plimsoll.testing.scenario.Scenario;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Scenario
class FailingNodesIT {

    @Test
    void aSpotNoticeBuysInAnotherGroupAndDrainsAllButThePodsThatMustStay(ControlPlane plane, ClusterClient cluster) {
        ClusterSetup.nodes(plane, "spot", "s1", "s2");
        ClusterSetup.replicas(plane, Workload.named("web").cpu("3"), "s1", "s2");
        ClusterSetup.replicas(
                plane, Workload.named("pinned").cpu("500m").annotation("karpenter.sh/do-not-disrupt", "true"), "s1");
        ClusterSetup.replicas(plane, Workload.named("guarded").cpu("100m"), "s1");
        plane.create(Workload.named("guarded").minAvailable(1));
        cluster.register()
                .policy("scaleDown.unneededFor", "1h")
                .put(
                        group("spot", 0, 5).sized().with("priority", 10),
                        group("regular", 0, 5).sized())
                .activate();
        cluster.awaitGroupCondition("regular", "CanGrow", "True");
        setCondition(plane, "s2", "VMEventScheduled", "True", "Freeze Scheduled: Thu, 29 Oct 2026 14:34:26 GMT");

        plane.admin().nodes().withName("s1").patch(PatchContext.of(PatchType.JSON_MERGE), """
                {"spec": {"taints": [{"key": "aws-node-termination-handler/spot-itn", "effect": "NoSchedule"}]}}""");

        cluster.awaitDrainWaiting("s1", "DO_NOT_EVICT");
        eventually(() -> assertThat(podsOn(plane, "s1")).containsExactlyInAnyOrder("guarded-0", "pinned-0"));
        plane.awaitReady("web", 2);
        assertThat(text(cluster.nodes().get("s1"), "/interruption/kind")).isEqualTo("SPOT_INTERRUPTION");
        assertThat(RecordedState.now(plane).closedNodes()).containsExactly("s1");
        eventually(() -> assertThat(
                        plane.admin().v1().events().inAnyNamespace().list().getItems())
                .anyMatch(event -> "NodeInterrupted".equals(event.getReason())));

        plane.admin().nodes().withName("s1").delete();

        plane.awaitReady("pinned", 1);
        cluster.awaitCalm();
        assertThat(texts(cluster.operations("action=GROW"), "/nodeGroup")).containsExactly("regular");
        assertThat(plane.nodes()).hasSize(2);
        assertThat(cluster.decisions("action=INTERRUPTION")).hasSize(1);
        assertThat(cluster.metrics()).containsPattern("plimsoll_interruptions_total\\{[^}]*spot[^}]*} 1");
    }

    @Test
    void aFixedGroupsDeadNodeAndItsSickNodeAreReplacedNewNodeFirst(ControlPlane plane, ClusterClient cluster) {
        ClusterSetup.nodes(plane, "g", "dead", "sick");
        ClusterSetup.replicas(plane, Workload.named("web").cpu("3"), "sick");
        cluster.register()
                .policy("scaleDown.unreadyFor", "1s")
                .policy("scaleUp.provisionTimeout", "5s")
                .policy("repair.conditions", List.of(Map.of("type", "KernelDeadlock", "after", "1s")))
                .put(group("g", 2, 2))
                .activate();
        cluster.awaitGroupCondition("g", "WithinBounds", "True");

        setCondition(plane, "sick", "KernelDeadlock", "True", "task blocked for more than 120 seconds");
        setCondition(plane, "dead", "Ready", "Unknown", "Kubelet stopped posting node status.");

        eventually(() ->
                assertThat(RecordedState.now(plane).nodeNames()).hasSize(2).doesNotContain("dead", "sick"));
        plane.awaitReady("web", 1);
        List<JsonNode> operations = cluster.awaitCalm().operations();
        assertThat(texts(operations, "/type")).containsExactly("GROW", "DRAIN", "GROW", "DRAIN");
        assertThat(texts(operations, "/reasons/0/code")).containsOnly("UNHEALTHY");
    }

    private static List<String> podsOn(ControlPlane plane, String node) {
        return plane.pods().stream()
                .filter(pod -> node.equals(pod.getSpec().getNodeName()))
                .map(pod -> pod.getMetadata().getName())
                .toList();
    }

    private static void setCondition(ControlPlane plane, String node, String type, String status, String message) {
        plane.admin()
                .nodes()
                .withName(node)
                .subresource("status")
                .patch(PatchContext.of(PatchType.STRATEGIC_MERGE), """
                {"status": {"conditions": [{"type": "%s", "status": "%s", "message": "%s"}]}}""".formatted(type, status, message));
    }
}
