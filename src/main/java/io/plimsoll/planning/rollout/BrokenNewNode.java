package io.plimsoll.planning.rollout;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import java.util.List;
import java.util.Set;

/**
 * Removes a failed new node on which pods do not run, so that they return to nodes where they did. A node that has
 * already replaced another may be one, so this passes the group's minimum, which a scale-up then restores.
 */
public final class BrokenNewNode implements Cause {
    @Override
    public Set<ReasonCode> codes() {
        return Set.of(ReasonCode.ROLLOUT_NODE_BROKEN);
    }

    @Override
    public DrainTerms terms() {
        return DrainTerms.of(
                DrainTerms.Room.FREE_ONLY,
                DrainTerms.Term.MANDATORY,
                DrainTerms.Term.IGNORES_WINDOWS,
                DrainTerms.Term.FAILING_NODE);
    }

    @Override
    public void propose(List<Candidate> candidates, Disruption disruption) {
        for (SurplusMember surplus : SurplusMember.allOf(disruption)) {
            if (surplus.broken()) {
                surplus.remove(ReasonCode.ROLLOUT_NODE_BROKEN, "does not run its pods", List.of(), disruption);
            }
        }
    }
}
