package io.plimsoll.model.cost;

import java.util.HashMap;
import java.util.Map;

/** Amounts of money by name, such as by namespace. Its reserved names are not valid in Kubernetes. */
public record CostShares(Map<String, Double> amounts) {

    /** Stands for the capacity that no pod requested. */
    public static final String IDLE = "__idle__";

    /** Stands for the nodes that are in no registered group. */
    public static final String UNMANAGED = "__unmanaged__";

    /** Stands for the pods that lack a label. */
    public static final String UNLABELLED = "__unlabelled__";

    /** Stands for the names that are not kept one by one. */
    public static final String OTHER = "__other__";

    public static final CostShares NONE = new CostShares(Map.of());

    CostShares plus(CostShares other) {
        Map<String, Double> sums = new HashMap<>(amounts);
        other.amounts.forEach((name, amount) -> sums.merge(name, amount, Double::sum));
        return new CostShares(sums);
    }

    CostShares times(double factor) {
        Map<String, Double> scaled = new HashMap<>(amounts);
        scaled.replaceAll((name, amount) -> amount * factor);
        return new CostShares(scaled);
    }

    double sum() {
        return amounts.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** Keeps that many of the dearest names, and adds the rest to {@link #OTHER}. */
    CostShares dearest(int count) {
        if (amounts.size() <= count) {
            return this;
        }
        Map<String, Double> kept = new HashMap<>(amounts);
        amounts.entrySet().stream()
                .filter(share -> !share.getKey().equals(OTHER))
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .skip(count)
                .forEachOrdered(share -> {
                    kept.remove(share.getKey());
                    kept.merge(OTHER, share.getValue(), Double::sum);
                });
        return new CostShares(kept);
    }
}
