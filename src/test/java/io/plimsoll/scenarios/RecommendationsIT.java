package io.plimsoll.scenarios;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.jar.JsonValues.text;
import static io.plimsoll.testing.jar.JsonValues.texts;
import static io.plimsoll.testing.scenario.KwokGroup.group;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.plimsoll.testing.Terminal;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.ClusterSetup;
import io.plimsoll.testing.scenario.RecordedState;
import io.plimsoll.testing.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Follows recommendations to the letter, with the real kubectl. */
@Scenario
class RecommendationsIT {
    private ControlPlane plane;
    private Terminal terminal;

    @BeforeEach
    void openATerminal(ControlPlane shared, @TempDir Path home) throws IOException {
        plane = shared;
        terminal = new Terminal(plane, home);
    }

    @Test
    void twoBudgetsFreeTheNodesThatWerePromised(ClusterClient cluster) throws Exception {
        ClusterSetup.nodes(plane, "g", "n1", "n2", "n3", "n4");
        plane.create(
                KwokNode.named("control").taint("control", "", "NoSchedule").build());
        Map<String, String> labels = Map.of("yes", "no", "size", "1e3", "owner", "null");
        plane.create(
                labelled(system("dns").deployment(4), labels), system("metrics").deployment(4));
        // Its pod has all the labels of the first.
        Deployment lookalike = labelled(system("dns").on("control").deployment(1), labels);
        lookalike.getMetadata().setName("dns-scaler");
        plane.create(labelled(lookalike, Map.of("role", "scaler")));
        plane.awaitReady("dns", 5);
        plane.awaitReady("metrics", 4);
        ClusterSetup.nodes(plane, "g", "empty");
        cluster.register()
                .policy("scaleDown.maxParallelDrains", 5)
                .put(group("g", 1, 9).with("hourlyPrice", 0.196));

        JsonNode best = awaitBest(cluster, 3);
        assertThat(text(best, "/summary")).isEqualTo("2 PodDisruptionBudgets free 3 nodes, about 429 USD a month.");
        assertThat(texts(cluster.nodes().get("n1").path("reasons"), "/since"))
                .hasSize(2)
                .doesNotContain("");
        terminal.apply(text(best, "/manifest"));
        eventually(() -> assertThat(budgets())
                .map(budget -> budget.getStatus().getExpectedPods())
                .containsExactly(4, 4));
        cluster.activate();

        awaitNodes(cluster, 5 - 1 - 3);
        assertThat(terminal.run("kubectl get events -A --field-selector source=plimsoll,reason=ScaleDown"))
                .contains("node/empty", "pod/dns-");
    }

    @Test
    void theCommandsMendEveryOtherBlocker(ClusterClient cluster) throws Exception {
        plane.create(KwokNode.named("roomy").build());
        ClusterSetup.nodes(plane, "g", "n1", "n2", "n3");
        plane.create(KwokNode.named("n4")
                .group("g")
                .annotation("karpenter.sh/do-not-disrupt", "true")
                .build());
        plane.create(Workload.named("bare")
                .annotation("cluster-autoscaler.kubernetes.io/safe-to-evict", "false")
                .spec(pod -> pod.addNewVolume()
                        .withName("data")
                        .withNewEmptyDir()
                        .endEmptyDir()
                        .endVolume())
                .on("n1")
                .barePod());
        Workload single = Workload.named("single");
        Workload web = Workload.named("web");
        ClusterSetup.replicas(plane, single, "n2");
        ClusterSetup.replicas(plane, web, "n3");
        ClusterSetup.replicas(plane, Workload.named("mail"), "roomy");
        PodDisruptionBudget wide = Workload.named("wide").maxUnavailable(1);
        wide.getSpec().getSelector().setMatchLabels(Map.of());
        PodDisruptionBudget twin = web.maxUnavailable(1);
        twin.getMetadata().setName("web-again");
        plane.create(single.minAvailable(1), web.maxUnavailable(1), twin, wide);
        cluster.register().policy("scaleDown.maxParallelDrains", 5).put(group("g", 0, 9));

        for (String command : texts(awaitBest(cluster, 4).path("commands"), "")) {
            terminal.run(command);
        }
        cluster.activate();

        awaitNodes(cluster, 0);
        assertThat(budgets()).map(budget -> budget.getMetadata().getName()).containsExactly("single", "web", "wide");
    }

    @Test
    void theCommandForASpreadWorkloadMakesItHonourTaints(ClusterClient cluster) throws Exception {
        ClusterSetup.nodes(plane, "g", "n1", "n2");
        plane.create(Workload.named("web")
                .spec(pod -> pod.addNewTopologySpreadConstraint()
                        .withTopologyKey("kubernetes.io/hostname")
                        .withMaxSkew(1)
                        .withWhenUnsatisfiable("DoNotSchedule")
                        .withNewLabelSelector()
                        .addToMatchLabels(Workload.LABEL, "web")
                        .endLabelSelector()
                        .endTopologySpreadConstraint())
                .deployment(2));
        plane.awaitReady("web", 2);
        cluster.register().put(group("g", 1, 9));

        terminal.run(text(awaitBest(cluster, 1), "/commands/0"));
        terminal.run("kubectl rollout status deployment/web");
        cluster.activate();

        awaitNodes(cluster, 1);
        plane.awaitReady("web", 2);
    }

    @Test
    void aMeshedWorkloadNeedsAPatchOnlyForItsOwnData(ClusterClient cluster) throws Exception {
        ClusterSetup.nodes(plane, "g", "n1");
        Workload web = Workload.named("web")
                .annotation("cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes", "spool");

        Deployment deployment = web.deployment(2);
        PodSpec spec = deployment.getSpec().getTemplate().getSpec();
        Map.of("istio-data", "/var/lib/istio/data", "tmp", "/tmp", "spool", "/spool", "data", "/data")
                .forEach((volume, path) -> {
                    spec.getVolumes()
                            .add(new VolumeBuilder()
                                    .withName(volume)
                                    .withNewEmptyDir()
                                    .endEmptyDir()
                                    .build());
                    spec.getContainers()
                            .get(0)
                            .getVolumeMounts()
                            .add(new VolumeMountBuilder()
                                    .withName(volume)
                                    .withMountPath(path)
                                    .build());
                });
        plane.create(deployment);
        plane.awaitReady("web", 2);
        plane.create(KwokNode.named("roomy").build());
        cluster.register().put(group("g", 0, 9));

        String patch = text(awaitBest(cluster, 1), "/commands/0");
        assertThat(patch).contains("patch deployment/web", "\"data,spool\"");
        terminal.run(patch);
        terminal.run("kubectl rollout status deployment/web");
        cluster.activate();

        awaitNodes(cluster, 0);
        plane.awaitReady("web", 2);
    }

    @Test
    void aBuildThatFollowsTheAdviceIsWaitedForAndItsNodeThenGoes(ClusterClient cluster) throws Exception {
        plane.create(KwokNode.named("roomy").build());
        ClusterSetup.nodes(plane, "g", "n1");
        plane.create(Workload.named("build")
                .annotation("karpenter.sh/do-not-disrupt", "true")
                .spec(pod -> pod.withRestartPolicy("Never"))
                .on("n1")
                .barePod());
        plane.awaitReady("build", 1);
        cluster.register().put(group("g", 0, 9));

        JsonNode patch = JsonMapper.shared().readTree(text(awaitBest(cluster, 1), "/policyPatch"));
        cluster.client().patch(cluster.path(), patch).ok();
        cluster.activate();

        eventually(() -> assertThat(
                        cluster.client().get(cluster.path() + "/nodes/n1").text())
                .contains("WAITING_FOR_JOBS"));
        assertThat(terminal.run("kubectl get pod build")).contains("Running");
        terminal.run("kubectl delete pod build");
        awaitNodes(cluster, 0);
    }

    /** The stored snapshot may be a moment behind the cluster. */
    private static JsonNode awaitBest(ClusterClient cluster, int nodes) {
        return eventually(
                        () -> cluster.client()
                                .get(cluster.path() + "/recommendations")
                                .ok(),
                        answer -> assertThat(answer.at("/items/0/nodeCount").asInt(0))
                                .as("%s", answer)
                                .isEqualTo(nodes))
                .at("/items/0");
    }

    private void awaitNodes(ClusterClient cluster, int left) {
        eventually(() -> assertThat(RecordedState.now(plane).nodesOf("g")).hasSize(left));
        cluster.awaitCalm();
        assertThat(RecordedState.now(plane).nodesOf("g")).hasSize(left);
    }

    private List<PodDisruptionBudget> budgets() {
        return plane.admin()
                .policy()
                .v1()
                .podDisruptionBudget()
                .inAnyNamespace()
                .list()
                .getItems();
    }

    private static Workload system(String name) {
        return Workload.named(name).namespace("kube-system").cpu("100m");
    }

    private static Deployment labelled(Deployment deployment, Map<String, String> labels) {
        deployment.getSpec().getTemplate().getMetadata().getLabels().putAll(labels);
        return deployment;
    }
}
