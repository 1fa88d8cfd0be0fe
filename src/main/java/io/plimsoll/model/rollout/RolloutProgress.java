package io.plimsoll.model.rollout;

import io.plimsoll.model.reason.Reason;
import java.util.List;
import java.util.Map;

/**
 * How far a rollout has got.
 *
 * @param selected whether its nodes have been selected, which happens once
 * @param nodes in the order in which they are tried
 * @param surplus the new nodes that it is removing again
 * @param provenSlices by slice name: the fingerprint of the definition from which a new node has worked
 * @param unreadyBefore by controller UID: how many pods had long been unready when the nodes were selected
 * @param reasons why it is stopped, or why it stands still as a whole
 */
public record RolloutProgress(
        boolean selected,
        List<RolloutNode> nodes,
        List<SurplusNode> surplus,
        Map<String, String> provenSlices,
        Map<String, Integer> unreadyBefore,
        List<Reason> reasons) {

    public static final RolloutProgress NONE =
            new RolloutProgress(false, List.of(), List.of(), Map.of(), Map.of(), List.of());

    /** Returns the progress of a rollout that has begun no node. */
    public static RolloutProgress beforeFirstNode(boolean selected, List<RolloutNode> nodes, List<Reason> reasons) {
        return new RolloutProgress(selected, nodes, List.of(), Map.of(), Map.of(), reasons);
    }

    RolloutProgress withFailuresForgotten() {
        return new RolloutProgress(
                selected,
                nodes.stream().map(node -> node.withSetbacks(0)).toList(),
                surplus,
                provenSlices,
                unreadyBefore,
                List.of());
    }
}
