package io.plimsoll.planning.rollout;

import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.Pod;
import java.util.List;
import java.util.Set;

/**
 * Finds the pods that ran on an old node and do not run on a new one. Only workloads that had a ready pod count, so one
 * that was already broken stops no rollout.
 */
final class MovedPods {

    private MovedPods() {}

    /** Returns the UIDs of the controllers of the ready pods. Pods that end by themselves are left out. */
    static List<String> workloadsOf(List<Pod> pods) {
        return pods.stream()
                .filter(pod -> pod.ready() && !pod.terminating() && !endsByItself(pod))
                .flatMap(pod -> pod.controller().stream())
                .map(ControllerRef::uid)
                .distinct()
                .sorted()
                .toList();
    }

    static boolean endsByItself(Pod pod) {
        return pod.ownedByJob() || pod.shape().eviction().runsToCompletion();
    }

    static List<Pod> unready(List<Pod> pods, Set<String> workloads) {
        return pods.stream()
                .filter(pod -> !pod.ready() && !pod.terminating())
                .filter(pod -> pod.controller()
                        .filter(owner -> workloads.contains(owner.uid()))
                        .isPresent())
                .toList();
    }
}
