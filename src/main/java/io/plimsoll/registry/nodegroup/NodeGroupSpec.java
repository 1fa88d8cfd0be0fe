package io.plimsoll.registry.nodegroup;

import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.Headroom;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.registry.policy.GroupPolicySpec;
import io.plimsoll.registry.validation.ChosenField;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A node group as its user wrote it. What was left out is null. */
public record NodeGroupSpec(
        @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
        ProviderSpec provider,

        @Schema(description = "Overrides the cluster's mode, for a canary.") @Nullable
        Mode mode,

        @Schema(description = "The fewest nodes. By default the cloud's, or else 0.") @Nullable
        Integer minSize,

        @Schema(description = "The most nodes. Required unless the cloud has bounds of its own.") @Nullable
        Integer maxSize,

        @Schema(description = "Groups with a higher priority grow first. Default 0.") @Nullable
        Integer priority,

        @Schema(
                description =
                        "What one node costs. Without it, its cloud account's price applies, or else an estimate ranks the group.")
        @Nullable
        BigDecimal hourlyPrice,

        @Nullable NodeTemplateSpec template,
        @Nullable GroupPolicySpec policy,
        @Nullable HeadroomSpec headroom,

        @Schema(description = "Bounds by calendar. Of those whose window is open, the first applies.") @Nullable
        List<ScheduleSpec> schedules,

        @Schema(
                description =
                        "How many of its nodes are paid for already, by a reservation or a commitment. They are used first and given up last. Default 0.")
        @Nullable
        Integer prepaidNodes) {

    /**
     * This is twice what Kubernetes supports. The planner models each node that it buys, so a typo could fill the
     * heap.
     */
    public static final int MIN_SIZE_LIMIT = 10_000;

    /** Returns the provider's settings, or empty unless exactly one provider is chosen. */
    public Optional<ProviderSettings> providerSettings() {
        return Optional.ofNullable(provider).flatMap(ProviderSpec::chosen).map(ChosenField::value);
    }

    public Optional<String> account() {
        return Optional.ofNullable(provider)
                .flatMap(ProviderSpec::inAccount)
                .map(group -> group.value().account());
    }

    /** Validates the spec, and fills in the defaults and the cluster's mode and policy. */
    public GroupSettings resolve(
            UUID id,
            String name,
            long generation,
            @Nullable Instant backoffClearedAt,
            ClusterSettings cluster,
            FieldChecks checks) {
        if (providerSettings().isEmpty()) {
            checks.refuse(
                    "provider", "Must have exactly one of these fields, as an object: " + ProviderSpec.choices() + ".");
        }
        if (maxSize == null
                && providerSettings()
                        .filter(settings -> !settings.suppliesBounds())
                        .isPresent()) {
            checks.refuse("maxSize", "Required, because this provider has no bounds of its own.");
        }
        return resolveOwnFields(id, name, generation, backoffClearedAt, cluster, checks);
    }

    /** Does the same as {@link #resolve}, without validating the provider. */
    public GroupSettings resolveOwnFields(
            UUID id,
            String name,
            long generation,
            @Nullable Instant backoffClearedAt,
            ClusterSettings cluster,
            FieldChecks checks) {
        checkBounds(minSize, maxSize, checks);
        checks.money("hourlyPrice", hourlyPrice);
        checks.nodeCount("prepaidNodes", prepaidNodes);
        NodeTemplate node = template == null ? NodeTemplate.UNKNOWN : template.resolve(checks.in("template"));
        Policy resolved = policy == null ? cluster.policy() : policy.over(cluster.policy(), checks.in("policy"));
        return new GroupSettings(
                id,
                name,
                generation,
                mode == null ? cluster.mode() : mode,
                minSize,
                maxSize,
                priority == null ? 0 : priority,
                hourlyPrice,
                node,
                resolved,
                policy == null ? ScaleDownOptions.NONE : policy.ownOptions(resolved.scaleDown()),
                backoffClearedAt,
                headroom == null ? Headroom.NONE : headroom.resolve(checks.in("headroom")),
                ScheduleSpec.resolve(this, checks),
                prepaidNodes == null ? 0 : prepaidNodes);
    }

    static void checkBounds(@Nullable Integer minSize, @Nullable Integer maxSize, FieldChecks checks) {
        checks.between("minSize", minSize, 0, MIN_SIZE_LIMIT);
        checks.nodeCount("maxSize", maxSize);
        if (minSize != null && maxSize != null && minSize > maxSize && checks.passed("minSize", "maxSize")) {
            checks.refuse("minSize", "Must not be above maxSize: " + minSize + " is more than " + maxSize + ".");
        }
    }
}
