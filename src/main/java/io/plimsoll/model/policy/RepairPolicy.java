package io.plimsoll.model.policy;

import io.plimsoll.model.node.NodeStatus;
import java.time.Duration;
import java.util.List;

/**
 * The settings for replacing unhealthy nodes. An unready node's wait is {@link ScaleDownPolicy#unreadyFor}.
 *
 * @param conditions what else makes a node unhealthy
 */
public record RepairPolicy(List<BadCondition> conditions) {
    public static final RepairPolicy DEFAULT = new RepairPolicy(List.of());

    /** A node is replaced once it has had this condition, with this status, for the time {@code after}. */
    public record BadCondition(String type, String status, Duration after) {
        public boolean holdsFor(NodeStatus node) {
            return node.condition(type)
                    .filter(found -> found.status().equals(status))
                    .isPresent();
        }
    }
}
