package io.plimsoll.planning.repair;

import io.plimsoll.model.group.Machine;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.planning.state.UpcomingNodes;
import java.time.Instant;
import java.util.Optional;

/**
 * Deletes machines that have not become nodes within the provision timeout, unless some node could be one of them. At
 * the group's minimum one goes at a time, and scale-up then replaces it.
 */
public final class UnregisteredMachines {
    private UnregisteredMachines() {}

    public static void delete(ClusterModel model, Plan plan, RemovalSimulation simulation) {

        model.groups().stream()
                .filter(group -> group.scaleDownBlockers().isEmpty())
                .forEach(group -> delete(group, model, plan, simulation));
    }

    private static void delete(GroupState group, ClusterModel model, Plan plan, RemovalSimulation simulation) {
        int unregistered = group.slices().stream()
                .mapToInt(slice -> slice.unregistered().size())
                .sum();

        int spare = simulation.staying(group) + unregistered - group.bounds().minSize();
        for (SliceState slice : group.slices()) {
            for (Machine machine : model.upcoming().overdue(slice)) {
                if (machine.lock() != null || model.ambiguityOf(slice, machine).isPresent()) {
                    continue;
                }
                if (!group.policy().scaleDown().enabled()) {
                    Optional<Action> undo = undoOfRollout(slice, machine, model);
                    if (undo.isPresent() && spare > 0) {
                        plan.add(undo.get());
                        spare--;
                    }
                    continue;
                }
                if (spare > 0) {
                    plan.add(action(slice, machine));
                } else if (spare == 0 && canBeReplaced(slice, machine, model)) {
                    plan.add(action(slice, machine)
                            .withAddedReason(ReasonCode.UNHEALTHY.about(
                                    group.subject(),
                                    "Group " + group.name() + " is at its minimum, so the machine is replaced.")));
                }
                spare--;
            }
        }
    }

    /** Returns the deletion of a machine that was bought during a rollout. That is made even where scale-down is disabled. */
    private static Optional<Action> undoOfRollout(SliceState slice, Machine machine, ClusterModel model) {
        return model.snapshot().rollouts().stream()
                .filter(rollout -> rollout.nodeGroupId().equals(slice.settings().id())
                        && slice.boughtSince(machine, rollout.startedAt()))
                .findFirst()
                .map(rollout -> action(slice, machine)
                        .withAddedReason(ReasonCode.ROLLOUT_UNDONE.about(
                                rollout.subject(), "Machine " + machine.id() + " was added during a rollout.")));
    }

    /** Whether the slice can be expected to launch a machine that does better, and is not doing so already. */
    private static boolean canBeReplaced(SliceState slice, Machine machine, ClusterModel model) {
        UpcomingNodes upcoming = model.upcoming();
        Instant overdueAt = upcoming.unregisteredAt(slice, machine)
                .plus(slice.group().policy().scaleUp().provisionTimeout());
        return !upcoming.hasUnprovenMachine(slice.group(), overdueAt)
                && slice.group().scaleUpBlockers().isEmpty()
                && NodePurchases.launchProblems(slice).isEmpty()
                && slice.whyRepairsStopped().isEmpty()
                && slice.group().slices().stream()
                        .allMatch(each -> each.openOperation(ActionType.GROW).isEmpty());
    }

    private static Action action(SliceState slice, Machine machine) {
        return Action.delete(slice.actionTarget().machine(machine), slice.neverJoinedReason(machine))
                .withObservedOnly(slice.group().observedOnly());
    }
}
