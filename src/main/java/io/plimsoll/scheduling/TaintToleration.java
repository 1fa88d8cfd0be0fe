package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.NodeConstraints;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.Taint;
import io.plimsoll.model.reason.ReasonCode;
import java.util.List;

/** Every NoSchedule and NoExecute taint must be tolerated. */
final class TaintToleration implements Filter {
    static boolean tolerates(NodeConstraints constraints, NodeFacts node) {
        for (Taint taint : node.taints()) {
            if (repels(taint, constraints)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean admits(Pod pod, Host host) {
        return tolerates(pod.demands().nodes(), host.facts());
    }

    @Override
    public List<Misfit> explain(Pod pod, Host host) {
        return host.facts().taints().stream()
                .filter(taint -> repels(taint, pod.demands().nodes()))
                .map(taint -> new Misfit(
                        ReasonCode.UNTOLERATED_TAINT,
                        taint.equals(Taint.CORDON) ? "a cordon" : "the taint " + taint.key(),
                        "has the taint " + taint + ", which is not tolerated"))
                .toList();
    }

    private static boolean repels(Taint taint, NodeConstraints constraints) {
        return taint.repels() && !constraints.tolerates(taint);
    }
}
