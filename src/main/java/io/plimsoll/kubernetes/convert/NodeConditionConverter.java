package io.plimsoll.kubernetes.convert;

import io.plimsoll.model.node.NodeCondition;
import java.util.Comparator;
import java.util.List;

/** Converts a node's conditions. It drops times and most messages, so that healthy nodes can share one list. */
final class NodeConditionConverter {
    private static final int MAX_MESSAGE_LENGTH = 200;

    private NodeConditionConverter() {}

    static List<NodeCondition> convert(List<io.fabric8.kubernetes.api.model.NodeCondition> conditions) {
        return conditions.stream()
                .map(each -> condition(
                        ApiFields.text(each.getType()),
                        ApiFields.text(each.getStatus()),
                        ApiFields.text(each.getMessage())))
                .filter(each -> !NodeCondition.isHealthyBuiltIn(each.type(), each.status()))
                .sorted(Comparator.comparing(NodeCondition::type))
                .toList();
    }

    private static NodeCondition condition(String type, String status, String message) {
        boolean announcesEvent = type.endsWith("Scheduled") && status.equals(NodeCondition.TRUE);
        return new NodeCondition(
                type,
                status,
                announcesEvent ? message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH)) : "");
    }
}
