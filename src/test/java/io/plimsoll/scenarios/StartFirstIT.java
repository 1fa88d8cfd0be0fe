package io.plimsoll.scenarios;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.jar.JsonValues.text;
import static io.plimsoll.testing.jar.JsonValues.texts;
import static io.plimsoll.testing.scenario.KwokGroup.group;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.Role;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.jar.Service;
import io.plimsoll.testing.jar.SharedService;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.ClusterSetup;
import io.plimsoll.testing.scenario.RecordedState;
import io.plimsoll.testing.scenario.Recording;
import io.plimsoll.testing.scenario.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Deployments run on node old. Node kept has room for them, and a pod that keeps it. */
@Scenario
class StartFirstIT {
    private static final String DETACHED_BY = "plimsoll.io/detached-by";

    @Test
    void noWorkloadIsEverWithoutAReadyPodThoughTheServiceIsKilledMidway(
            ControlPlane plane, Service service, ClusterClient cluster, Recording recording) {
        Workload guarded = Workload.named("guarded");
        Workload pair = Workload.named("pair");
        Workload strict = Workload.named("strict").annotation("plimsoll.io/start-first", "true");
        plane.create(guarded.minAvailable(1), pair.minAvailable(2), strict.maxUnavailable(0));
        setScene(
                plane,
                Workload.named("single").deployment(1),
                guarded.deployment(1),
                pair.deployment(2),
                strict.deployment(1),
                Workload.named("twins").deployment(2));
        plane.kubelet().podsTake(Duration.ofSeconds(2), Duration.ofSeconds(1));
        plane.kubelet().holdReadiness(pod -> true);
        recording.begin();
        cluster.register().put(group("g", 1, 3)).activate();
        JsonNode drain = cluster.awaitDrainWaiting("old", "REPLACEMENT_POD_STARTING");
        eventually(() -> assertThat(detached(plane)).hasSize(4));
        assertThat(RecordedState.now(plane).node("old").getSpec().getTaints())
                .noneMatch(taint -> taint.getKey().equals("ToBeDeletedByClusterAutoscaler"));
        eventually(() -> assertThat(plane.admin().v1().events().list().getItems())
                .anyMatch(event -> event.getReason().equals("StartingReplacement")));

        service.kill();
        SharedService.assertClean(service.log(), service);
        service.start();
        plane.kubelet().holdReadiness(pod -> false);

        JsonNode ended = cluster.awaitEnd(drain);
        assertThat(text(ended, "/state")).as("%s", ended).isEqualTo("SUCCEEDED");
        assertThat(RecordedState.now(plane).nodeNames()).containsExactly("kept");
        assertThat(detached(plane)).isEmpty();
        Map.of("single", 1, "guarded", 1, "pair", 2, "strict", 1, "twins", 1)
                .forEach((workload, fewest) -> assertThat(recording.moments())
                        .as(workload)
                        .allMatch(moment -> moment.serving(workload).size() >= fewest));
        assertThat(cluster.metrics())
                .contains("plimsoll_start_first_pods_total{cluster=\"%s\",node_group=\"g\",step=\"EVICTED\"} 5.0"
                        .formatted(cluster.name()));
    }

    @Test
    void aReplacementThatIsNeverReadyIsRolledBackToThePodAsItWas(
            ControlPlane plane, ClusterClient cluster, Recording recording) {
        setScene(plane, Workload.named("leader").deployment(1));
        ObjectMeta before = RecordedState.now(plane).serving("leader").get(0).getMetadata();
        plane.kubelet().holdReadiness(pod -> true);
        recording.begin();
        cluster.register()
                .policy("scaleDown.drainTimeout", "5s")
                .put(group("g", 1, 3))
                .activate();

        JsonNode ended = cluster.awaitEnd(cluster.awaitDrainWaiting("old", "REPLACEMENT_POD_STARTING"));

        assertThat(texts(ended.path("cancellationReasons"), "/code")).containsExactly("START_FIRST_FAILED");
        eventually(() -> assertThat(podsOf(plane, "leader"))
                .singleElement()
                .satisfies(pod -> assertThat(pod.getMetadata())
                        .usingRecursiveComparison()
                        .comparingOnlyFields("uid", "labels", "annotations", "ownerReferences")
                        .isEqualTo(before)));
        assertThat(recording.moments())
                .allMatch(moment -> moment.serving("leader").size() == 1);
        eventually(() -> assertThat(texts(cluster.nodes().get("old").path("reasons"), "/code"))
                .contains("START_FIRST_FAILED"));
        assertThat(RecordedState.now(plane).closedNodes()).isEmpty();
    }

    @Test
    void aNewRolloutTakesThePodBackAndThenReplacesIt(ControlPlane plane, ClusterClient cluster, Recording recording) {
        setScene(plane, Workload.named("web").deployment(1));
        plane.kubelet().holdReadiness(pod -> true);
        recording.begin();
        cluster.register().put(group("g", 1, 3)).activate();
        JsonNode drain = cluster.awaitDrainWaiting("old", "REPLACEMENT_POD_STARTING");

        plane.admin().apps().deployments().withName("web").rolling().restart();

        assertThat(texts(cluster.awaitEnd(drain).path("cancellationReasons"), "/code"))
                .contains("CANNOT_START_FIRST");
        assertThat(detached(plane)).isEmpty();
        plane.kubelet().release();
        eventually(() -> assertThat(podsOf(plane, "web"))
                .singleElement()
                .satisfies(pod -> assertThat(pod.getMetadata().getAnnotations())
                        .containsKey("kubectl.kubernetes.io/restartedAt")));
        assertThat(recording.moments())
                .noneMatch(moment -> moment.serving("web").isEmpty());
    }

    @Test
    void withoutTheRoleThePdbKeepsTheNodeAndAReasonSaysWhatWouldFreeIt(ControlPlane plane, ClusterClient cluster) {
        plane.create(Workload.named("web").minAvailable(1));
        setScene(plane, Workload.named("web").deployment(1));

        cluster.register(plane.kubeconfig(Role.OBSERVE, Role.ACT, Role.KWOK))
                .put(group("g", 1, 3))
                .activate();

        eventually(() -> assertThat(Stream.ofNullable(cluster.nodes().get("old"))
                        .flatMap(node -> texts(node.path("reasons"), "/code").stream()))
                .containsExactly("DISRUPTION_BUDGET", "START_FIRST_NOT_PERMITTED"));
        cluster.awaitCondition("Authorized", "True");
        assertThat(cluster.operations()).isEmpty();
    }

    private static void setScene(ControlPlane plane, Deployment... deployments) {
        ClusterSetup.nodes(plane, "g", "old");
        plane.create(deployments);
        for (Deployment deployment : deployments) {
            plane.awaitReady(
                    deployment.getMetadata().getName(), deployment.getSpec().getReplicas());
        }
        ClusterSetup.nodes(plane, "g", "kept");
        plane.create(Workload.named("pinned").on("kept").barePod());
    }

    private static List<Pod> podsOf(ControlPlane plane, String workload) {
        return plane.pods().stream()
                .filter(pod -> workload.equals(pod.getMetadata().getLabels().get(Workload.LABEL)))
                .toList();
    }

    private static List<Pod> detached(ControlPlane plane) {
        return plane.pods().stream()
                .filter(pod -> pod.getMetadata().getAnnotations().containsKey(DETACHED_BY))
                .toList();
    }
}
