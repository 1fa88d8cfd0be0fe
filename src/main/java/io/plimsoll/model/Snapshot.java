package io.plimsoll.model;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.policy.BudgetAllowance;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.price.AccountPrices;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.rollout.Rollout;
import java.time.Instant;
import java.util.List;

/**
 * The planner's whole input for one pass.
 *
 * @param problems what is wrong with the connection or the registration, and the active holds
 * @param operations the operations that have not ended
 * @param allowances the budgets that cover the cluster, with what other clusters use of each
 * @param prices what each of the cluster's cloud accounts knows of the prices of its slices and nodes
 * @param watchedUntil until when the cluster is known to have been watched before this pass
 * @param rollouts the rollouts that have not ended
 */
public record Snapshot(
        Instant now,
        ClusterSettings settings,
        ClusterState cluster,
        List<Reason> problems,
        List<NodeGroup> groups,
        List<Operation> operations,
        PlannerMemory memory,
        Instant watchedUntil,
        List<BudgetAllowance> allowances,
        @AddedLater List<Rollout> rollouts,
        @AddedLater List<AccountPrices> prices) {

    public Snapshot withAllowances(List<BudgetAllowance> others) {
        return new Snapshot(
                now, settings, cluster, problems, groups, operations, memory, watchedUntil, others, rollouts, prices);
    }

    public Snapshot withPrices(List<AccountPrices> others) {
        return new Snapshot(
                now,
                settings,
                cluster,
                problems,
                groups,
                operations,
                memory,
                watchedUntil,
                allowances,
                rollouts,
                others);
    }

    public Policy policy() {
        return settings.policy();
    }

    public Snapshot withCluster(ClusterState other) {
        return new Snapshot(
                now, settings, other, problems, groups, operations, memory, watchedUntil, allowances, rollouts, prices);
    }

    public Snapshot withGroups(List<NodeGroup> others) {
        return new Snapshot(
                now,
                settings,
                cluster,
                problems,
                others,
                operations,
                memory,
                watchedUntil,
                allowances,
                rollouts,
                prices);
    }

    public Snapshot withMemory(PlannerMemory other) {
        return new Snapshot(
                now,
                settings,
                cluster,
                problems,
                groups,
                operations,
                other,
                watchedUntil,
                allowances,
                rollouts,
                prices);
    }

    public Snapshot withOperations(List<Operation> others) {
        return new Snapshot(
                now, settings, cluster, problems, groups, others, memory, watchedUntil, allowances, rollouts, prices);
    }

    public Snapshot withRollouts(List<Rollout> others) {
        return new Snapshot(
                now, settings, cluster, problems, groups, operations, memory, watchedUntil, allowances, others, prices);
    }
}
