package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.memory.Interruption;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.state.NodeState;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Replaces the nodes that their cloud will take away later, with all the usual care. {@link InterruptedNode} takes over
 * when the time is near.
 */
public final class ScheduledInterruption implements Cause {

    @Override
    public Set<ReasonCode> codes() {
        return Set.of(ReasonCode.INTERRUPTION_SCHEDULED);
    }

    @Override
    public DrainTerms terms() {
        return DrainTerms.of(DrainTerms.Room.BUY_IN_ANY_GROUP, DrainTerms.Term.SURGES);
    }

    @Override
    public void propose(List<Candidate> candidates, Disruption disruption) {
        RemovalTurns turns = new RemovalTurns(disruption);
        candidates.stream()
                .filter(candidate -> candidate.node().interruption().isPresent())
                .sorted(Comparator.comparing(candidate ->
                        Objects.requireNonNull(interruption(candidate).notice().goesAt())))
                .forEach(candidate ->
                        turns.remove(candidate, interruption(candidate).reason(ReasonCode.INTERRUPTION_SCHEDULED)));
    }

    @Override
    public Optional<Reason> whyNoLongerWanted(NodeState node, RemovalSimulation simulation) {
        return node.interruption().isPresent() ? Optional.empty() : Optional.of(withdrawn(node));
    }

    static Reason withdrawn(NodeState node) {
        String what = node.interruption().isPresent() ? "has been put off" : "is no longer announced";
        return ReasonCode.NOTICE_WITHDRAWN.about(
                node.subject(), "The interruption of node %s %s.".formatted(node.name(), what));
    }

    private static Interruption interruption(Candidate candidate) {
        return candidate.node().interruption().orElseThrow();
    }
}
