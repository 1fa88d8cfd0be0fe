package io.plimsoll.model.policy;

import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.selector.Requirement;
import java.util.List;
import java.util.Map;

/**
 * Tells which volumes may be lost, which controllers recreate their pods, and which bare pods are jobs.
 *
 * @param disposableVolumes names of emptyDir volumes, beside those that are known to hold nothing of value
 * @param recreatingOwners each is {@code Kind.group}, a {@code Kind} of any group, or {@link #ANY_OWNER}
 * @param jobPods a pod without a built-in controller is a job if one of these matches it
 */
public record PodPolicy(List<String> disposableVolumes, List<String> recreatingOwners, List<LabelSelector> jobPods) {
    /** Stands for every controller, as long as its pod is not meant to end by itself. */
    public static final String ANY_OWNER = "*";

    public static final PodPolicy DEFAULT = new PodPolicy(
            List.of(),
            List.of(
                    "StrimziPodSet.core.strimzi.io",
                    "Cluster.postgresql.cnpg.io",
                    "CloneSet.apps.kruise.io",
                    "StatefulSet.apps.kruise.io"),
            List.of(
                    labelled("actions-ephemeral-runner"),
                    labelled("actions-runner"),
                    labelled("job.runner.gitlab.com/pod"),
                    LabelSelector.of(Map.of("jenkins", "slave")),
                    labelled("jenkins/label"),
                    labelled("tekton.dev/taskRun"),
                    labelled("workflows.argoproj.io/workflow"),
                    LabelSelector.of(Map.of("kubernetes_executor", "True")),
                    LabelSelector.of(Map.of("kubernetes_pod_operator", "True")),
                    LabelSelector.of(Map.of("spark-role", "driver")),
                    LabelSelector.of(Map.of("spark-role", "executor"))));

    /** Creates the policy that lists nothing. A snapshot from before these settings existed is read with it. */
    public PodPolicy() {
        this(List.of(), List.of(), List.of());
    }

    /** Returns the names of the pod's volumes whose data would be lost with the node, and is not known to be spare. */
    public List<String> dataVolumes(Pod pod) {
        EvictionSettings eviction = pod.shape().eviction();
        return disposableVolumes.isEmpty()
                ? eviction.localVolumes()
                : eviction.localVolumes().stream()
                        .filter(name -> !(disposableVolumes.contains(name)
                                && eviction.emptyDirs().contains(name)))
                        .toList();
    }

    /** Whether the pod's controller is of a listed kind. */
    public boolean ownerRecreates(Pod pod) {
        ControllerRef owner = pod.shape().controller();
        return owner != null
                && (recreatingOwners.contains(owner.groupKind())
                        || recreatingOwners.contains(owner.kind())
                        || (recreatingOwners.contains(ANY_OWNER)
                                && !pod.shape().eviction().runsToCompletion()));
    }

    /** Whether the pod is a job, although no Job owns it. */
    public boolean countsAsJob(Pod pod) {
        ControllerRef owner = pod.shape().controller();
        return (owner == null || !owner.replacesPods())
                && jobPods.stream()
                        .anyMatch(selector -> selector.matches(pod.shape().labels()));
    }

    private static LabelSelector labelled(String key) {
        return new LabelSelector(List.of(new Requirement(key, Requirement.Operator.EXISTS, List.of())));
    }
}
