package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.explain.remedies.EvictionHarms;
import io.plimsoll.planning.explain.remedies.PdbCoverage;
import io.plimsoll.planning.explain.remedies.PdbRepairs;
import java.util.List;
import java.util.Optional;

/**
 * Keeps a pod whose PDB needs every one of its pods healthy, unless a new pod can be started first. Such a PDB never
 * allows an eviction otherwise, so waiting is pointless.
 */
record DeadlockedDisruptionBudget(
        PdbCoverage budgets, PdbRepairs repairs, EvictionHarms harms, StartFirstObstacles startFirst)
        implements EvictionRule {
    /** A PDB lets some unready pods go that it would keep if they were ready. */
    @Override
    public boolean judgesByShape(Pod pod) {
        return pod.ready() && !pod.exemptFromDisruptionBudgets() && !startFirst.deadlocked(pod);
    }

    @Override
    public Optional<Reason> objection(Pod pod, DrainPolicy policy) {
        return budgets.covering(pod).stream()
                .filter(budget -> budget.neverAllows() && budget.refuses(pod) && !startFirst.opensPdb(pod, policy))
                .findFirst()
                .map(budget -> ReasonCode.DISRUPTION_BUDGET
                        .about(
                                Subject.of(budget),
                                "%s allows no eviction of pod %s.".formatted(Subject.of(budget), pod.qualifiedName()))
                        .withRemedy(remedy(budget)));
    }

    private Remedy remedy(DisruptionBudget budget) {
        PdbRepairs.Repair repair = repairs.loosen(budget);
        // More replicas do not help a PDB that lets none of them be unavailable.
        boolean byCount = budget.rule().matches("minAvailable \\d+");
        return Remedy.of("With %s and %s it can never allow an eviction. %s it to %s."
                        .formatted(
                                budget.rule(),
                                Words.count(budget.status().expectedPods(), "pod"),
                                byCount ? "Add replicas, or change" : "Change",
                                repair.rule()))
                .withCommand(repair.command())
                .withHarms(harms.ofWeakening(List.of(budget)));
    }
}
