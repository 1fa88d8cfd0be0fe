package io.plimsoll.kubernetes.convert;

import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.apps.DeploymentCondition;
import io.fabric8.kubernetes.api.model.apps.DeploymentSpec;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatus;
import io.fabric8.kubernetes.api.model.apps.DeploymentStrategy;
import io.fabric8.kubernetes.api.model.apps.RollingUpdateDeployment;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Deployment.State;
import io.plimsoll.model.selector.LabelSelector;
import java.util.Objects;
import java.util.Optional;

/** Reads what Deployments and Services say about starting a pod's replacement first. */
public final class DeploymentConverter {
    private DeploymentConverter() {}

    /** Returns empty for a Deployment without a selector, which is one whose spec could not be read. */
    public static Optional<Deployment> deployment(io.fabric8.kubernetes.api.model.apps.Deployment deployment) {
        DeploymentSpec spec = deployment.getSpec();
        if (spec == null || spec.getSelector() == null) {
            return Optional.empty();
        }
        DeploymentStatus status = Objects.requireNonNullElseGet(deployment.getStatus(), DeploymentStatus::new);
        Optional<DeploymentCondition> failure = ApiFields.list(status.getConditions()).stream()
                .filter(condition ->
                        "ReplicaFailure".equals(condition.getType()) && "True".equals(condition.getStatus()))
                .findFirst();
        return Optional.of(new Deployment(
                ApiFields.text(deployment.getMetadata().getNamespace()),
                ApiFields.text(deployment.getMetadata().getName()),
                Objects.requireNonNullElse(spec.getReplicas(), 1),
                state(spec, status, failure.isPresent()),
                failure.map(condition -> ApiFields.text(condition.getMessage())).orElse("")));
    }

    /** Returns empty unless the Service selects on the label that a detached pod loses. */
    public static Optional<Deployments.Service> service(Service service) {
        return Optional.ofNullable(service.getSpec())
                .map(ServiceSpec::getSelector)
                .filter(selector -> selector.containsKey(Deployment.HASH_LABEL))
                .map(selector -> new Deployments.Service(
                        ApiFields.text(service.getMetadata().getNamespace()),
                        ApiFields.text(service.getMetadata().getName()),
                        LabelSelector.of(selector)));
    }

    private static State state(DeploymentSpec spec, DeploymentStatus status, boolean failing) {
        DeploymentStrategy strategy = Objects.requireNonNullElseGet(spec.getStrategy(), DeploymentStrategy::new);
        if ("Recreate".equals(strategy.getType())) {
            return State.RECREATE;
        }
        // A percentage is rounded up, so only zero allows no extra pod.
        if (Optional.ofNullable(strategy.getRollingUpdate())
                .map(RollingUpdateDeployment::getMaxSurge)
                .filter(surge -> String.valueOf(surge.getValue()).matches("0+%?"))
                .isPresent()) {
            return State.NO_SURGE;
        }
        if (Optional.ofNullable(spec.getTemplate())
                .map(PodTemplateSpec::getSpec)
                .map(PodSpec::getNodeName)
                .filter(node -> !node.isEmpty())
                .isPresent()) {
            return State.PINNED;
        }
        if (Boolean.TRUE.equals(spec.getPaused())) {
            return State.PAUSED;
        }
        if (ApiFields.number(status.getReplicas()) > ApiFields.number(status.getUpdatedReplicas())) {
            return State.ROLLING_OUT;
        }
        return failing ? State.REPLICA_FAILURE : State.STEADY;
    }
}
