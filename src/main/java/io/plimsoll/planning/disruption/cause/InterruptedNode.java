package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.disruption.UrgentDrains;
import io.plimsoll.planning.state.NodeState;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Drains the nodes that their cloud is about to take away. */
public final class InterruptedNode implements Cause {

    @Override
    public Set<ReasonCode> codes() {
        return Set.of(ReasonCode.INTERRUPTED);
    }

    @Override
    public DrainTerms terms() {
        return DrainTerms.of(
                DrainTerms.Room.BUY_IN_ANY_GROUP,
                DrainTerms.Term.URGENT,
                DrainTerms.Term.FAILING_NODE,
                DrainTerms.Term.MANDATORY,
                DrainTerms.Term.IGNORES_WINDOWS,
                DrainTerms.Term.IGNORES_JOBS);
    }

    /** A doomed node is leaving already, so it is not among the candidates. */
    @Override
    public void propose(List<Candidate> candidates, Disruption disruption) {
        UrgentDrains drains = new UrgentDrains(disruption);
        for (NodeState node : disruption.model().nodes()) {
            Optional<Reason> reason = disruption.model().interruptions().reasonOn(node);
            if (!node.managed()) {
                drains.endIfDead(node);
                reason.ifPresent(notice -> disruption.plan().addTrailingReasonUnlessDrained(node, notice));
            } else if (node.doomed()) {
                drains.drain(node, reason.orElseThrow());
            } else if (node.interruption().isEmpty()) {
                reason.ifPresent(ignored -> disruption.plan().addTrailingReasonUnlessDrained(node, ignored));
            }
        }
    }

    @Override
    public Optional<Reason> whyNoLongerWanted(NodeState node, RemovalSimulation simulation) {
        return node.doomed() ? Optional.empty() : Optional.of(ScheduledInterruption.withdrawn(node));
    }
}
