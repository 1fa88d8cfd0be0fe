package io.plimsoll.planning.survey;

import io.plimsoll.model.cluster.Taint;
import io.plimsoll.model.policy.Policy;
import java.util.List;

/** Taints that describe a moment in a node's life, and not the nodes of its group. */
final class PassingTaints {
    private static final List<String> STARTUP_PREFIXES = List.of(
            "startup-taint.cluster-autoscaler.kubernetes.io/",
            "ignore-taint.cluster-autoscaler.kubernetes.io/",
            "node.cloudprovider.kubernetes.io/uninitialized",
            "node.kubernetes.io/not-ready");
    private static final List<String> STATUS_PREFIXES = List.of(
            "status-taint.cluster-autoscaler.kubernetes.io/",
            "node.kubernetes.io/",
            "node.cloudprovider.kubernetes.io/",
            Taint.DRAINING);

    private PassingTaints() {}

    static boolean marksStartup(Taint taint, Policy policy) {
        return policy.scaleUp().startupTaints().contains(taint.key())
                || STARTUP_PREFIXES.stream().anyMatch(taint.key()::startsWith);
    }

    static List<Taint> without(List<Taint> taints, Policy policy) {
        return taints.stream()
                .filter(taint -> !marksStartup(taint, policy) && !taint.setByClusterAutoscaler())
                .filter(taint -> STATUS_PREFIXES.stream().noneMatch(taint.key()::startsWith))
                .toList();
    }
}
