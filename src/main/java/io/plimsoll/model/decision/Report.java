package io.plimsoll.model.decision;

import java.util.List;

/** The current explanation of one cluster. Nodes are sorted by name, pending pods by workload. */
public record Report(Summary summary, List<NodeVerdict> nodes, List<PendingPods> pendingPods) {}
