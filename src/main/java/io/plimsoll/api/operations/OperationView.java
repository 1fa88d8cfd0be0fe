package io.plimsoll.api.operations;

import io.plimsoll.api.support.CostChangeView;
import io.plimsoll.journal.history.HistoryEntry;
import io.plimsoll.journal.history.OperationState;
import io.plimsoll.model.decision.ReasonDates;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.operation.StepRecord;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Schema(name = "Operation", description = "An action being carried out, or one that was.")
public record OperationView(
        UUID id,

        @Schema(description = "The cluster's name at the time.")
        String cluster,

        UUID clusterId,
        ActionType type,
        @Nullable String nodeGroup,
        @Nullable String slice,
        @Nullable String node,
        @Nullable String machine,

        @Schema(description = "How many nodes are added or removed.")
        int count,

        OperationState state,
        Step step,

        @Schema(description = "Oldest first; the last is the current one.")
        List<StepRecord> steps,

        @Schema(description = "Why it was started.") List<Reason> reasons,

        @Schema(description = "The codes of the blockers that a requested removal passes. Absent if there are none.")
        @Nullable
        List<ReasonCode> override,

        @Schema(description = "Why it is not moving on.") List<Reason> waitingFor,

        @Schema(description = "Why it was called off; empty if it was not.")
        List<Reason> cancellationReasons,

        @Schema(description = "The decision that started it. Absent until a requested removal is admitted.") @Nullable
        UUID decisionId,

        Instant startedAt,
        @Nullable Instant endedAt,

        @Schema(description = "Absent if it adds or removes no machine, or their price is not known.") @Nullable
        CostChangeView costChange) {

    public static OperationView of(HistoryEntry<Operation> recorded) {
        Operation operation = recorded.value();
        ActionTarget target = operation.target();
        return new OperationView(
                operation.id(),
                recorded.cluster(),
                recorded.clusterId(),
                operation.type(),
                target.nodeGroup(),
                target.slice(),
                target.node(),
                target.machine(),
                operation.action().count(),
                OperationState.of(operation),
                operation.step(),
                operation.steps(),
                ReasonDates.datedAt(operation.startedAt(), operation.action().reasons()),
                operation.progress().override().isEmpty()
                        ? null
                        : operation.progress().override(),
                operation.progress().waitingFor(),
                operation.progress().cancellation(),
                operation.decisionId(),
                operation.startedAt(),
                operation.step().ended() ? operation.lastStepAt() : null,
                CostChangeView.of(operation.action(), operation.step() == Step.SUCCEEDED));
    }

    public String path() {
        return OperationRoutes.PATH + "/" + id;
    }
}
