package io.plimsoll.planning.remedies;

import io.plimsoll.model.cluster.DisruptionBudget;
import io.plimsoll.model.cluster.LabelSelector;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.PodShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Works out how to mend budgets that exist. They are patched, not applied anew: a manifest would drop the labels and
 * fields that Plimsoll does not read.
 */
public final class BudgetRepairs {
    private final Coverage coverage;
    private final Map<DisruptionBudget, Repair> loosened = new HashMap<>();
    private final Map<DisruptionBudget, Optional<Repair>> withdrawn = new HashMap<>();

    /**
     * A change to one budget.
     *
     * @param rule its new rule; null if that stays
     * @param selector its new selector, {@link LabelSelector#NOTHING} if it is deleted; null if that stays
     */
    public record Repair(
            DisruptionBudget budget,
            @Nullable String rule,
            @Nullable LabelSelector selector,
            String command) {
        public boolean deletes() {
            return LabelSelector.NOTHING.equals(selector);
        }
    }

    public BudgetRepairs(Coverage coverage) {
        this.coverage = coverage;
    }

    /** Lets a budget that never allows an eviction allow one. */
    public Repair loosen(DisruptionBudget budget) {
        return loosened.computeIfAbsent(budget, unused -> {
            if (budget.rule().startsWith("maxUnavailable")
                    || coverage.under(budget).stream().allMatch(Workloads::hasReplicaCount)) {
                return new Repair(
                        budget,
                        "maxUnavailable 1",
                        null,
                        Kubectl.patchSpec(budget, "\"minAvailable\":null,\"maxUnavailable\":1"));
            }
            int allButOne = Math.max(0, budget.status().expectedPods() - 1);
            return new Repair(
                    budget,
                    "minAvailable " + allButOne,
                    null,
                    Kubectl.patchSpec(budget, "\"minAvailable\":" + allButOne));
        });
    }

    /** Leaves the pod under one of its budgets, and no pod under none. Empty if labels cannot draw that line. */
    public List<Repair> untangle(Pod pod) {
        DisruptionBudget keeper = keeper(pod);
        List<Optional<Repair>> repairs = coverage.covering(pod).stream()
                .filter(budget -> !budget.equals(keeper))
                .map(budget -> withdrawn.computeIfAbsent(budget, this::withdraw))
                .toList();
        return repairs.stream().allMatch(Optional::isPresent)
                ? repairs.stream().map(Optional::orElseThrow).toList()
                : List.of();
    }

    /** The most specific budget says best what the pod's owner wants. Among equals, the strictest is the safest. */
    private DisruptionBudget keeper(Pod pod) {
        return Collections.min(
                coverage.covering(pod),
                Comparator.comparingInt((DisruptionBudget budget) ->
                                coverage.under(budget).size())
                        .thenComparingInt(budget -> -budget.status().desiredHealthy())
                        .thenComparing(DisruptionBudget::name));
    }

    /** Takes the budget off all pods that another one keeps, at once, so that no repair undoes another. */
    private Optional<Repair> withdraw(DisruptionBudget budget) {
        List<Pod> kept = new ArrayList<>();
        List<PodShape> yielded = new ArrayList<>();
        for (Pod pod : coverage.under(budget)) {
            if (keeper(pod).equals(budget)) {
                kept.add(pod);
            } else {
                yielded.add(pod.shape());
            }
        }
        if (kept.isEmpty()) {
            return Optional.of(new Repair(budget, null, LabelSelector.NOTHING, Kubectl.delete(budget)));
        }
        return Selection.narrow(budget.selector(), kept, yielded).map(selector -> {
            // A merge patch replaces a list whole, so it repeats the expressions that are there.
            String fields = "\"selector\":{\"matchLabels\":{%s},\"matchExpressions\":[%s]}"
                    .formatted(
                            String.join(",", Syntax.labels(selector)), String.join(",", Syntax.expressions(selector)));
            return new Repair(budget, null, selector, Kubectl.patchSpec(budget, fields));
        });
    }
}
