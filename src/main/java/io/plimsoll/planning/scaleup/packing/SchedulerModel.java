package io.plimsoll.planning.scaleup.packing;

import io.plimsoll.planning.scaleup.packing.PackingProblem.QueuedPod;
import io.plimsoll.scheduling.DefaultScores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Models how kube-scheduler fills new nodes by default. It takes pods in queue order, not by size, and gives each the
 * node with the best sum of three scores: LeastAllocated, BalancedAllocation and, with double weight, the default
 * PodTopologySpread.
 */
record SchedulerModel(PackingProblem problem, SearchSteps steps) {

    /** Schedules the queue on one node of each listed offer, all ready at once. Returns the pods that stay pending. */
    List<QueuedPod> schedule(List<QueuedPod> queue, List<Integer> offers) {
        steps.take((long) queue.size() * offers.size());
        NodeLoad[] nodes =
                offers.stream().map(offer -> new NodeLoad(problem, offer)).toArray(NodeLoad[]::new);
        Map<Integer, int[]> replicas = new HashMap<>();
        int[] feasible = new int[nodes.length];
        List<QueuedPod> pending = new ArrayList<>();
        for (QueuedPod pod : queue) {
            int found = 0;
            for (int node = 0; node < nodes.length; node++) {
                feasible[found] = node;
                found += nodes[node].fits(pod.batch()) ? 1 : 0;
            }
            if (found == 0) {
                pending.add(pod);
            } else if (nodes.length == 1) {
                nodes[0].add(pod.batch(), 1);
            } else {
                int[] replicasByNode = replicas.computeIfAbsent(pod.workload(), unused -> new int[nodes.length]);
                int best = bestNode(pod, nodes, Arrays.copyOf(feasible, found), replicasByNode);
                nodes[best].add(pod.batch(), 1);
                replicasByNode[best]++;
            }
        }
        return pending;
    }

    private int bestNode(QueuedPod pod, NodeLoad[] nodes, int[] feasible, int[] replicas) {
        int most = 0;
        for (int node : feasible) {
            most = Math.max(most, replicas[node]);
        }
        double penalty = DefaultScores.penaltyPerSibling(feasible.length, most);
        ResourceVector size = problem.batch(pod.batch()).size();
        int best = feasible[0];
        double bestScore = Double.NEGATIVE_INFINITY;
        for (int node : feasible) {
            double cpu = shareLeft(nodes[node], size, ResourceVector.CPU);
            double memory = shareLeft(nodes[node], size, ResourceVector.MEMORY);
            double score = DefaultScores.ofFreeShares(cpu, memory) - penalty * replicas[node];
            if (score > bestScore) {
                best = node;
                bestScore = score;
            }
        }
        return best;
    }

    private double shareLeft(NodeLoad node, ResourceVector size, int resource) {
        long room = problem.offer(node.offer()).room().get(resource);
        return (double) (node.free(resource) - size.get(resource)) / Math.max(1, room);
    }
}
