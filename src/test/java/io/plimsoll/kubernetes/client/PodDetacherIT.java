package io.plimsoll.kubernetes.client;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.controlplane.Role.ACT;
import static io.plimsoll.testing.controlplane.Role.OBSERVE;
import static io.plimsoll.testing.controlplane.Role.START_FIRST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaBuilder;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.ControlPlaneExtension;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.controlplane.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(ControlPlaneExtension.class)
class PodDetacherIT {
    @RegisterExtension
    final Connections connections = new Connections(Connections.SHORT_WATCHES);

    /** What the control plane's own reset does not remove. */
    private final List<HasMetadata> created = new ArrayList<>();

    private ControlPlane plane;
    private ClusterConnection connection;
    private Pod pod;

    @BeforeEach
    void runASingleReplica(ControlPlane shared) {
        plane = shared;
        plane.create(KwokNode.named("n1").build(), Workload.named("web").deployment(1));
        plane.awaitReady("web", 1);
        connection = connections.synced(plane.withToken(OBSERVE, ACT, START_FIRST));
        pod = connection.readPods("n1").get(0);
        plane.kubelet().holdReadiness(any -> true);
    }

    @AfterEach
    void cleanUp() {
        created.forEach(object -> plane.admin().resource(object).delete());
    }

    @Test
    void theReplicaSetReplacesADetachedPodAndDropsTheReplacementWhenItComesBack() {
        assertThat(connection.detachPod(pod, "op-1")).isTrue();
        assertThat(connection.detachPod(pod, "op-2")).isFalse();
        eventually(() -> assertThat(connection.readPods("n1")).hasSize(2));
        eventually(() -> assertThat(connection.readReplicaSet(pod).orElseThrow().available())
                .isZero());
        assertThat(current().shape()).isEqualTo(pod.shape().detachedBy("op-1"));

        assertThat(connection.reattachPod(pod.withShape(pod.shape().detachedBy("op-2"))))
                .isFalse();
        assertThat(connection.reattachPod(current())).isTrue();

        eventually(() -> assertThat(connection.readPods("n1")).containsExactly(pod));
        eventually(() -> assertThat(connection.readReplicaSet(pod).orElseThrow().available())
                .isOne());
    }

    @Test
    void puttingTheLabelBackByHandGivesThePodBack() {
        connection.detachPod(pod, "op-1");

        plane.admin()
                .pods()
                .withName(pod.name())
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        "{\"metadata\":{\"labels\":{\"pod-template-hash\":\"%s\"}}}"
                                .formatted(pod.shape().templateHash().orElseThrow()));

        eventually(() -> assertThat(connection.readPods("n1")).containsExactly(pod));
    }

    @Test
    void deletingTheDeploymentDeletesItsDetachedPod() {
        connection.detachPod(pod, "op-1");

        plane.admin().apps().deployments().withName("web").delete();

        eventually(() -> assertThat(connection.readPods("n1")).isEmpty());
        assertThat(connection.readReplicaSet(pod)).isEmpty();
    }

    @Test
    void theWatchShowsAQuotaThatRefusesTheReplacementAndAServiceThatSelectsOnTheHash() {
        Map<String, Quantity> onePod = Map.of("pods", new Quantity("1"));
        ResourceQuota quota = new ResourceQuotaBuilder()
                .withNewMetadata()
                .withName("one-pod")
                .endMetadata()
                .withNewSpec()
                .withHard(onePod)
                .endSpec()
                .withNewStatus()
                .withHard(onePod)
                .withUsed(onePod)
                .endStatus()
                .build();
        create(quota);
        plane.admin().resource(quota).updateStatus();
        create(new ServiceBuilder()
                .withNewMetadata()
                .withName("canary")
                .endMetadata()
                .withNewSpec()
                .withClusterIP("None")
                .withSelector(pod.shape().labels())
                .endSpec()
                .build());
        eventually(() -> assertThatThrownBy(() -> plane.admin()
                        .resource(Workload.named("probe").barePod())
                        .dryRun()
                        .create())
                .hasMessageContaining("exceeded quota"));

        connection.detachPod(pod, "op-1");

        Connections.eventually(connection, seen -> {
            Deployments watched = seen.state().deploymentsOrUnknown();
            assertThat(watched.find("default", "web")).hasValueSatisfying(web -> {
                assertThat(web.state()).isEqualTo(Deployment.State.REPLICA_FAILURE);
                assertThat(web.failure()).contains("exceeded quota");
            });
            assertThat(watched.servicesByHash())
                    .extracting(Deployments.Service::name)
                    .containsExactly("canary");
        });
    }

    @Test
    void theReviewTellsWhetherTheRoleIsThere() {
        ClusterConnection without = connections.synced(plane.withToken(OBSERVE, ACT));

        assertThat(connection.mayStartFirst()).isTrue();
        assertThat(without.mayStartFirst()).isFalse();
        assertThatThrownBy(() -> without.detachPod(pod, "op-1"))
                .hasMessageContaining("lacks the permission to get pods");
    }

    @Test
    void theAdmissionPolicyAllowsDetachingAndNoOtherPatch() throws IOException {
        String policy = Files.readString(Path.of("deploy/rbac/start-first-policy.yaml"))
                .replace("plimsoll:plimsoll", "plimsoll:with-observe-act-start-first");
        plane.admin().resourceList(policy).items().forEach(this::create);
        try (KubernetesClient plimsoll = new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(plane.kubeconfig(OBSERVE, ACT, START_FIRST)))
                .build()) {
            Map.of(
                            "{'spec': {'activeDeadlineSeconds': 1000}}", "spec",
                            "{'metadata': {'labels': {'app': null}}}", "no label but",
                            "{'metadata': {'annotations': {'a': 'b'}}}", "own annotations",
                            "{'metadata': {'ownerReferences': null}}", "owners")
                    .forEach((patch, refusal) -> eventually(() -> assertThatThrownBy(() -> plimsoll.pods()
                                    .inNamespace("default")
                                    .withName(pod.name())
                                    .patch(
                                            new PatchContext.Builder()
                                                    .withPatchType(PatchType.JSON_MERGE)
                                                    .withDryRun(List.of("All"))
                                                    .build(),
                                            patch.replace('\'', '"')))
                            .hasMessageContaining("Plimsoll may")
                            .hasMessageContaining(refusal)));
        }

        assertThat(connection.detachPod(pod, "op-1")).isTrue();
        assertThat(connection.reattachPod(current())).isTrue();
    }

    private void create(HasMetadata object) {
        created.add(object);
        plane.admin().resource(object).create();
    }

    private Pod current() {
        return connection.readPods("n1").stream()
                .filter(each -> each.uid().equals(pod.uid()))
                .findFirst()
                .orElseThrow();
    }
}
