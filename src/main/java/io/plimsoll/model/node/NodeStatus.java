package io.plimsoll.model.node;

import io.plimsoll.model.AddedLater;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The part of a node's status that the planner reads.
 *
 * @param ready Ready, with neither DiskPressure nor NetworkUnavailable
 * @param since when {@code ready} last changed; the node's creation if it has no conditions yet
 * @param attachLimits how many volumes each CSI driver can attach, for those that state a limit in the CSINode
 * @param conditions all but Kubernetes' own healthy ones, sorted by type
 */
public record NodeStatus(
        Resources allocatable,
        boolean ready,
        Instant since,
        Map<String, Integer> attachLimits,
        @AddedLater List<NodeCondition> conditions) {
    /** The conditions that make a node unready although its kubelet reports Ready. */
    public static final Set<String> UNREADY_CONDITIONS = Set.of("DiskPressure", "NetworkUnavailable");

    public NodeStatus(Resources allocatable, boolean ready, Instant since) {
        this(allocatable, ready, since, Map.of(), List.of());
    }

    public Optional<NodeCondition> condition(String type) {
        return conditions.stream().filter(each -> each.type().equals(type)).findFirst();
    }

    /** Whether the kubelet is silent or not Ready, so that none of the node's pods gets traffic. */
    public boolean down() {
        return !ready
                && (condition(NodeCondition.READY).isPresent()
                        || UNREADY_CONDITIONS.stream()
                                .allMatch(type -> condition(type).isEmpty()));
    }

    public NodeStatus withAttachLimits(Map<String, Integer> limits) {
        return new NodeStatus(allocatable, ready, since, limits, conditions);
    }

    public NodeStatus withConditions(List<NodeCondition> others) {
        return new NodeStatus(allocatable, ready, since, attachLimits, others);
    }
}
