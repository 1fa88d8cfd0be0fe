package io.plimsoll.kubernetes.resources;

import io.fabric8.kubernetes.api.model.Service;
import io.plimsoll.kubernetes.convert.DeploymentConverter;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.pod.Deployment;
import java.util.List;

/** Lists the resources that say whether a pod's replacement may be started first. */
public final class DeploymentKinds {
    private final ResourceKind<Deployment> deployments = ResourceKind.of(
                    io.fabric8.kubernetes.api.model.apps.Deployment.class, DeploymentConverter::deployment)
            .skipping(SkippedFields.BOOKKEEPING
                    .and("metadata", "managedFields", "annotations")
                    .and("spec.template", "metadata")
                    .and("spec.template.spec", "containers", "initContainers", "volumes", "affinity"));

    private final ResourceKind<Deployments.Service> services = ResourceKind.of(
                    Service.class, DeploymentConverter::service)
            .skipping(SkippedFields.NOTHING
                    .and("", "status")
                    .and("metadata", "managedFields", "annotations")
                    .and("spec", "ports"));

    DeploymentKinds() {}

    public List<ResourceKind<?>> all() {
        return List.of(deployments, services);
    }

    public ResourceKind<Deployment> deployments() {
        return deployments;
    }

    Deployments assemble(ClusterStateAssembler.Items items) {
        return Deployments.of(items.of(deployments), items.of(services));
    }
}
