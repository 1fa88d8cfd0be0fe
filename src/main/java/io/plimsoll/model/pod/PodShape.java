package io.plimsoll.model.pod;

import io.plimsoll.model.AddedLater;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The part of a pod that all its replicas share. Equal shapes are one object, which saves memory.
 *
 * @param controller for a detached pod, the ReplicaSet that it was taken from
 * @param startFirst the value of its annotation {@code plimsoll.io/start-first}, if that is true or false
 */
public record PodShape(
        String namespace,
        Map<String, String> labels,
        @Nullable ControllerRef controller,
        Role role,
        SchedulingDemands demands,
        EvictionSettings eviction,
        @AddedLater @Nullable Boolean startFirst,
        @AddedLater @Nullable Detachment detachment) {
    public static final String START_FIRST_ANNOTATION = "plimsoll.io/start-first";

    public PodShape withDemands(SchedulingDemands other) {
        return new PodShape(namespace, labels, controller, role, other, eviction, startFirst, detachment);
    }

    /** Returns the shape as it is once the operation has detached a pod. */
    public PodShape detachedBy(String operationId) {
        Map<String, String> others = new HashMap<>(labels);
        String hash = Objects.requireNonNull(others.remove(Deployment.HASH_LABEL));
        return new PodShape(
                namespace,
                Map.copyOf(others),
                controller,
                role,
                demands,
                eviction,
                startFirst,
                new Detachment(operationId, hash));
    }

    public PodShape withStartFirst(boolean annotated) {
        return new PodShape(namespace, labels, controller, role, demands, eviction, annotated, detachment);
    }

    /** Returns the value of its {@code pod-template-hash} label, or the one that it had before it was detached. */
    public Optional<String> templateHash() {
        return Optional.ofNullable(detachment == null ? labels.get(Deployment.HASH_LABEL) : detachment.templateHash());
    }

    public enum Role {
        WORKLOAD,
        /** Owned by a DaemonSet, or annotated to be treated so. */
        DAEMON,
        /** The API server's copy of a static pod. */
        MIRROR
    }
}
