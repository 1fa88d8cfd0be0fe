package io.plimsoll.planning.state;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.RepairPolicy;
import io.plimsoll.planning.template.NodeAge;
import io.plimsoll.planning.template.TransientTaints;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Whether a node can take pods.
 *
 * @param whyNotUsable completes "The node ...", unless it is usable
 */
public record Readiness(State state, String whyNotUsable) {
    private static final Duration FIRST_REPORT_WITHIN = Duration.ofSeconds(30);

    /** Short, because a cluster may have nodes on which the driver never runs. */
    private static final Duration DRIVER_STARTS_WITHIN = Duration.ofMinutes(2);

    /** The readiness of a Node object that has outlived its machine. */
    static final Readiness GONE = new Readiness(State.UNREADY, "has no machine");

    public enum State {
        USABLE,
        /** Young, and not usable yet. It counts as the node that it is about to be. */
        STARTING,
        UNREADY
    }

    /** Judges a node by itself. {@link NodeStartup} also compares it with its slice's template. */
    static Readiness of(Node node, List<Pod> pods, Policy policy, Instant now) {
        State notYet = NodeAge.young(node, policy, now) ? State.STARTING : State.UNREADY;
        if (!node.status().ready()) {
            return new Readiness(hasWorked(node, pods) ? State.UNREADY : notYet, "is not Ready");
        }
        for (Taint taint : node.marks().taints()) {
            if (TransientTaints.marksStartup(taint, policy)) {
                return new Readiness(notYet, "has the startup taint " + taint.key());
            }
        }
        return new Readiness(State.USABLE, "");
    }

    /** A CSI driver labels a node some time after it is Ready, and until then the node reaches none of its volumes. */
    Readiness startingUntilDriverLabel(Node node, Set<String> driverLabels, Instant now) {
        boolean awaited = state == State.USABLE
                && !driverLabels.isEmpty()
                && !node.zone().isEmpty()
                && driverLabels.stream().noneMatch(node.labels()::containsKey)
                && now.isBefore(node.status().since().plus(DRIVER_STARTS_WITHIN));
        return awaited ? new Readiness(State.STARTING, "has no zone label from its CSI driver yet") : this;
    }

    /**
     * Treats a node of a running scale-up as starting while it is empty and is cordoned, temporarily tainted or
     * unhealthy. Otherwise another node would be bought at once, and be the same. The scale-up's deadline ends the
     * wait.
     */
    Readiness startingWhileClosed(Node node, List<Pod> pods, Policy policy) {
        NodeMarks marks = node.marks();
        if (state != State.USABLE
                || marks.drainOperationId().isPresent()
                || !pods.stream().allMatch(Pod::daemonOrStatic)) {
            return this;
        }
        Optional<RepairPolicy.BadCondition> bad = NodeHealth.badCondition(node, policy);
        if (bad.isPresent()) {
            return new Readiness(
                    State.STARTING,
                    "has the condition " + bad.get().type() + "=" + bad.get().status());
        }
        if (marks.cordoned()) {
            return new Readiness(State.STARTING, "is cordoned");
        }
        List<Taint> lasting = TransientTaints.without(marks.taints(), policy);
        return marks.taints().stream()
                .filter(taint -> taint.blocksScheduling() && !lasting.contains(taint))
                .findFirst()
                .map(taint -> new Readiness(State.STARTING, "has the taint " + taint.key()))
                .orElse(this);
    }

    /**
     * Whether the node has ever run a pod. A binding alone proves nothing, because it can be seen before the node's
     * readiness is.
     */
    private static boolean hasWorked(Node node, List<Pod> pods) {
        boolean failedLater = node.status().since().isAfter(node.createdAt().plus(FIRST_REPORT_WITHIN));
        return pods.stream()
                .anyMatch(pod ->
                        !pod.daemonOrStatic() && (failedLater || pod.status().phase() == PodStatus.Phase.READY));
    }
}
