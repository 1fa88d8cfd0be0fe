package io.plimsoll.planning.state;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.RepairPolicy;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Finds the unhealthy nodes, and times their faults: being unready, or having a condition that the policy lists. */
final class NodeHealth {
    private NodeHealth() {}

    static Optional<RepairPolicy.BadCondition> badCondition(Node node, Policy policy) {
        for (RepairPolicy.BadCondition condition : policy.repair().conditions()) {
            if (condition.holdsFor(node.status())) {
                return Optional.of(condition);
            }
        }
        return Optional.empty();
    }

    /** Whether the node counts towards the guard against mass unreadiness. */
    static boolean unhealthy(NodeState node, Policy policy) {
        return node.is(Readiness.State.UNREADY)
                || (node.usable() && badCondition(node.kubeNode(), policy).isPresent());
    }

    /**
     * Gives each unhealthy node of a group the fault that calls for its repair first. No time counts while too many
     * nodes are unhealthy, so that the last to recover from a common fault are not replaced as soon as the first have.
     */
    static void track(ClusterModel model) {
        Timers timers = model.timers();
        for (NodeState node : model.nodes()) {
            if (!node.managed()) {
                // Its group may not have been listed yet.
                timers.keepIfRunning(Timer.UNREADY.of(node.uid()));
                continue;
            }
            Map<Timer.Key, NodeFault> faults = faults(node, timers);
            if (model.massUnreadiness().isEmpty()) {
                faults.keySet().forEach(timers::startOrKeep);
            }
            faults.values().stream()
                    .min(Comparator.comparing(NodeFault::repairAt))
                    .ifPresent(node::markUnhealthy);
        }
    }

    private static Map<Timer.Key, NodeFault> faults(NodeState node, Timers timers) {
        Policy policy = node.group().policy();
        Map<Timer.Key, NodeFault> faults = new LinkedHashMap<>();
        Timer.Key unready = Timer.UNREADY.of(node.uid());
        // A young node looks as if it were starting once the pods that it ran have gone.
        if (node.is(Readiness.State.UNREADY) || (!node.kubeNode().status().ready() && timers.wasRunning(unready))) {
            faults.put(
                    unready,
                    new NodeFault(
                            "been unready",
                            timers.since(unready),
                            policy.scaleDown().unreadyFor()));
        }
        for (RepairPolicy.BadCondition condition : policy.repair().conditions()) {
            if (!node.is(Readiness.State.STARTING)
                    && condition.holdsFor(node.kubeNode().status())) {
                Timer.Key key = Timer.BAD_CONDITION.of(node.uid(), condition.type(), condition.status());
                String what = "had the condition " + condition.type() + "=" + condition.status();
                faults.merge(
                        key,
                        new NodeFault(what, timers.since(key), condition.after()),
                        BinaryOperator.minBy(Comparator.comparing(NodeFault::repairAt)));
            }
        }
        return faults;
    }
}
