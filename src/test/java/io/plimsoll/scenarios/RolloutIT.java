package io.plimsoll.scenarios;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.jar.JsonValues.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.KwokGroup;
import io.plimsoll.testing.scenario.RecordedState;
import io.plimsoll.testing.scenario.Recording;
import io.plimsoll.testing.scenario.Scenario;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Scenario
class RolloutIT {

    /** The first image's pods never become ready, and the second's do. */
    @Test
    void aBadImageIsTriedOnOneNodeAndAGoodOneReplacesAllWithoutAnOutage(
            ControlPlane plane, ClusterClient cluster, Recording recording) {
        cluster.register()
                .policy("scaleDown.drainTimeout", "9s")
                .put(image("1"))
                .activate();
        eventually(
                () -> assertThat(RecordedState.now(plane).readyNodesOf("web")).hasSize(2));
        List<String> old = RecordedState.now(plane).nodeNames();
        runWorkloads(plane);
        recording.begin();

        plane.kubelet()
                .holdReadiness(pod -> pod.getMetadata().getName().startsWith("shop")
                        && !old.contains(pod.getSpec().getNodeName()));
        cluster.put(image("2"));
        String rollouts = cluster.path() + "/node-groups/web/rollouts";
        String rollout = rollouts + "/"
                + cluster.client()
                        .post(rollouts, Map.of("select", "OUTDATED"))
                        .ok()
                        .path("id")
                        .asString();
        assertThat(text(awaitState(cluster, rollout, "STOPPED"), "/reasons/0/message"))
                .contains("is not ready on the new node");
        eventually(() -> assertThat(RecordedState.now(plane).nodeNames()).isEqualTo(old));
        plane.awaitReady("shop", 4);

        plane.kubelet().release();
        cluster.policy("scaleDown.drainTimeout", "1m").put(image("3"));
        int resumedAt = recording.moments().size();
        cluster.client().post(rollout + "/resume", Map.of()).ok();
        awaitState(cluster, rollout, "SUCCEEDED");

        assertThat(plane.nodes())
                .hasSize(2)
                .allMatch(node -> node.getMetadata().getLabels().get("image").equals("3"));
        assertThat(recording.moments().stream()
                        .skip(resumedAt - 1L)
                        .flatMap(moment -> moment.serving("shop").stream())
                        .map(pod -> pod.getMetadata().getName())
                        .distinct())
                .as("each replica is moved once")
                .hasSize(8);
        assertThat(recording.moments())
                .allMatch(
                        moment -> moment.serving("shop").size() >= 3
                                && !moment.serving("ingress").isEmpty(),
                        "within the PDBs")
                .allMatch(moment -> moment.nodes().size() == 2 || moment.nodes().size() == 3, "within the surge");
        eventually(() -> assertThat(cluster.metrics())
                .containsPattern("plimsoll_node_group_drift_nodes\\{cluster=\"" + cluster.name()
                        + "\",node_group=\"web\",state=\"current\"} 2"));
    }

    private static void runWorkloads(ControlPlane plane) {
        Workload shop = Workload.named("shop").cpu("1");
        Workload ingress = Workload.named("ingress")
                .spec(pod -> pod.withNewAffinity()
                        .withNewPodAntiAffinity()
                        .addNewRequiredDuringSchedulingIgnoredDuringExecution()
                        .withTopologyKey("kubernetes.io/hostname")
                        .withNewLabelSelector()
                        .addToMatchLabels(Workload.LABEL, "ingress")
                        .endLabelSelector()
                        .endRequiredDuringSchedulingIgnoredDuringExecution()
                        .endPodAntiAffinity()
                        .endAffinity());
        plane.create(
                shop.deployment(4),
                shop.maxUnavailable(1),
                ingress.deployment(2),
                ingress.minAvailable(1),
                Workload.named("agent").daemonSet());
        plane.awaitReady("ingress", 2);
        plane.awaitReady("shop", 4);
        plane.awaitReady("agent", 2);
    }

    private static KwokGroup image(String version) {
        return KwokGroup.group("web", 2, 2).sized().template("labels", Map.of("image", version));
    }

    private static JsonNode awaitState(ClusterClient cluster, String rollout, String state) {
        eventually(() -> assertThat(text(cluster.client().get(rollout).ok(), "/state"))
                .as("%s", cluster.client().get(rollout).text())
                .isEqualTo(state));
        return cluster.client().get(rollout).ok();
    }
}
