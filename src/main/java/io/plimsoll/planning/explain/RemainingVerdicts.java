package io.plimsoll.planning.explain;

import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.ShellCommand;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.Karpenter;
import io.plimsoll.planning.state.NodeState;
import java.util.List;

/** Gives a verdict to each node that no cause has considered: unmanaged, gone, starting, or busy with another operation. */
public final class RemainingVerdicts {
    private RemainingVerdicts() {}

    public static void add(ClusterModel model, Plan plan) {
        model.nodes().stream().filter(node -> !plan.hasVerdict(node)).forEach(node -> add(node, plan));
    }

    private static void add(NodeState node, Plan plan) {
        String name = node.name();
        if (node.gone()) {
            Reason reason = ReasonCode.NODE_GONE
                    .about(node.subject(), "Only the Node object of " + name + " is left, and it counts for nothing.")
                    .withRemedy("Delete the Node object, as the cloud's controller manager would.")
                    .withCommand(ShellCommand.line(List.of("kubectl", "delete", "node", name)));
            plan.setVerdict(node, Verdict.UNMANAGED, List.of(reason));
        } else if (!node.managed()) {
            String message = "No registered group lists the machine of node " + name + ".";
            Reason reason = Karpenter.poolOf(node.kubeNode())
                    .map(pool -> ReasonCode.NOT_IN_A_GROUP
                            .about(node.subject(), "Node %s belongs to Karpenter's NodePool %s.".formatted(name, pool))
                            .withRemedy("None is needed. Karpenter decides when it goes."))
                    .orElseGet(() -> ReasonCode.NOT_IN_A_GROUP.about(node.subject(), message));
            plan.setVerdict(node, Verdict.UNMANAGED, List.of(reason));
        } else if (node.machineDeleting()) {
            String message = "The cloud is deleting the machine of node " + name + ".";
            plan.setVerdict(node, Verdict.DRAINING, List.of(ReasonCode.NODE_GONE.about(node.subject(), message)));
        } else if (node.operation().isPresent()) {
            plan.setVerdict(
                    node,
                    Verdict.BLOCKED,
                    node.operation().orElseThrow().action().reasons());
        } else {
            String message = "Node " + name + " " + node.readiness().whyNotUsable() + ".";
            plan.setVerdict(node, Verdict.STARTING, List.of(ReasonCode.NODE_STARTING.about(node.subject(), message)));
        }
    }
}
