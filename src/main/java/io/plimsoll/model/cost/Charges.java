package io.plimsoll.model.cost;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * What a cluster costs over some time, divided in each way that it can later be asked for. The charges of one hour
 * serve as a rate.
 *
 * <p>Each division is summed on its own, and not by combination. So a label with many values adds only its own.
 *
 * @param nodeGroups the whole cost of each group, with its idle part
 * @param namespaces what pods requested
 * @param labels by key: what pods requested, for those that have the key or whose namespace has
 * @param labelKeysDropped whether there were more keys than are kept
 */
public record Charges(
        CostTotals totals,
        CostShares nodeGroups,
        CostShares idleByNodeGroup,
        CostShares namespaces,
        Map<String, CostShares> labels,
        boolean labelKeysDropped,
        Map<String, BlockedCost> blockedNodes) {

    public static final Charges NONE =
            new Charges(CostTotals.ZERO, CostShares.NONE, CostShares.NONE, CostShares.NONE, Map.of(), false, Map.of());

    private static final int MAX_NAMESPACES = 10_000;
    private static final int MAX_LABEL_KEYS = 250;
    private static final int MAX_VALUES_PER_KEY = 1_000;
    private static final int MAX_LABEL_VALUES = 5_000;
    private static final double NANOS_PER_HOUR = 3.6e12;

    public Charges plus(Charges other) {
        Map<String, CostShares> allLabels = new HashMap<>(labels);
        other.labels.forEach((key, values) -> allLabels.merge(key, values, CostShares::plus));
        Map<String, BlockedCost> allBlocked = new HashMap<>(blockedNodes);
        other.blockedNodes.forEach((node, cost) -> allBlocked.merge(node, cost, BlockedCost::plus));
        return new Charges(
                totals.plus(other.totals),
                nodeGroups.plus(other.nodeGroups),
                idleByNodeGroup.plus(other.idleByNodeGroup),
                namespaces.plus(other.namespaces),
                allLabels,
                labelKeysDropped || other.labelKeysDropped,
                allBlocked);
    }

    /** Takes these for the charges of an hour, and returns those of the given time. */
    public Charges over(Duration time) {
        return times(time.toNanos() / NANOS_PER_HOUR);
    }

    public Charges times(double factor) {
        Map<String, CostShares> scaledLabels = new HashMap<>(labels);
        scaledLabels.replaceAll((key, values) -> values.times(factor));
        Map<String, BlockedCost> scaledBlocked = new HashMap<>(blockedNodes);
        scaledBlocked.replaceAll((node, cost) -> cost.times(factor));
        return new Charges(
                totals.times(factor),
                nodeGroups.times(factor),
                idleByNodeGroup.times(factor),
                namespaces.times(factor),
                scaledLabels,
                labelKeysDropped,
                scaledBlocked);
    }

    /** Returns the same money under a bounded number of names. The keys with the most values lose some first. */
    public Charges bounded() {
        Map<String, CostShares> kept = new HashMap<>(labels);
        if (labels.size() > MAX_LABEL_KEYS) {
            labels.entrySet().stream()
                    .map(label -> Map.entry(label.getKey(), label.getValue().sum()))
                    .sorted(Map.Entry.<String, Double>comparingByValue()
                            .reversed()
                            .thenComparing(Map.Entry::getKey))
                    .skip(MAX_LABEL_KEYS)
                    .forEach(label -> kept.remove(label.getKey()));
        }
        int perKey = valuesPerKey(kept.values());
        kept.replaceAll((key, values) -> values.dearest(perKey));
        return new Charges(
                totals,
                nodeGroups,
                idleByNodeGroup,
                namespaces.dearest(MAX_NAMESPACES),
                kept,
                labelKeysDropped || kept.size() < labels.size(),
                blockedNodes);
    }

    /** Returns the highest limit for each key under which all keys together stay within theirs. */
    private static int valuesPerKey(Collection<CostShares> keys) {
        int[] sizes = keys.stream()
                .mapToInt(values -> values.amounts().size())
                .sorted()
                .toArray();
        int left = MAX_LABEL_VALUES;
        for (int i = 0; i < sizes.length; i++) {
            int equalPart = left / (sizes.length - i);
            if (sizes[i] > equalPart) {
                return Math.min(equalPart, MAX_VALUES_PER_KEY);
            }
            left -= sizes[i];
        }
        return MAX_VALUES_PER_KEY;
    }
}
