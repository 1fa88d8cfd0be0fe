package io.plimsoll.planning.rollout;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Replaces the nodes of each open rollout, and starts the rollouts that a rotation policy calls for.
 *
 * <p>Every node gets a new one first, whatever room is free, so a rollout never lowers a group's capacity. The old
 * machine is deleted only once the pods that it ran are ready elsewhere, so a bad image costs one attempt and no node.
 */
public final class RolloutReplacement implements Cause {

    @Override
    public Set<ReasonCode> codes() {
        return Set.of(ReasonCode.ROLLOUT);
    }

    @Override
    public DrainTerms terms() {
        return DrainTerms.of(DrainTerms.Room.BUY_IN_ANY_GROUP, DrainTerms.Term.SURGES, DrainTerms.Term.KEEPS_SIZE);
    }

    @Override
    public void propose(List<Candidate> candidates, Disruption disruption) {
        ClusterModel model = disruption.model();
        if (!model.staleDataReasons().isEmpty()) {
            return;
        }
        for (GroupState group : model.groupsActiveFirst()) {
            Rotation rotation = new Rotation(group, disruption);
            if (group.cloud().listing() != null) {
                disruption
                        .plan()
                        .rolloutOf(group)
                        .map(rotation::review)
                        .ifPresentOrElse(
                                open -> disruption.plan().update(new GroupRollout(open, group, disruption).advance()),
                                rotation::beginIfDue);
            }
            rotation.trackBackoff();
        }
        endThoseOfRemovedGroups(model, disruption.plan());
        cancelOrphanedDrains(disruption);
    }

    /** Returns why the machine of a drained node must stay for now. A rollout releases it once its pods run. */
    public static List<Reason> deletionWaits(Operation drain, Supplier<List<Rollout>> openRollouts) {
        if (!owns(drain)
                || openRollouts.get().stream()
                        .anyMatch(rollout -> has(rollout, drain, RolloutNode.State.DELETING::equals))) {
            return List.of();
        }
        String node = requireNonNull(drain.target().node());
        return List.of(ReasonCode.AWAITING_PODS.about(
                Subject.node(node),
                "Node " + node + " stays until the pods that it ran have been ready elsewhere for a moment."));
    }

    /** Whether it is a rollout's drain, and no more urgent cause has taken it over. */
    static boolean owns(Operation drain) {
        return drain.action().reasons().get(0).code() == ReasonCode.ROLLOUT;
    }

    private static void endThoseOfRemovedGroups(ClusterModel model, Plan plan) {
        for (Rollout rollout : model.snapshot().rollouts()) {
            if (model.groups().stream().noneMatch(group -> group.settings().id().equals(rollout.nodeGroupId()))) {
                plan.update(rollout.moveTo(RolloutState.CANCELLED, model.now(), "The group was removed."));
            }
        }
    }

    /** Cancels the drains whose node is no longer under way in a rollout, since nothing would release their machines. */
    private static void cancelOrphanedDrains(Disruption disruption) {
        Plan plan = disruption.plan();
        for (NodeState node : disruption.model().nodes()) {
            if (plan.hasCancellableDrain(node)) {
                Operation drain = node.drain().orElseThrow();
                if (owns(drain)
                        && plan.rolloutOf(node.group())
                                .filter(rollout -> has(rollout, drain, RolloutNode.State::underWay))
                                .isEmpty()) {
                    disruption
                            .simulation()
                            .cancelDrain(
                                    node,
                                    List.of(ReasonCode.SETTINGS_CHANGED.about(
                                            node.subject(),
                                            "No rollout is replacing node " + node.name() + " any more.")));
                }
            }
        }
    }

    private static boolean has(Rollout rollout, Operation drain, Predicate<RolloutNode.State> state) {
        return rollout.progress().nodes().stream()
                .anyMatch(node -> node.uid().equals(drain.target().nodeUid()) && state.test(node.state()));
    }
}
