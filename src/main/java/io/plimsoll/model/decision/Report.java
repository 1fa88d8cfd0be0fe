package io.plimsoll.model.decision;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The current explanation of one cluster. Nodes are sorted by name, pending pods by workload. */
public record Report(ReportSummary summary, List<NodeVerdict> nodes, List<PendingPods> pendingPods) {
    /** Returns the verdicts that are missing from the other report, or differ there. */
    public List<NodeVerdict> nodesNotIn(Report other) {
        Map<String, NodeVerdict> others = other.nodesByName();
        return nodes.stream()
                .filter(node -> !node.equals(others.get(node.name())))
                .toList();
    }

    public Map<String, NodeVerdict> nodesByName() {
        Map<String, NodeVerdict> byName = new HashMap<>();
        nodes.forEach(node -> byName.put(node.name(), node));
        return byName;
    }
}
