package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.state.NodeFault;
import io.plimsoll.planning.state.NodeState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Replaces the nodes that have been unready, or have had a bad condition, for too long. */
public final class UnhealthyNode implements Cause {
    private static final DrainTerms TERMS = DrainTerms.of(
            DrainTerms.Room.BUY_IN_ANY_GROUP,
            DrainTerms.Term.SURGES,
            DrainTerms.Term.FAILING_NODE,
            DrainTerms.Term.IGNORES_WINDOWS,
            DrainTerms.Term.IGNORES_JOBS);

    @Override
    public Set<ReasonCode> codes() {
        return Set.of(ReasonCode.UNHEALTHY);
    }

    @Override
    public DrainTerms terms() {
        return TERMS;
    }

    @Override
    public void propose(List<Candidate> candidates, Disruption disruption) {
        RemovalTurns turns = new RemovalTurns(disruption);
        List<Candidate> unhealthy = candidates.stream()
                .filter(candidate -> candidate.node().fault().isPresent())
                .sorted(Comparator.comparing(candidate -> fault(candidate).repairAt()))
                .toList();
        for (Candidate candidate : unhealthy) {
            NodeState node = candidate.node();
            NodeFault fault = fault(candidate);
            Optional<Reason> guard = disruption.model().massUnreadiness();
            if (guard.isPresent()) {
                // Its timer stands still, and a time that moves with every pass would be written in every pass.
                Reason reason = ReasonCode.AWAITING_REPAIR.about(
                        node.subject(), "Node %s has %s, as many others have.".formatted(node.name(), fault.what()));
                disruption
                        .plan()
                        .addTrailingReasonUnlessDrained(
                                node, reason.withRemedy(guard.get().remedy()));
            } else if (disruption.model().now().isBefore(fault.repairAt())) {
                String message = fault.describe(node) + ", and is replaced after " + Durations.format(fault.tolerated())
                        + " of that.";
                disruption
                        .plan()
                        .addTrailingReasonUnlessDrained(
                                node, ReasonCode.AWAITING_REPAIR.about(node.subject(), message));
            } else if (!disruption.plan().hasVerdict(node)) {
                repair(
                        candidate,
                        ReasonCode.UNHEALTHY.about(node.subject(), fault.describe(node) + "."),
                        turns,
                        disruption);
            }
        }
    }

    @Override
    public Optional<Reason> whyNoLongerWanted(NodeState node, RemovalSimulation simulation) {
        return node.fault().isPresent()
                ? Optional.empty()
                : Optional.of(
                        ReasonCode.NODE_RECOVERED.about(node.subject(), "Node " + node.name() + " is healthy again."));
    }

    private static void repair(Candidate candidate, Reason reason, RemovalTurns turns, Disruption disruption) {
        NodeState node = candidate.node();
        List<Reason> obstacles = new ArrayList<>(node.group().scaleDownBlockers());
        node.slice()
                .whyRepairsStopped()
                .filter(stop -> !turns.needsNoPurchase(candidate))
                .ifPresent(obstacles::add);
        if (!obstacles.isEmpty()) {
            turns.block(candidate, reason, obstacles);
            return;
        }
        List<Reason> refusals = turns.remove(candidate, reason);
        if (node.servesNothing() && goingMakesRoom(candidate, refusals, disruption)) {
            if (disruption.purchases().count(node.group()) > 0
                    || disruption
                            .model()
                            .upcoming()
                            .hasUnprovenMachine(node.group(), fault(candidate).since())) {
                // The fault may be the network's or the control plane's, with the pods still running, and no new node
                // any better.
                disruption
                        .plan()
                        .addReasons(
                                node,
                                List.of(ReasonCode.WAITING_FOR_ROOM.about(
                                        node.group().subject(),
                                        "The node goes before its replacement only once the newer machines of group %s are healthy nodes."
                                                .formatted(node.group().name()))));
                return;
            }
            disruption.simulation().markLeaving(node);
            List<Reason> waits = disruption.drainStarter().tryStart(candidate, reason, List.of());
            if (!waits.isEmpty()) {
                turns.block(candidate, reason, waits);
            }
        }
    }

    /**
     * Whether only the cloud's maximum, a limit or a budget keeps the new node from coming first. The old one then holds
     * the very place that its replacement needs.
     */
    private static boolean goingMakesRoom(Candidate candidate, List<Reason> refusals, Disruption disruption) {
        NodeState node = candidate.node();
        boolean full = refusals.stream()
                .anyMatch(refusal -> refusal.code() == ReasonCode.LIMIT_REACHED
                        || refusal.code() == ReasonCode.BUDGET_REACHED
                        || (refusal.code() == ReasonCode.AT_CLOUD_MAXIMUM
                                && refusal.subject().equals(node.group().subject())));
        return full
                && node.group().scaleUpBlockers().isEmpty()
                && NodePurchases.launchProblems(node.slice()).isEmpty()
                && candidate.vetoes(TERMS, disruption.model().drainHistory()).isEmpty()
                && disruption.simulation().zoneImbalanceWithout(node).isEmpty();
    }

    private static NodeFault fault(Candidate candidate) {
        return candidate.node().fault().orElseThrow();
    }
}
