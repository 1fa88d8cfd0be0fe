package io.plimsoll.planning.rollout;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pods that do not run on a rollout's new nodes. A workload may keep as many unready pods as it had before the
 * rollout, such as a standby that waits for a lock, or one replica that was already broken.
 */
final class NewNodePods {
    private final ClusterModel model;
    private final Set<String> newNodeUids;
    private final Map<String, Integer> unreadyBefore;
    private @Nullable List<Pod> unready;

    NewNodePods(ClusterModel model, Set<String> newNodeUids, Map<String, Integer> unreadyBefore) {
        this.model = model;
        this.newNodeUids = newNodeUids;
        this.unreadyBefore = unreadyBefore;
    }

    /** Counts the pods that are past their start and unready, for each workload that has a pod in the group. */
    static Map<String, Integer> countLongUnready(GroupState group, ClusterModel model) {
        Instant startedBy =
                model.now().minus(group.policy().scaleDown().drain().timeout().dividedBy(3));
        Map<String, Integer> counts = countUnready(model, pod -> pod.createdAt().isBefore(startedBy));
        counts.keySet().retainAll(Set.copyOf(MovedPods.workloadsOf(group.pods())));
        return counts;
    }

    /** Returns the unready pods of these workloads. */
    List<Pod> unready(Set<String> workloads) {
        if (unready == null) {
            Map<String, Integer> now = unreadyBefore.isEmpty() ? Map.of() : countUnready(model, pod -> true);
            Set<String> noWorse = unreadyBefore.entrySet().stream()
                    .filter(before -> now.getOrDefault(before.getKey(), 0) <= before.getValue())
                    .map(Map.Entry::getKey)
                    .collect(Collectors.toSet());
            unready = model.nodes().stream()
                    .filter(node -> newNodeUids.contains(node.uid()) && !node.machineDeleting() && !node.doomed())
                    .flatMap(node -> node.pods().stream())
                    .filter(pod -> !pod.ready()
                            && pod.controller()
                                    .filter(owner -> !noWorse.contains(owner.uid()))
                                    .isPresent())
                    .toList();
        }
        return MovedPods.unready(unready, workloads);
    }

    /** Leaves out DaemonSets, whose pods never move, and nodes that are not Ready, whose pods say nothing of their own. */
    private static Map<String, Integer> countUnready(ClusterModel model, Predicate<Pod> which) {
        Map<String, Integer> counts = new TreeMap<>();
        model.nodes().stream()
                .filter(node -> node.kubeNode().status().ready())
                .flatMap(node -> node.pods().stream())
                .filter(pod -> !pod.ready() && !pod.terminating() && !pod.daemonOrStatic() && which.test(pod))
                .flatMap(pod -> pod.controller().stream())
                .forEach(owner -> counts.merge(owner.uid(), 1, Integer::sum));
        return counts;
    }
}
