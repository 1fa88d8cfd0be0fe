package io.plimsoll.api.events;

import io.plimsoll.api.decisions.DecisionView;
import io.plimsoll.journal.history.EventLog;
import io.plimsoll.journal.history.HistoryEntry;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.operation.StepRecord;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.model.rollout.RolloutStep;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "StreamEvent",
        description = "The data of a server-sent event. The field that the event is named for is set.")
record EventView(
        @Nullable DecisionView decision,
        @Nullable StepView step,
        @Nullable RolloutStepView rollout) {

    @Schema(name = "RolloutEvent", description = "A rollout has reached a state.")
    record RolloutStepView(
            UUID rolloutId,
            String cluster,
            UUID clusterId,
            String nodeGroup,
            RolloutState state,
            Instant at,
            String note) {}

    @Schema(name = "StepEvent", description = "An operation has reached a step.")
    record StepView(
            UUID operationId,
            @Nullable UUID decisionId,
            String cluster,
            UUID clusterId,
            ActionType type,
            @Nullable String nodeGroup,
            @Nullable String node,
            Step step,
            Instant at,
            String note) {}

    static EventView of(EventLog.Event event) {
        if (event instanceof EventLog.RolloutStepped stepped) {
            HistoryEntry<Rollout> entry = stepped.entry();
            RolloutStep step = stepped.step();
            return new EventView(
                    null,
                    null,
                    new RolloutStepView(
                            entry.value().id(),
                            entry.cluster(),
                            entry.clusterId(),
                            entry.value().nodeGroup(),
                            step.state(),
                            step.at(),
                            step.note()));
        }
        if (event instanceof EventLog.Stepped stepped) {
            Operation operation = stepped.entry().value();
            StepRecord step = stepped.step();
            return new EventView(
                    null,
                    new StepView(
                            operation.id(),
                            operation.decisionId(),
                            event.entry().cluster(),
                            event.entry().clusterId(),
                            operation.type(),
                            operation.target().nodeGroup(),
                            operation.target().node(),
                            step.step(),
                            step.at(),
                            step.note()),
                    null);
        }
        return new EventView(DecisionView.of(((EventLog.Decided) event).entry()), null, null);
    }

    String name() {
        if (rollout != null) {
            return "rollout";
        }
        return decision == null ? "step" : "decision";
    }
}
