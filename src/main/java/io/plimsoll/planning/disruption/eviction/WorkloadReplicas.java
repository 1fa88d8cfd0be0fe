package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Groups the pods that stand in for each other: those of one Deployment, StatefulSet or other controller that serves. */
public final class WorkloadReplicas {
    private final Map<Subject, List<Pod>> byWorkload = new HashMap<>();
    private final Map<String, List<Pod>> byController = new HashMap<>();

    /** Caches the look-up by controller for pods of one shape. */
    private final IdentityHashMap<PodShape, List<Pod>> byShape = new IdentityHashMap<>();

    public WorkloadReplicas(List<Pod> pods, Instant now) {
        for (Pod pod : pods) {
            if (pod.longTerminating(now)) {
                continue;
            }
            List<Pod> replicas = byShape.get(pod.shape());
            ControllerRef owner = replicas == null ? servingController(pod) : null;
            if (owner != null) {
                replicas = byController.computeIfAbsent(
                        owner.uid(),
                        uid -> byWorkload.computeIfAbsent(PodWorkloads.of(pod), unused -> new ArrayList<>()));
                byShape.put(pod.shape(), replicas);
            }
            if (replicas != null) {
                replicas.add(pod);
            }
        }
    }

    /**
     * Returns the pod and its siblings, as the same list for them all. Empty for a pod that ends by itself or is
     * expendable.
     */
    public List<Pod> of(Pod pod) {
        List<Pod> replicas = byShape.get(pod.shape());
        if (replicas != null) {
            return replicas;
        }
        ControllerRef owner = servingController(pod);
        return owner == null ? List.of() : byController.getOrDefault(owner.uid(), List.of());
    }

    public Collection<List<Pod>> all() {
        return byWorkload.values();
    }

    static @Nullable ControllerRef servingController(Pod pod) {
        return pod.daemonOrStatic()
                        || pod.demands().expendable()
                        || pod.ownedByJob()
                        || pod.shape().eviction().runsToCompletion()
                ? null
                : pod.shape().controller();
    }
}
