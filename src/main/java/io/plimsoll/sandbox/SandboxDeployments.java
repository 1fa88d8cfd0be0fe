package io.plimsoll.sandbox;

import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.selector.LabelSelector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds what a sandbox cluster's Deployments say about an extra pod, and whether Plimsoll may start one. */
public final class SandboxDeployments {
    private final Map<Workload, Deployment.State> states = new HashMap<>();
    private final Map<Workload, Integer> quotas = new HashMap<>();
    private final List<Deployments.Service> services = new ArrayList<>();
    private boolean roleGranted = true;

    SandboxDeployments() {}

    public synchronized void setState(Workload workload, Deployment.State state) {
        states.put(workload, state);
    }

    /** Refuses the workload more pods than this, as a ResourceQuota does. */
    public synchronized void setQuota(Workload workload, int pods) {
        quotas.put(workload, pods);
    }

    /** Adds a Service that selects on all the labels of the workload's pods, the template's hash included. */
    public synchronized void exposeByHash(Workload workload) {
        PodShape shape = workload.shape();
        services.add(new Deployments.Service(shape.namespace(), workload.name(), LabelSelector.of(shape.labels())));
    }

    public synchronized void setRoleGranted(boolean granted) {
        roleGranted = granted;
    }

    synchronized boolean roleGranted() {
        return roleGranted;
    }

    synchronized int quota(Workload workload) {
        return quotas.getOrDefault(workload, Integer.MAX_VALUE);
    }

    synchronized Deployment describe(Workload workload, int replicas, boolean refused) {
        return new Deployment(
                workload.shape().namespace(),
                workload.name(),
                replicas,
                refused ? Deployment.State.REPLICA_FAILURE : states.getOrDefault(workload, Deployment.State.STEADY),
                refused ? "exceeded quota" : "");
    }

    synchronized Deployments watched(List<Deployment> all) {
        return Deployments.of(all, List.copyOf(services))
                .with(roleGranted ? Deployments.Access.ALLOWED : Deployments.Access.DENIED);
    }
}
