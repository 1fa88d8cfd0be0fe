package io.plimsoll.planning.state;

import io.plimsoll.model.reason.Words;
import java.time.Duration;
import java.time.Instant;

/**
 * What is wrong with an unhealthy node.
 *
 * @param what completes "The node has ...", such as "been unready"
 * @param tolerated how long it may last before the node is replaced
 */
public record NodeFault(String what, Instant since, Duration tolerated) {

    public Instant repairAt() {
        return since.plus(tolerated);
    }

    public String describe(NodeState node) {
        return "Node %s has %s since %s".formatted(node.name(), what, Words.time(since));
    }
}
