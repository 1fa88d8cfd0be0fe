package io.plimsoll.planning.eviction;

import io.plimsoll.model.cluster.DisruptionBudget;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.PodShape;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the PodDisruptionBudgets that cover a pod. */
final class Budgets {
    private final Map<String, List<DisruptionBudget>> byNamespace;
    private final IdentityHashMap<PodShape, List<DisruptionBudget>> byShape = new IdentityHashMap<>();

    Budgets(List<DisruptionBudget> budgets) {
        byNamespace = budgets.stream()
                .sorted(Comparator.comparing(DisruptionBudget::name))
                .collect(Collectors.groupingBy(DisruptionBudget::namespace));
    }

    List<DisruptionBudget> covering(Pod pod) {
        return byShape.computeIfAbsent(
                pod.shape(),
                unused -> byNamespace.getOrDefault(pod.namespace(), List.of()).stream()
                        .filter(budget -> budget.covers(pod))
                        .toList());
    }
}
