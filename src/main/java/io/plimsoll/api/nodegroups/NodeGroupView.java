package io.plimsoll.api.nodegroups;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.api.write.DryRun;
import io.plimsoll.api.write.WriteRequest;
import io.plimsoll.api.write.WriteWarnings;
import io.plimsoll.model.decision.DriftCounts;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.HeadroomStatus;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.decision.RolloutStatus;
import io.plimsoll.model.decision.ScheduleStatus;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.registry.nodegroup.NodeGroupSpec;
import io.plimsoll.registry.nodegroup.RegisteredGroup;
import io.plimsoll.registry.policy.PolicySpec;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "NodeGroup",
        description = "A registered node group: what was written, without defaults, and its status.")
record NodeGroupView(
        @Schema(requiredMode = Schema.RequiredMode.NOT_REQUIRED, description = WriteRequest.NAME_RULE)
        String name,

        @Schema(accessMode = Schema.AccessMode.READ_ONLY, description = "The name of its cluster.")
        String cluster,

        @JsonUnwrapped NodeGroupSpec spec,

        @Schema(accessMode = Schema.AccessMode.READ_ONLY, description = "Never reused, unlike the name.")
        UUID id,

        @Schema(accessMode = Schema.AccessMode.READ_ONLY, description = "Rises when the spec changes.")
        long generation,

        @Schema(
                accessMode = Schema.AccessMode.READ_ONLY,
                description =
                        "Whether a discovery rule registered it, and will change or remove it. A write that changes it takes it over.")
        boolean adopted,

        Status status) {

    static NodeGroupView of(
            RegisteredGroup group,
            @Nullable ReportSummary summary,
            Instant now,
            @Nullable List<String> warnings,
            @Nullable DryRun dryRun) {
        GroupSettings settings = group.settings();
        // Matches by id, because the report may still be about a removed group of the same name.
        GroupStatus seen = Stream.ofNullable(summary)
                .flatMap(report -> report.nodeGroups().stream())
                .filter(reported -> reported.id().equals(group.id()))
                .findFirst()
                .orElseGet(() -> notPlanned(settings, now));
        Status status = new Status(
                seen.observedGeneration(),
                seen.conditions(),
                seen.effectiveMode(),
                PolicySpec.of(seen.cloudOptions().except(settings.ownOptions()).applyTo(settings.policy())),
                seen.effectiveBounds(),
                seen.sizes(),
                seen.schedule(),
                seen.headroom(),
                seen.drift(),
                seen.rollout(),
                seen.slices(),
                seen.reasons(),
                warnings,
                dryRun);
        return new NodeGroupView(
                group.name(),
                group.cluster().name(),
                group.spec(),
                group.id(),
                group.generation(),
                group.adopted(),
                status);
    }

    @Schema(
            name = "NodeGroupStatus",
            accessMode = Schema.AccessMode.READ_ONLY,
            description =
                    "A group as the last pass saw it. Bounds and sizes are absent until its cloud has shown them.")
    record Status(
            @Schema(description = "The generation that the last pass used; 0 before the first.")
            long observedGeneration,

            @Schema(description = "A pipeline can wait for `WithinBounds`, once `observedGeneration` has caught up.")
            List<Condition> conditions,

            Mode effectiveMode,
            PolicySpec effectivePolicy,
            @Nullable Bounds effectiveBounds,
            @Nullable Sizes sizes,
            @Nullable ScheduleStatus schedule,
            @Nullable HeadroomStatus headroom,
            @Nullable DriftCounts drift,
            @Nullable RolloutStatus rollout,
            List<SliceStatus> slices,

            @Schema(description = "What keeps the group out of its bounds, or stops or troubles its scaling.")
            List<Reason> reasons,

            @Schema(description = WriteWarnings.DESCRIPTION) @Nullable
            List<String> warnings,

            @Nullable DryRun dryRun) {}

    private static GroupStatus notPlanned(GroupSettings group, Instant now) {
        Condition unknown =
                new Condition("WithinBounds", Condition.UNKNOWN, null, "No pass has seen this group yet.", now);
        return new GroupStatus(
                group.id(),
                group.name(),
                0,
                group.mode(),
                ScaleDownOptions.NONE,
                null,
                null,
                null,
                null,
                List.of(),
                List.of(unknown),
                List.of(),
                null,
                null);
    }
}
