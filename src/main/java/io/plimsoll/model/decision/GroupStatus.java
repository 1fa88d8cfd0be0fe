package io.plimsoll.model.decision;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A group as the planner saw it. Bounds and sizes are null while the cloud has not shown them.
 *
 * @param schedule null if it has no schedules
 * @param headroom null if it keeps none
 * @param reasons what keeps it out of its bounds, or stops or troubles its scaling
 * @param rollout null if it has no open one
 */
public record GroupStatus(
        UUID id,
        String name,
        long observedGeneration,
        Mode effectiveMode,
        ScaleDownOptions cloudOptions,
        @Nullable Bounds effectiveBounds,
        @Nullable Sizes sizes,
        @Nullable ScheduleStatus schedule,
        @Nullable HeadroomStatus headroom,
        List<SliceStatus> slices,
        List<Condition> conditions,
        List<Reason> reasons,
        @AddedLater @Nullable DriftCounts drift,
        @AddedLater @Nullable RolloutStatus rollout) {

    public GroupStatus withConditions(List<Condition> others) {
        return copy(others, reasons);
    }

    public GroupStatus withReasons(List<Reason> others) {
        return copy(conditions, others);
    }

    private GroupStatus copy(List<Condition> conditions, List<Reason> reasons) {
        return new GroupStatus(
                id,
                name,
                observedGeneration,
                effectiveMode,
                cloudOptions,
                effectiveBounds,
                sizes,
                schedule,
                headroom,
                slices,
                conditions,
                reasons,
                drift,
                rollout);
    }
}
