package io.plimsoll.planning.eviction;

import io.plimsoll.model.cluster.DisruptionBudget;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.survey.Words;
import java.util.Optional;

/** A budget that wants every one of its pods healthy never allows an eviction, so waiting for it is pointless. */
final class DeadlockedBudget implements EvictionRule {
    private final Budgets budgets;

    DeadlockedBudget(Budgets budgets) {
        this.budgets = budgets;
    }

    @Override
    public Optional<Reason> objection(Pod pod, DrainPolicy policy) {
        return budgets.covering(pod).stream()
                .filter(DisruptionBudget::neverAllows)
                .findFirst()
                .map(budget -> ReasonCode.DISRUPTION_BUDGET
                        .about(
                                Subject.of(budget),
                                "%s allows no eviction of pod %s.".formatted(Subject.of(budget), pod.qualifiedName()))
                        .withRemedy(
                                "With %s and %s it can never allow an eviction. Add a replica, or set maxUnavailable to 1."
                                        .formatted(
                                                budget.rule(),
                                                Words.count(budget.status().expectedPods(), "pod"))));
    }
}
