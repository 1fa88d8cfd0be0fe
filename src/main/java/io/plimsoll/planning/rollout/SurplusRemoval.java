package io.plimsoll.planning.rollout;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Removes the nodes that a rollout added and does not want, except those that are for {@link BrokenNewNode}. */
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
        for (SurplusMember surplus : SurplusMember.allOf(disruption)) {
            if (!surplus.faulty()) {
                List<Reason> waits = new ArrayList<>(zoneWaits(surplus.rollout()));
                disruption
                        .model()
                        .evictionWindows()
                        .closedWindowReasonFor(surplus.node())
                        .ifPresent(waits::add);
                surplus.remove(ReasonCode.ROLLOUT_UNDONE, "has no node to replace", waits, disruption);
            } else if (!surplus.broken()) {
                surplus.remove(ReasonCode.ROLLOUT_UNDONE, "is not fit to stay", List.of(), disruption);
            }
        }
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
