package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.NodeState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Proposes a cause's nodes one by one, and buys room for no more of them than can be drained at once. Otherwise all
 * their replacements would stand idle while the drains take their turns.
 */
final class RemovalTurns {
    private final Disruption disruption;
    private final int limit;

    /** How many nodes have been given room, counted apart for observed groups, which take no turn from active ones. */
    private final Map<Boolean, Integer> taken = new HashMap<>();

    RemovalTurns(Disruption disruption) {
        this.disruption = disruption;
        this.limit = disruption.drainStarter().maxParallel();
    }

    /** Removes the node, now or after a wait. Returns why it cannot go at all. */
    List<Reason> remove(Candidate candidate, Reason reason) {
        NodeState node = candidate.node();
        boolean observed = node.group().observedOnly();
        if (disruption.plan().hasVerdict(node)) {
            return List.of();
        }
        if (taken.getOrDefault(observed, 0) >= limit && !needsNoPurchase(candidate)) {
            Reason full = ReasonCode.DRAIN_LIMIT_REACHED.about(
                    disruption.model().subject(),
                    "scaleDown.maxParallelDrains allows the replacement of " + Words.count(limit, "node")
                            + " at a time.");
            block(candidate, reason, List.of(full));
            return List.of();
        }
        List<Reason> refusals = disruption.newRemoval(reason, limit).remove(candidate);
        if (refusals.isEmpty() && candidate.exhaustedPdbs().isEmpty()) {
            taken.merge(observed, 1, Integer::sum);
        }
        return refusals;
    }

    /** Whether the node's group can spare it, and its pods fit on the nodes that stay. */
    boolean needsNoPurchase(Candidate candidate) {
        return disruption.simulation().atMinimumReason(candidate.group()).isEmpty()
                && disruption.simulation().lackOfRoom(candidate.node()).isEmpty();
    }

    void block(Candidate candidate, Reason reason, List<Reason> obstacles) {
        Plan plan = disruption.plan();
        plan.setVerdict(candidate.node(), Verdict.BLOCKED, List.of(reason));
        plan.addReasons(candidate.node(), obstacles);
        plan.addReasons(
                candidate.node(), disruption.causes().termsOf(reason.code()).withoutWaived(candidate.blockers()));
    }
}
