package io.plimsoll.api.decisions;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.history.HistoryEntry;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.Reason;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

@Schema(name = "Decision", description = "A pass of the planner that acted, or changed its mind.")
public record DecisionView(
        UUID id,

        @Schema(description = "The cluster's name at the time.")
        String cluster,

        UUID clusterId,
        Instant at,
        Mode mode,
        List<ActionView> actions,

        @Schema(description = "The verdicts that differ from those before.")
        List<NodeVerdict> nodes,

        @Schema(description = "The pending pods whose outlook differs from that before.")
        List<PendingPods> pendingPods,

        @Schema(description = "The reasons of node groups that are new with this decision.")
        List<Reason> reasons) {

    /** Shows a decision as it was made, before any of its operations had ended. */
    public static DecisionView of(HistoryEntry<DecisionRecord> recorded) {
        return of(recorded, Map.of());
    }

    /** Takes the decision of each operation that has succeeded, by the operation's id. */
    static DecisionView of(HistoryEntry<DecisionRecord> recorded, Map<UUID, UUID> succeeded) {
        DecisionRecord decision = recorded.value();
        return new DecisionView(
                decision.id(),
                recorded.cluster(),
                recorded.clusterId(),
                decision.at(),
                decision.mode(),
                decision.actions().stream()
                        .map(action -> ActionView.of(
                                action,
                                decision.at(),
                                action.operationId() != null
                                        && decision.id().equals(succeeded.get(action.operationId()))))
                        .toList(),
                decision.nodes(),
                decision.pendingPods(),
                decision.reasons());
    }
}
