package io.plimsoll.scheduling;

/**
 * Approximates the scores by which kube-scheduler's default profile picks among the nodes that a pod fits:
 * LeastAllocated, BalancedAllocation and, with double weight, the default PodTopologySpread. The highest sum wins.
 */
public final class DefaultScores {
    /** The default soft constraint over hostnames has a maxSkew of 3, and its score adds one less than that. */
    private static final double SPREAD_OFFSET = 2;

    private static final double SPREAD_WEIGHT = 2;

    private DefaultScores() {}

    /** Scores a node by the shares of its CPU and memory that the pod would leave free. */
    public static double ofFreeShares(double cpu, double memory) {
        return (cpu + memory) / 2 - Math.abs(cpu - memory) / 2;
    }

    /** Returns what a node loses for each of the pod's siblings on it, when the most on any feasible node is {@code most}. */
    public static double penaltyPerSibling(int feasibleNodes, int most) {
        double perSibling = StrictMath.log(feasibleNodes + 2);
        return SPREAD_WEIGHT * perSibling / (most * perSibling + SPREAD_OFFSET);
    }
}
