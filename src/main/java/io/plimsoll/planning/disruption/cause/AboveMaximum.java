package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Brings each group down to its maximum, by the nodes that are cheapest to move, whatever their utilisation. */
public final class AboveMaximum implements Cause {
    @Override
    public Set<ReasonCode> codes() {
        return Set.of(ReasonCode.ABOVE_MAX_SIZE);
    }

    @Override
    public DrainTerms terms() {
        return DrainTerms.of(DrainTerms.Room.BUY_IN_OTHER_GROUPS);
    }

    @Override
    public void propose(List<Candidate> candidates, Disruption disruption) {
        for (GroupState group : disruption.model().groupsActiveFirst()) {
            int excess = disruption.simulation().staying(group) - group.bounds().maxSize();
            if (excess > 0) {
                List<Candidate> own = candidates.stream()
                        .filter(candidate -> candidate.group().equals(group))
                        .toList();
                Reason reason = group.explainBound(
                        group.aboveMaximumReason(group.nodes().size()));
                disruption
                        .plan()
                        .addOutOfBoundsReasons(
                                group, disruption.newRemoval(reason).removeCheapest(own, excess));
                if (disruption.simulation().staying(group) > group.bounds().maxSize()) {
                    // An earlier cause has given these their verdict, and what keeps them from it keeps them here too.
                    own.stream()
                            .map(Candidate::node)
                            .filter(NodeState::failing)
                            .forEach(node -> disruption.plan().addReasons(node, List.of(reason)));
                }
            }
        }
    }

    @Override
    public Optional<Reason> whyNoLongerWanted(NodeState node, RemovalSimulation simulation) {
        GroupState group = node.group();
        return simulation.staying(group) >= group.bounds().maxSize()
                ? Optional.empty()
                : Optional.of(ReasonCode.SETTINGS_CHANGED.about(
                        group.subject(),
                        "Group %s can keep this node within its maximum of %d."
                                .formatted(group.name(), group.bounds().maxSize())));
    }
}
