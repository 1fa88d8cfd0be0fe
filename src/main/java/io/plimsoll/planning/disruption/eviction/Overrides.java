package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Drops the blockers that the request to remove a node passes. The planner, the drain and the deletion gate all ask here. */
final class Overrides {
    private final Map<String, List<ReasonCode>> byNode = new HashMap<>();

    Overrides(List<Operation> open) {
        for (Operation request : open) {
            String node = request.target().node();
            if (node != null && !request.progress().override().isEmpty() && !request.cancelRequested()) {
                byNode.put(node, request.progress().override());
            }
        }
    }

    List<Reason> withoutPassed(@Nullable String node, List<Reason> blockers) {
        List<ReasonCode> passed = node == null ? null : byNode.get(node);
        return passed == null
                ? blockers
                : blockers.stream()
                        .filter(blocker -> !passed.contains(blocker.code()))
                        .toList();
    }
}
