package io.plimsoll.planning.disruption;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.memory.PlannerMemory.MoveOutcome;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.ScaleDownPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.eviction.DrainTolerance;
import io.plimsoll.planning.disruption.eviction.StartFirstDrain;
import io.plimsoll.planning.memory.DrainHistory;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A managed node, with what its pods say against removing it.
 *
 * @param blockers keep the node whatever the removal is for
 * @param exhaustedPdbs the PDBs that allow no eviction until more of their pods are healthy
 * @param exceedsPdb whether it has more pods under some PDB than that allows to go at once
 * @param hasOnlyReplica whether it has the only pod of some workload, and moving that would stop it
 * @param priceOfRequests the estimated price of what its pods request
 * @param jobs the pods that are waited for, and left out of all the above
 * @param startFirstObstacles why a last ready pod cannot have its replacement started first for now
 */
public record Candidate(
        NodeState node,
        List<Pod> toEvict,
        List<Reason> blockers,
        List<Reason> exhaustedPdbs,
        boolean exceedsPdb,
        boolean hasOnlyReplica,
        double priceOfRequests,
        List<Pod> jobs,
        List<Reason> startFirstObstacles) {
    /** An unready node goes before a ready one, and an expensive one before a cheap one with the same pods. */
    public static final Comparator<Candidate> CHEAPEST_TO_MOVE = Comparator.comparing(
                    (Candidate candidate) -> !candidate.jobs().isEmpty())
            .thenComparing(Candidate::exceedsPdb)
            .thenComparing(candidate -> candidate.node().usable())
            .thenComparing(Candidate::hasOnlyReplica)
            .thenComparingInt(candidate -> candidate.toEvict().size())
            .thenComparingDouble(Candidate::priceOfRequests)
            .thenComparing(Candidate::hourlyPrice, Comparator.reverseOrder())
            .thenComparing(candidate -> candidate.node().name());

    public GroupState group() {
        return node.group();
    }

    public ScaleDownPolicy policy() {
        return group().policy().scaleDown();
    }

    /** Returns what removing the node is sure to save in an hour, however its price has been moving. */
    public BigDecimal hourlyPrice() {
        return node.slice().prices().recentLowOf(node);
    }

    /** Whether it is above the utilisation threshold. A node that runs only DaemonSets is not, whatever they request. */
    public boolean aboveThreshold() {
        return node.utilization() > policy().utilizationThreshold() && !toEvict.isEmpty();
    }

    /** Returns why the node may not be proposed on these terms. */
    public List<Reason> vetoes(DrainTerms terms, DrainHistory history) {
        List<Reason> reasons = vetoesExceptMoveLimit(terms, history);
        if (terms.savesMoney()) {
            reasons.addAll(history.moveLimit().objections(toEvict));
        }
        return reasons;
    }

    /** The limit on moves does not stop a replacement whose nodes have been bought. */
    List<Reason> vetoesExceptMoveLimit(DrainTerms terms, DrainHistory history) {
        List<Reason> reasons = new ArrayList<>(terms.withoutWaived(blockers));
        if (terms.has(DrainTerms.Term.MANDATORY)) {
            return reasons;
        }
        group().scaleDownDisabledReason()
                .filter(unused -> terms.needsScaleDownEnabled())
                .ifPresent(reasons::add);
        reasons.addAll(returningPodReasons(terms));
        reasons.addAll(outageReasons(terms));
        if (history.anyMoves()) {
            MoveOutcome mildestVetoingOutcome = terms.savesMoney()
                    ? MoveOutcome.NEEDED_A_NODE
                    : terms.mayStrandPods(policy().drain()) ? MoveOutcome.RETURNED : MoveOutcome.STRANDED;
            toEvict.forEach(
                    pod -> history.failedMoveReason(pod, mildestVetoingOutcome).ifPresent(reasons::add));
        }
        history.rolledBackReason(node.kubeNode()).ifPresent(reasons::add);
        group().whyKeptForHeadroom(node).ifPresent(reasons::add);
        return reasons;
    }

    /** Objects to stopping a workload for money's sake, or after its replacement has failed to come up. */
    List<Reason> outageReasons(DrainTerms terms) {
        if (StartFirstDrain.ignoresBackoff(terms)) {
            return List.of();
        }
        return startFirstObstacles.stream()
                .filter(reason -> terms.savesMoney() || reason.code() == ReasonCode.START_FIRST_FAILED)
                .toList();
    }

    /** Objects to the pods that the scheduler would put back. On an unready node they lose nothing by the attempt. */
    List<Reason> returningPodReasons(DrainTerms terms) {
        return node.kubeNode().status().ready() && !terms.has(DrainTerms.Term.MANDATORY)
                ? DrainTolerance.objections(toEvict)
                : List.of();
    }
}
