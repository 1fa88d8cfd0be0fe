package io.plimsoll.api.decisions;

import io.plimsoll.api.support.CostChangeView;
import io.plimsoll.model.decision.ReasonDates;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Resize;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.Subject;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Schema(name = "Action", description = "One thing that the planner wanted done.")
public record ActionView(
        ActionType type,
        @Nullable String nodeGroup,
        @Nullable String slice,
        @Nullable String node,
        @Nullable String machine,

        @Schema(description = "How many nodes are added or removed.")
        int count,

        List<Reason> reasons,

        @Schema(description = "Some of the pods that a grow is for, or that a drain will move.")
        List<Subject> pods,

        @Schema(description = "The operation that carries it out, or that it calls off.") @Nullable
        UUID operationId,

        @Schema(description = "Whether it is only reported: what would have been done, or what someone else did.")
        boolean observedOnly,

        @Schema(description = "The sizes of an `EXTERNAL_RESIZE`.") @Nullable
        Resize resize,

        @Schema(description = "Absent if it adds or removes no machine, or their price is not known.") @Nullable
        CostChangeView costChange) {

    /** Shows an action that is not carried out, or not yet. */
    public static ActionView of(Action action, Instant decidedAt) {
        return of(action, decidedAt, false);
    }

    static ActionView of(Action action, Instant decidedAt, boolean succeeded) {
        ActionTarget target = action.target();
        return new ActionView(
                action.type(),
                target.nodeGroup(),
                target.slice(),
                target.node(),
                target.machine(),
                action.count(),
                ReasonDates.datedAt(decidedAt, action.reasons()),
                action.pods(),
                action.operationId(),
                action.observedOnly(),
                action.resize(),
                CostChangeView.of(action, succeeded || action.resize() != null));
    }
}
