package io.plimsoll.api.simulations;

import io.plimsoll.registry.spec.PolicySpec;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(description = "What to suppose of a registered cluster. With no field, it is simulated as it is.")
record Scenario(
        @Schema(description = "Merged into the cluster's policy.") @Nullable
        PolicySpec policy,

        @Schema(description = "By name. Each is merged into the registered group of that name, or else is a new group.")
        @Nullable
        Map<String, GroupChange> nodeGroups,

        @Schema(description = "Groups that are no longer registered. Their nodes stay, unmanaged.") @Nullable
        List<String> removedNodeGroups,

        @Schema(description = "They run beside all that is there.") @Nullable
        List<AddedWorkload> workloads,

        @Nullable LostNodes lostNodes) {}
