package io.plimsoll.kubernetes.client;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.controlplane.Role.ACT;
import static io.plimsoll.testing.controlplane.Role.OBSERVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.plimsoll.kubernetes.AccessCheck;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.InstallationId;
import io.plimsoll.kubernetes.client.transport.ApiCallException;
import io.plimsoll.model.cluster.KarpenterPool;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.ControlPlaneExtension;
import io.plimsoll.testing.controlplane.KubeconfigText;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(ControlPlaneExtension.class)
class AccessCheckIT {
    @RegisterExtension
    final Connections connections = new Connections(Connections.SHORT_WATCHES);

    private final ControlPlane plane;

    AccessCheckIT(ControlPlane plane) {
        this.plane = plane;
    }

    @Test
    void theShippedRolesPassForWhatTheyAreFor() {
        AccessCheck observer = check(plane.withToken(OBSERVE));

        assertThat(observer.toObserve()).isEmpty();
        assertThat(observer.toDrain())
                .contains(
                        ApiCallException.missingPermission("patch nodes"),
                        ApiCallException.missingPermission("create pods/eviction"));
        assertThat(check(plane.withToken(OBSERVE, ACT))).isEqualTo(AccessCheck.PASSED);
    }

    @Test
    void theObservingRoleFollowsKarpentersNodePools() {
        var definition = plane.admin().resource("""
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: nodepools.karpenter.sh}
            spec:
              group: karpenter.sh
              scope: Cluster
              names: {plural: nodepools, kind: NodePool}
              versions:
                - name: v1
                  served: true
                  storage: true
                  schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
            """);
        String yaml =
                "{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: default}, spec: {limits: {cpu: %d}}}";
        definition.create();
        try {
            eventually(() -> assertThatCode(() -> plane.admin()
                            .resource("---\n" + yaml.formatted(100))
                            .serverSideApply())
                    .doesNotThrowAnyException());
            ClusterConnection connection = connections.synced(plane.withToken(OBSERVE));
            eventually(() -> assertThat(connection.observe().state().karpenterPools())
                    .extracting(KarpenterPool::name)
                    .containsExactly("default"));

            plane.admin().resource("---\n" + yaml.formatted(0)).serverSideApply();

            eventually(() ->
                    assertThat(connection.observe().state().karpenterPools()).isEmpty());
        } finally {
            definition.delete();
        }
    }

    @Test
    void aRoleThatCannotReadDeviceClassesIsEnough() {
        KubeconfigText kubeconfig = plane.withToken(OBSERVE, ACT);
        var role = plane.admin().rbac().clusterRoles().withName("plimsoll-observe");
        List<PolicyRule> shipped = role.get().getRules();
        List<PolicyRule> older = shipped.stream()
                .filter(rule -> !rule.getResources().contains("deviceclasses"))
                .toList();
        assertThat(older).hasSize(shipped.size() - 1);
        role.accept(edited -> edited.setRules(older));
        try {
            assertThat(check(kubeconfig)).isEqualTo(AccessCheck.PASSED);
            assertThat(connections.synced(kubeconfig).observe().state().stale(Instant.now()))
                    .isFalse();
        } finally {
            role.accept(edited -> edited.setRules(shipped));
        }
    }

    @Test
    void namesEveryPermissionThatTheWatchesWouldLack() {
        List<ClusterProblem> missing = check(plane.withToken()).toObserve();

        assertThat(missing).contains(ApiCallException.missingPermission("watch pods"));
        Connections.eventually(
                connections.open(plane.withToken()),
                seen -> assertThat(seen.problems())
                        .containsExactlyInAnyOrderElementsOf(missing.stream()
                                .filter(problem -> !problem.message().contains(" watch "))
                                .toList()));
    }

    @Test
    void aTokenThatIsNotAcceptedIsTheOnlyFinding() {
        assertThat(check(plane.withToken().user("token", "hunter2")).toObserve())
                .singleElement()
                .extracting(ClusterProblem::message)
                .asString()
                .contains("401")
                .doesNotContain("hunter2");
    }

    @Test
    void givesUpOnAServerThatNeverAnswers() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                Fabric8Connector impatient =
                        new Fabric8Connector(new InstallationId("test"), Connections.SHORT_TIMEOUTS)) {
            KubeconfigText kubeconfig =
                    plane.withToken().cluster("server", "https://127.0.0.1:" + silent.getLocalPort());

            assertThat(impatient.check(Connections.access(kubeconfig)).toObserve())
                    .extracting(ClusterProblem::kind)
                    .containsExactly(ClusterProblem.Kind.UNREACHABLE);
        }
    }

    private AccessCheck check(KubeconfigText kubeconfig) {
        return connections.connector.check(Connections.access(kubeconfig));
    }
}
