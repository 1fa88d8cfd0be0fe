package io.plimsoll.model.pod;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;

/** A pod that has neither succeeded nor failed. Finished pods hold no room and are left out of the model. */
public record Pod(String uid, String name, Instant createdAt, PodShape shape, PodStatus status) {
    public static final Comparator<Pod> BY_NAME = (one, other) -> {
        int byNamespace = one.namespace().compareTo(other.namespace());
        return byNamespace != 0 ? byNamespace : one.name.compareTo(other.name);
    };

    private static final Duration KILL_MARGIN = Duration.ofSeconds(30);

    public String namespace() {
        return shape.namespace();
    }

    public SchedulingDemands demands() {
        return shape.demands();
    }

    public Optional<ControllerRef> controller() {
        return Optional.ofNullable(shape.controller());
    }

    /** DaemonSet and mirror pods belong to their node: they need no other and end with it. */
    public boolean daemonOrStatic() {
        return shape.role() != PodShape.Role.WORKLOAD;
    }

    public boolean safeToEvict() {
        return shape.eviction().consent() == EvictionSettings.Consent.SAFE;
    }

    public boolean terminating() {
        return status.deletionAt() != null;
    }

    /** Whether a drain has taken it from its ReplicaSet, which then no longer counts it. */
    public boolean detached() {
        return shape.detachment() != null;
    }

    public boolean ownedByJob() {
        ControllerRef owner = shape.controller();
        return owner != null && owner.kind().equals("Job") && owner.replacesPods();
    }

    public boolean ready() {
        return status.phase() == PodStatus.Phase.READY;
    }

    /** The Eviction API checks no PDB for a pod that is Pending or terminating. */
    public boolean exemptFromDisruptionBudgets() {
        return status.node() == null || status.starting() || terminating();
    }

    /** Returns whether it has been terminating for so long that no kubelet can still be stopping it. */
    public boolean longTerminating(Instant now) {
        Instant deletionAt = status.deletionAt();
        return deletionAt != null
                && now.isAfter(deletionAt.plus(shape.eviction().gracePeriod()).plus(KILL_MARGIN));
    }

    public Pod withShape(PodShape other) {
        return new Pod(uid, name, createdAt, other, status);
    }

    public String qualifiedName() {
        return namespace() + "/" + name;
    }
}
