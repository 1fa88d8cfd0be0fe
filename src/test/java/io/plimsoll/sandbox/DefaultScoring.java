package io.plimsoll.sandbox;

import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.scheduling.Host;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;

/**
 * Scores nodes as kube-scheduler's default profile does, in whole points and with its weights: LeastAllocated (1),
 * BalancedAllocation (1), the default PodTopologySpread over hostnames (2), and TaintToleration (3). Like it, this
 * breaks ties at random.
 */
public record DefaultScoring(SandboxNodes nodes, Random random) implements NodeScoring {
    private static final int MAX_SCORE = 100;
    private static final int DEFAULT_MAX_SKEW = 3;

    @Override
    public Host choose(Pod pod, List<Host> feasible) {
        long[] crowding = feasible.stream()
                .mapToLong(
                        host -> Math.round(siblings(pod, host) * Math.log(feasible.size() + 2) + DEFAULT_MAX_SKEW - 1))
                .toArray();
        LongSummaryStatistics range = Arrays.stream(crowding).summaryStatistics();
        List<Host> best = new ArrayList<>();
        long bestScore = -1;
        for (int i = 0; i < feasible.size(); i++) {
            Host host = feasible.get(i);
            long spread = MAX_SCORE * (range.getMax() + range.getMin() - crowding[i]) / range.getMax();
            long score = resourceScore(pod, host) + 2 * spread + (softTainted(host) ? 0 : 3 * MAX_SCORE);
            if (score > bestScore) {
                best.clear();
                bestScore = score;
            }
            if (score == bestScore) {
                best.add(host);
            }
        }
        return best.get(random.nextInt(best.size()));
    }

    private boolean softTainted(Host host) {
        return nodes.find(host.facts().name()).orElseThrow().marks().deletionCandidate();
    }

    private static long siblings(Pod pod, Host host) {
        return host.pods().stream()
                .filter(other -> !other.terminating() && other.controller().equals(pod.controller()))
                .count();
    }

    private static long resourceScore(Pod pod, Host host) {
        double cpu = shareRequested(pod, host, Resources.CPU);
        double memory = shareRequested(pod, host, Resources.MEMORY);
        long leastAllocated = ((long) ((1 - cpu) * MAX_SCORE) + (long) ((1 - memory) * MAX_SCORE)) / 2;
        long balanced = (long) ((1 - Math.abs(cpu - memory) / 2) * MAX_SCORE);
        return leastAllocated + balanced;
    }

    private static double shareRequested(Pod pod, Host host, String resource) {
        long requested = pod.demands().requests().get(resource);
        for (Pod other : host.pods()) {
            requested += other.demands().requests().get(resource);
        }
        return (double) requested / host.facts().allocatable().get(resource);
    }
}
