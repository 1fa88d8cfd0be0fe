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
import io.plimsoll.planning.state.SliceState;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Replaces the nodes that their cloud will take away later, with all the usual care. {@link InterruptedNode} takes over
 * when the time is near, and hands back a node whose notice is overdue.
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
        Map<SliceState, Optional<Reason>> stops = new HashMap<>();
        disruption
                .model()
                .slices()
                .forEach(slice -> stops.put(
                        slice,
                        slice.interruptions()
                                .trackFutilePurchases(disruption.model().timers())));
        List<Candidate> scheduled = candidates.stream()
                .filter(candidate -> candidate.node().interruption().isPresent())
                .sorted(Comparator.comparing(candidate -> Objects.requireNonNullElse(
                        interruption(candidate).notice().goesAt(), Instant.MIN)))
                .toList();
        for (Candidate candidate : scheduled) {
            NodeState node = candidate.node();
            Reason reason = disruption.model().interruptions().reasonOn(node).orElseThrow();
            stops.getOrDefault(node.slice(), Optional.empty())
                    .filter(stop -> !disruption.plan().hasVerdict(node) && !turns.needsNoPurchase(candidate))
                    .ifPresentOrElse(
                            stop -> turns.block(candidate, reason, List.of(stop)),
                            () -> turns.remove(candidate, reason));
        }
    }

    @Override
    public Optional<Reason> whyNoLongerWanted(NodeState node, RemovalSimulation simulation) {
        return node.interruption().isPresent() ? Optional.empty() : Optional.of(withdrawn(node));
    }

    static Reason withdrawn(NodeState node) {
        String what = node.interruption().isPresent() ? "has been put off, or is overdue" : "is no longer announced";
        return ReasonCode.NOTICE_WITHDRAWN.about(
                node.subject(), "The interruption of node %s %s.".formatted(node.name(), what));
    }

    private static Interruption interruption(Candidate candidate) {
        return candidate.node().interruption().orElseThrow();
    }
}
