package io.plimsoll.benchmark.live;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.plimsoll.testing.controlplane.EventHandler;
import io.plimsoll.testing.controlplane.Workload;
import java.util.Objects;
import java.util.stream.IntStream;

/** Stands in for Strimzi, which owns its pods through a StrimziPodSet, and makes each again once it has gone. */
public final class StandInOperator implements AutoCloseable {
    private static final String DEFINITION = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: strimzipodsets.core.strimzi.io}
            spec:
              group: core.strimzi.io
              scope: Namespaced
              names: {kind: StrimziPodSet, plural: strimzipodsets}
              versions:
                - {name: v1beta2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
            """;
    private static final String POD_SET = """
            {"apiVersion": "core.strimzi.io/v1beta2", "kind": "StrimziPodSet", "metadata": {"name": "%s"}}""";

    private final KubernetesClient admin;
    private final Workload workload;
    private final HasMetadata owner;
    private final SharedIndexInformer<Pod> informer;

    public StandInOperator(KubernetesClient admin, Workload workload, int replicas) {
        this.admin = admin;
        this.workload = workload;
        String name = workload.barePod().getMetadata().getName();
        admin.resource(DEFINITION).create();
        String created = await("the operator's definition")
                .ignoreException(KubernetesClientException.class)
                .until(
                        () -> admin.raw(
                                "/apis/core.strimzi.io/v1beta2/namespaces/default/strimzipodsets",
                                "POST",
                                POD_SET.formatted(name)),
                        Objects::nonNull);
        owner = admin.getKubernetesSerialization().unmarshal(created, GenericKubernetesResource.class);
        informer = admin.pods()
                .withLabel(Workload.LABEL, name)
                .inform(EventHandler.<Pod>onChange(pod -> {})
                        .onDeletion(pod -> make(pod.getMetadata().getName())));
        IntStream.range(0, replicas).forEach(index -> make(name + "-" + index));
    }

    @Override
    public void close() {
        informer.close();
    }

    private void make(String name) {
        Pod pod = workload.barePod();
        pod.getMetadata().setName(name);
        pod.addOwnerReference(owner).setController(true);
        admin.resource(pod).create();
    }
}
