package io.plimsoll.model.decision;

import io.plimsoll.model.cost.BilledMachine;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.rollout.Rollout;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one pass of the planner.
 *
 * @param completedScaleUps the ids of the scale-up operations whose nodes are now all usable
 * @param usageChange null if the cluster could not be seen
 * @param rollouts those that the pass begins or changes
 * @param machines those that the cluster paid for before the decision
 */
public record Decision(
        List<Action> actions,
        List<UUID> completedScaleUps,
        Report report,
        PlannerMemory memory,
        @Nullable UsageChange usageChange,
        List<Rollout> rollouts,
        List<BilledMachine> machines) {}
