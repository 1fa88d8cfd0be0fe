package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.scheduling.DefaultScores;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Predicts whether kube-scheduler finds room for the pods of some drains. It spreads pods and does not pack them, so
 * small ones can take the only room that a large one had.
 *
 * @param hosts the nodes that it may choose from
 */
record DrainForecast(Placement placement, List<Host> hosts) {
    /**
     * Whether every pod finds room, both if each node's pods come at once and if each workload's come one at a time, as
     * under a PDB. It changes nothing.
     *
     * @param byNode each node's pods, largest first, which is the order of their eviction
     */
    boolean placesAll(List<List<Pod>> byNode) {
        return schedules(byNode.stream().flatMap(List::stream).toList())
                && schedules(
                        byNode.stream().flatMap(pods -> inTurns(pods).stream()).toList());
    }

    /** Orders the pods so that each workload's first comes before any workload's second, and so on. */
    private static List<Pod> inTurns(List<Pod> pods) {
        Map<Optional<ControllerRef>, Integer> seen = new HashMap<>();
        Map<Integer, List<Pod>> turns = new TreeMap<>();
        for (Pod pod : pods) {
            turns.computeIfAbsent(seen.merge(pod.controller(), 1, Integer::sum), unused -> new ArrayList<>())
                    .add(pod);
        }
        return turns.values().stream().flatMap(List::stream).toList();
    }

    private boolean schedules(List<Pod> queue) {
        return placement.tryAndRevert(() -> {
            List<Pod> secondTry = new ArrayList<>();
            for (Pod pod : queue) {
                if (!schedule(pod)) {
                    secondTry.add(pod);
                }
            }
            return secondTry.stream().allMatch(this::schedule);
        });
    }

    private boolean schedule(Pod pod) {
        List<Host> feasible =
                hosts.stream().filter(host -> placement.fits(pod, host)).toList();
        if (feasible.isEmpty()) {
            return false;
        }
        int[] siblings = feasible.stream().mapToInt(host -> siblings(pod, host)).toArray();
        double penalty = DefaultScores.penaltyPerSibling(
                feasible.size(), Arrays.stream(siblings).max().orElseThrow());
        Host best = feasible.get(0);
        double bestScore = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < siblings.length; i++) {
            Host host = feasible.get(i);
            double score = DefaultScores.ofFreeShares(
                            shareLeft(pod, host, Resources.CPU), shareLeft(pod, host, Resources.MEMORY))
                    - penalty * siblings[i];
            if (score > bestScore) {
                best = host;
                bestScore = score;
            }
        }
        placement.place(pod, best);
        return true;
    }

    private static int siblings(Pod pod, Host host) {
        ControllerRef owner = pod.shape().controller();
        int count = 0;
        for (Pod other : host.pods()) {
            count += owner != null && owner.equals(other.shape().controller()) ? 1 : 0;
        }
        return count;
    }

    private double shareLeft(Pod pod, Host host, String resource) {
        long left = placement.free(host, resource) - pod.demands().requests().get(resource);
        return (double) left / Math.max(1, host.facts().allocatable().get(resource));
    }
}
