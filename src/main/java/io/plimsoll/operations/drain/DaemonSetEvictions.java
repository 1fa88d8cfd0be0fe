package io.plimsoll.operations.drain;

import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.operations.OperationContext;
import java.util.List;

/** Evicts the DaemonSet pods that ask for it, once their node is otherwise empty. */
record DaemonSetEvictions(OperationContext context) {

    /** Tries once to evict each DaemonSet pod that opts in. A pod that is refused ends with the node. */
    Operation evict(Operation initial, List<Pod> pods) {
        Operation drain = initial;
        for (Pod pod : pods) {
            if (optsIn(pod) && !pod.terminating()) {
                drain = context.commit(drain);
                try {
                    context.evict(pod);
                } catch (ClusterException bestEffort) {
                    return drain;
                }
            }
        }
        return drain;
    }

    /** Returns whether it is a DaemonSet pod with Cluster Autoscaler's annotation that asks for an eviction. */
    static boolean optsIn(Pod pod) {
        return pod.shape().role() == PodShape.Role.DAEMON
                && pod.shape().eviction().consent() == EvictionSettings.Consent.BEFORE_DELETION;
    }
}
