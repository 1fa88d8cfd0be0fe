package io.plimsoll.api.nodes;

import io.plimsoll.access.AuditedChange;
import io.plimsoll.access.Caller;
import io.plimsoll.api.operations.OperationView;
import io.plimsoll.api.support.ApiException;
import io.plimsoll.journal.OperationChangedException;
import io.plimsoll.journal.history.HistoryEntry;
import io.plimsoll.journal.history.OperationStore;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.registry.edit.Edits;
import io.plimsoll.registry.nodegroup.NodeGroupRegistry;
import io.plimsoll.registry.nodegroup.RegisteredGroup;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Stores a request to remove a node. It refuses only those that could never succeed; the planner admits or cancels the
 * rest.
 */
@Component
final class RemovalRequests {
    private final NodeGroupRegistry groups;
    private final OperationStore operations;
    private final Edits edits;

    RemovalRequests(NodeGroupRegistry groups, OperationStore operations, Edits edits) {
        this.groups = groups;
        this.operations = operations;
        this.edits = edits;
    }

    HistoryEntry<Operation> request(
            ClusterSettings cluster,
            ReportSummary summary,
            NodeVerdict node,
            List<ReasonCode> override,
            Caller caller) {
        GroupSettings group = groups.of(cluster.id()).stream()
                .map(RegisteredGroup::settings)
                .filter(candidate -> candidate.name().equals(node.nodeGroup()))
                .findFirst()
                .orElseThrow(() -> ApiException.conflict("Node '" + node.name() + "' is in no registered node group."));
        if (group.mode() != Mode.ACTIVE || summary.onlyObserves(cluster, group)) {
            throw ApiException.conflict("Node group '" + group.name()
                    + "' is only observed, so its nodes cannot be removed. Its mode and status say why.");
        }
        return store(cluster, group, node.name(), override, caller);
    }

    private HistoryEntry<Operation> store(
            ClusterSettings cluster, GroupSettings group, String node, List<ReasonCode> override, Caller caller) {
        try {
            return edits.commit(caller, edit -> {
                Operation added = operations.add(
                        cluster,
                        Operation.requested(UUID.randomUUID(), group.id(), group.name(), node, override, edit.now()));
                HistoryEntry<Operation> stored =
                        new HistoryEntry<>(cluster.id(), cluster.name(), cluster.labels(), added);
                edit.audit(new AuditedChange(
                        "NodeRemoval", cluster.name() + "/" + node, cluster.labels(), null, OperationView.of(stored)));
                edit.announceChangeOf(cluster.id());
                return stored;
            });
        } catch (OperationChangedException busy) {
            String which = operations.open(cluster.id()).stream()
                    .filter(open -> node.equals(open.target().node()))
                    .map(open -> ": " + open.id())
                    .findFirst()
                    .orElse("");
            throw ApiException.conflict("Node '" + node + "' already has a running operation" + which + ".");
        }
    }
}
