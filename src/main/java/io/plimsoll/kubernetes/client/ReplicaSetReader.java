package io.plimsoll.kubernetes.client;

import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.ReplicaSetSpec;
import io.fabric8.kubernetes.api.model.apps.ReplicaSetStatus;
import io.plimsoll.kubernetes.client.transport.ApiServerClient;
import io.plimsoll.kubernetes.client.watch.ResourceRequests;
import io.plimsoll.kubernetes.resources.ResourceKind;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.ReplicaSetReading;
import io.plimsoll.model.reason.Subject;
import java.util.Optional;

/** Reads a pod's ReplicaSet and Deployment. Each is a list of one name, which needs no right beyond the watches'. */
record ReplicaSetReader(ApiServerClient server, ResourceKind<Deployment> deployments) {
    private static final ResourceKind<ReplicaSet> REPLICA_SETS = ResourceKind.of(ReplicaSet.class, Optional::of);

    Optional<ReplicaSetReading> read(Pod pod) {
        return pod.controller()
                .flatMap(owner -> named(REPLICA_SETS, Subject.workloadOf(pod))
                        .filter(set -> owner.uid().equals(set.getMetadata().getUid())))
                .flatMap(set -> deploymentOf(set)
                        .map(deployment -> new ReplicaSetReading(
                                deployment,
                                Optional.ofNullable(set.getSpec())
                                        .map(ReplicaSetSpec::getReplicas)
                                        .orElse(0),
                                Optional.ofNullable(set.getStatus())
                                        .map(ReplicaSetStatus::getAvailableReplicas)
                                        .orElse(0))));
    }

    private Optional<Deployment> deploymentOf(ReplicaSet set) {
        return set.getMetadata().getOwnerReferences().stream()
                .filter(owner -> Boolean.TRUE.equals(owner.getController())
                        && "apps/v1".equals(owner.getApiVersion())
                        && "Deployment".equals(owner.getKind()))
                .findFirst()
                .flatMap(owner -> named(
                        deployments,
                        new Subject(owner.getKind(), set.getMetadata().getNamespace(), owner.getName())));
    }

    private <T> Optional<T> named(ResourceKind<T> kind, Subject object) {
        return new ResourceRequests<>(server, kind.only(object))
                .listNow("").stream().findFirst();
    }
}
