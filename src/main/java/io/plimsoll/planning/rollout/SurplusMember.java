package io.plimsoll.planning.rollout;

import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.SurplusNode;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A surplus node of an open rollout that is in its group, and is not leaving yet. */
record SurplusMember(NodeState node, boolean faulty, Rollout rollout) {
    static List<SurplusMember> allOf(Disruption disruption) {
        List<SurplusMember> found = new ArrayList<>();
        for (GroupState group : disruption.model().groups()) {
            disruption.plan().rolloutOf(group).ifPresent(rollout -> {
                for (SurplusNode surplus : rollout.progress().surplus()) {
                    group.nodes().stream()
                            .filter(node -> node.uid().equals(surplus.uid()) && !node.leaving())
                            .forEach(node -> found.add(new SurplusMember(node, surplus.faulty(), rollout)));
                }
            });
        }
        return found;
    }

    /** Whether it has failed, and has pods that do not run. */
    boolean broken() {
        return faulty
                && node.pods().stream()
                        .anyMatch(pod -> !pod.ready() && !pod.terminating() && !MovedPods.endsByItself(pod));
    }

    /**
     * Proposes its drain. It is counted out of its group even while something blocks that, so that no good node is
     * removed in its place.
     *
     * @param why the end of a sentence that begins "It was added by a rollout, and"
     */
    void remove(ReasonCode code, String why, List<Reason> waits, Disruption disruption) {
        if (node.removalCandidate()) {
            Reason reason = code.about(
                    rollout.subject(), "Node %s was added by a rollout, and %s.".formatted(node.name(), why));
            List<Reason> allWaits = Stream.concat(reopeningWaits(disruption.plan()), waits.stream())
                    .toList();
            if (!disruption
                    .newRemoval(reason)
                    .remove(disruption.candidateRules().of(node), allWaits)
                    .isEmpty()) {
                // Its pods keep a claim on the room that they will need, or the old node would look unneeded.
                disruption.simulation().reschedule(node, disruption.causes().termsOf(code));
            }
        }
        disruption.simulation().markLeaving(node);
    }

    /** Waits while an old node is still closed, since the pods need it. */
    private Stream<Reason> reopeningWaits(Plan plan) {
        return node.group().nodes().stream()
                .filter(old -> !plan.leaving(old)
                        && old.operation().filter(RolloutReplacement::owns).isPresent())
                .map(old -> ReasonCode.WAITING_FOR_ROOM.about(
                        old.subject(), "The drain waits for node " + old.name() + " to be opened again."));
    }
}
