package io.plimsoll.planning.explain.remedies;

import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Subject;
import java.util.Set;

/** Answers questions about the workload that owns a pod. */
public final class PodWorkloads {
    private static final Set<String> SCALABLE = Set.of("ReplicaSet", "StatefulSet", "ReplicationController");

    private PodWorkloads() {}

    /** Returns the pod's Deployment, or else its controller, or the pod itself if it has none. */
    public static Subject of(Pod pod) {
        Subject controller = Subject.workloadOf(pod);
        String hash = pod.shape().templateHash().orElse(null);
        String name = controller.name();
        // The Deployment controller names a ReplicaSet after the Deployment and the hash of its template.
        return controller.kind().equals("ReplicaSet") && hash != null && name.endsWith("-" + hash)
                ? new Subject("Deployment", pod.namespace(), name.substring(0, name.length() - hash.length() - 1))
                : controller;
    }

    /** Whether a patch of its workload's template replaces the pod by one that has the change. */
    public static boolean rollsOutTemplate(Pod pod) {
        return pod.controller().filter(ControllerRef::replacesPods).isPresent()
                && Set.of("Deployment", "StatefulSet").contains(of(pod).kind());
    }

    /** Whether the pod does a piece of work and then ends, as a Job's pod or a CI build does. */
    public static boolean endsByItself(Pod pod) {
        return pod.shape().eviction().runsToCompletion() || awaited(pod);
    }

    /** Whether a drain cordons the pod's node and waits for the pod to end. */
    static boolean awaited(Pod pod) {
        return pod.shape().eviction().consent() == EvictionSettings.Consent.ON_COMPLETION
                || pod.controller()
                        .filter(owner -> owner.replacesPods() && owner.kind().equals("Job"))
                        .isPresent();
    }

    /** Whether the pod's controller has a replica count, which a PDB with {@code maxUnavailable} needs. */
    static boolean hasReplicaCount(Pod pod) {
        return pod.controller()
                .filter(owner -> owner.replacesPods() && SCALABLE.contains(owner.kind()))
                .isPresent();
    }
}
