package io.plimsoll.operations.repair;

import static java.util.Objects.requireNonNull;

import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.operations.OperationContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Undoes what an interrupted removal left behind: the taints and the cordon that Plimsoll or Cluster Autoscaler set on
 * a node or, if it names no node, detached pods.
 */
public record RestoreSteps(OperationContext context) {
    public Operation advance(Operation planned) {
        if (planned.cancelRequested() || !context.observeOnlyReasons().isEmpty()) {
            return context.cancel(planned, Step.CANCELLED, context.observeOnlyReasons());
        }
        if (!context.staleDataReasons().isEmpty()) {
            return context.waitFor(planned, context.staleDataReasons());
        }
        if (planned.target().node() == null) {
            return reattachPods(planned);
        }
        Operation restore = context.commit(planned);
        String name = requireNonNull(restore.target().node());
        String uid = requireNonNull(restore.target().nodeUid());
        try {
            ClusterConnection connection = context.cluster();
            connection
                    .readNode(name)
                    .flatMap(node -> node.marks().drainOperationId())
                    .ifPresent(operationId -> connection.uncordonNode(name, uid, operationId));
            connection.removeClusterAutoscalerTaints(name, uid);
        } catch (ClusterException failure) {
            return context.waitFor(restore, List.of(failure.problem().reason(Subject.node(name))));
        }
        return context.moveTo(restore, Step.SUCCEEDED, "The leftovers are gone.");
    }

    private Operation reattachPods(Operation planned) {
        List<Reason> waits = new ArrayList<>();
        Operation restore = context.reattach(planned, context.leftoverPods(), waits);
        return waits.isEmpty()
                ? context.moveTo(restore, Step.SUCCEEDED, "The pods are back in their ReplicaSets.")
                : context.waitFor(restore, waits);
    }
}
