package io.plimsoll.planning.rollout;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.model.rollout.SurplusNode;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.util.List;
import java.util.Set;

/**
 * Removes the nodes that a rollout added and does not want. They are counted out of their group even while something
 * blocks them, so that no good node is removed in their place.
 */
public final class SurplusRemoval implements Cause {

    @Override
    public Set<ReasonCode> codes() {
        return Set.of(ReasonCode.ROLLOUT_UNDONE);
    }

    @Override
    public DrainTerms terms() {
        return DrainTerms.of(DrainTerms.Room.FREE_ONLY, DrainTerms.Term.MANDATORY, DrainTerms.Term.IGNORES_WINDOWS);
    }

    @Override
    public void propose(List<Candidate> candidates, Disruption disruption) {
        for (GroupState group : disruption.model().groups()) {
            disruption.plan().rolloutOf(group).ifPresent(rollout -> {
                for (SurplusNode surplus : rollout.progress().surplus()) {
                    group.nodes().stream()
                            .filter(node -> node.uid().equals(surplus.uid()) && !node.leaving())
                            .forEach(node -> remove(node, surplus, rollout, disruption));
                }
            });
        }
    }

    private void remove(NodeState node, SurplusNode surplus, Rollout rollout, Disruption disruption) {
        Reason reason = ReasonCode.ROLLOUT_UNDONE.about(
                rollout.subject(),
                "Node %s was added by a rollout, and %s."
                        .formatted(node.name(), surplus.faulty() ? "is not fit to stay" : "has no node to replace"));
        if (node.removalCandidate()) {
            List<Reason> waits =
                    surplus.faulty() ? reopeningWaits(node.group(), disruption.plan()) : zoneWaits(rollout);
            if (!disruption
                    .newRemoval(reason)
                    .remove(disruption.candidateRules().of(node), waits)
                    .isEmpty()) {
                // Its pods keep a claim on the room that they will need, or the old node would look unneeded.
                disruption.simulation().reschedule(node, terms());
            }
        }
        disruption.simulation().markLeaving(node);
    }

    /** Waits while an old node is still closed, since the pods need it. */
    private static List<Reason> reopeningWaits(GroupState group, Plan plan) {
        return group.nodes().stream()
                .filter(node -> !plan.leaving(node)
                        && node.operation().filter(RolloutReplacement::owns).isPresent())
                .map(node -> ReasonCode.WAITING_FOR_ROOM.about(
                        node.subject(), "The drain waits for node " + node.name() + " to be opened again."))
                .toList();
    }

    /** Waits while the next new node is on its way. A cloud that evens out zones then puts that one in another zone. */
    private static List<Reason> zoneWaits(Rollout rollout) {
        boolean launching = rollout.state() == RolloutState.RUNNING
                && rollout.progress().nodes().stream()
                        .map(RolloutNode::successor)
                        .anyMatch(successor -> successor != null && successor.node() == null);
        return launching
                ? List.of(ReasonCode.WAITING_FOR_ROOM.about(
                        rollout.subject(), "The drain waits until the rollout's next new node has joined."))
                : List.of();
    }
}
