package io.plimsoll.model.node;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/** A Kubernetes node. The provider id is empty until something sets it. */
public record Node(
        String uid,
        String name,
        String providerId,
        Instant createdAt,
        Map<String, String> labels,
        NodeMarks marks,
        NodeStatus status) {
    public static final String HOSTNAME_LABEL = "kubernetes.io/hostname";
    public static final String ZONE_LABEL = "topology.kubernetes.io/zone";

    public Resources allocatable() {
        return status.allocatable();
    }

    public String zone() {
        return labels.getOrDefault(ZONE_LABEL, "");
    }

    public Node withAttachLimits(Map<String, Integer> limits) {
        return limits.equals(status.attachLimits())
                ? this
                : new Node(uid, name, providerId, createdAt, labels, marks, status.withAttachLimits(limits));
    }

    /** Compares in whole seconds, because Kubernetes dates nodes that way. */
    public boolean createdSince(Instant time) {
        return !createdAt.isBefore(time.truncatedTo(ChronoUnit.SECONDS));
    }
}
