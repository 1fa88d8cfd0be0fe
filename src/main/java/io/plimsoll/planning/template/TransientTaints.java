package io.plimsoll.planning.template;

import io.plimsoll.model.node.Taint;
import io.plimsoll.model.policy.Policy;
import java.util.List;

/** Recognises the taints that describe a moment in a node's life, and not the nodes of its group. */
public final class TransientTaints {
    private static final List<String> STARTUP_PREFIXES = List.of(
            "startup-taint.cluster-autoscaler.kubernetes.io/",
            "ignore-taint.cluster-autoscaler.kubernetes.io/",
            "node.cloudprovider.kubernetes.io/uninitialized",
            "node.kubernetes.io/not-ready",
            "node.cluster.x-k8s.io/uninitialized",
            "node.gardener.cloud/critical-components-not-ready",
            "cni.istio.io/not-ready",
            "readiness.k8s.io/",
            "nidhogg.uswitch.com/");

    /** Ends the startup taints of Cilium, and of the CSI drivers of AWS and Azure. */
    private static final String AGENT_NOT_READY = "/agent-not-ready";

    private static final List<String> STATUS_PREFIXES = List.of(
            "status-taint.cluster-autoscaler.kubernetes.io/",
            "node.kubernetes.io/",
            "node.cloudprovider.kubernetes.io/",
            "aws-node-termination-handler/",
            "cloud.google.com/impending-node-termination",
            "remediator.kubernetes.azure.com/",
            "node.cluster.x-k8s.io/outdated-revision",
            "weave.works/kured-node-reboot",
            Taint.DRAINING);

    private TransientTaints() {}

    public static boolean marksStartup(Taint taint, Policy policy) {
        return policy.scaleUp().startupTaints().contains(taint.key())
                || taint.key().endsWith(AGENT_NOT_READY)
                || STARTUP_PREFIXES.stream().anyMatch(taint.key()::startsWith);
    }

    public static List<Taint> without(List<Taint> taints, Policy policy) {
        return taints.stream()
                .filter(taint -> !marksStartup(taint, policy) && !taint.setByClusterAutoscaler())
                .filter(taint -> !policy.interruptions().taints().contains(taint.key()))
                .filter(taint -> STATUS_PREFIXES.stream().noneMatch(taint.key()::startsWith))
                .toList();
    }
}
