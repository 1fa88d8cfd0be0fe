package io.plimsoll.kubernetes.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Service;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Detachment;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeploymentConverterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replicas: 1                                    | replicas: 0                     | STEADY
            strategy: {rollingUpdate: {maxSurge: 1%}}      | replicas: 1, updatedReplicas: 1 | STEADY
            strategy: {type: Recreate}, paused: true       | replicas: 0                     | RECREATE
            strategy: {rollingUpdate: {maxSurge: 0}}       | replicas: 0                     | NO_SURGE
            strategy: {rollingUpdate: {maxSurge: 0%}}      | replicas: 0                     | NO_SURGE
            template: {spec: {nodeName: n1}}               | replicas: 0                     | PINNED
            paused: true                                   | replicas: 0                     | PAUSED
            replicas: 1                                    | replicas: 2, updatedReplicas: 1 | ROLLING_OUT
            replicas: 1 | conditions: [{type: ReplicaFailure, status: "True"}]               | REPLICA_FAILURE
            """)
    void readsWhetherAnExtraPodMayRun(String spec, String status, Deployment.State state) {
        assertThat(deployment(spec, status).state()).isEqualTo(state);
    }

    @Test
    void podsThatComeAndGoChangeNothing() {
        assertThat(deployment("replicas: 3", "replicas: 3, updatedReplicas: 3, availableReplicas: 3"))
                .isEqualTo(deployment("replicas: 3", "replicas: 2, updatedReplicas: 2, availableReplicas: 1"));
    }

    @ParameterizedTest
    @CsvSource({"app, false", "pod-template-hash, true"})
    void keepsOnlyTheServicesThatSelectOnTheHash(String label, boolean kept) {
        Service service = ObjectConverter.JSON.unmarshal(
                "metadata: {name: web}\nspec: {selector: {%s: x}}".formatted(label), Service.class);

        assertThat(DeploymentConverter.service(service).isPresent()).isEqualTo(kept);
    }

    @Test
    void aDetachedPodKeepsItsControllerAndItsDeployment() {
        Pod pod = annotatedPod("{apiVersion: apps/v1, kind: ReplicaSet, name: web-abc, uid: rs, controller: false}");

        assertThat(pod.shape().detachment()).isEqualTo(new Detachment("op", "abc"));
        assertThat(pod.shape().startFirst()).isTrue();
        assertThat(PodWorkloads.of(pod)).hasToString("Deployment shop/web");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "{kind: ReplicaSet, name: web-abc, controller: true}", "{kind: ReplicaSet, name: other}"})
    void theAnnotationsAloneDoNotMakeAPodDetached(String owner) {
        assertThat(annotatedPod(owner).detached()).isFalse();
    }

    private static Deployment deployment(String spec, String status) {
        String yaml = "metadata: {name: web}\nspec: {selector: {}, %s}\nstatus: {%s}".formatted(spec, status);
        return DeploymentConverter.deployment(
                        ObjectConverter.JSON.unmarshal(yaml, io.fabric8.kubernetes.api.model.apps.Deployment.class))
                .orElseThrow();
    }

    private static Pod annotatedPod(String owner) {
        String yaml = """
                metadata:
                  name: web-abc-1
                  namespace: shop
                  annotations: {plimsoll.io/detached-by: op, plimsoll.io/pod-template-hash: abc, plimsoll.io/start-first: "true"}
                  ownerReferences: [%s]
                """.formatted(owner);
        return new ObjectConverter()
                .pod(ObjectConverter.JSON.unmarshal(yaml, io.fabric8.kubernetes.api.model.Pod.class))
                .orElseThrow();
    }
}
