package io.plimsoll.registry.policy;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.policy.ScaleDownPolicy;
import io.plimsoll.registry.validation.AcceptsNumber;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@Schema(
        name = "NodeGroupPolicySpec",
        description = "The fields of the cluster's policy that a group may override. Each defaults to the cluster's.")
public record GroupPolicySpec(
        @Nullable ScaleUp scaleUp,
        @Nullable ScaleDown scaleDown,
        @Nullable RotationSpec rotation) {

    @Schema(name = "NodeGroupScaleUpSpec", description = "How the group grows. See `ScaleUpSpec`.")
    public record ScaleUp(
            @AcceptsNumber @Nullable String provisionTimeout,
            @Nullable List<String> startupTaints) {}

    @Schema(name = "NodeGroupScaleDownSpec", description = "When the group's nodes go. See `ScaleDownSpec`.")
    public record ScaleDown(
            @Nullable Boolean enabled,
            @Nullable BigDecimal utilizationThreshold,
            @AcceptsNumber @Nullable String unneededFor,
            @AcceptsNumber @Nullable String unreadyFor,
            @AcceptsNumber @Nullable String delayAfterScaleUp,
            @AcceptsNumber @Nullable String drainTimeout,
            @Nullable Boolean strandPods,
            @Nullable Boolean replace,
            @AddedLater @Nullable Boolean startFirst) {}

    /** Returns the overrides that turn the cluster's policy into the group's. */
    public static GroupPolicySpec difference(Policy group, Policy cluster) {
        ObjectNode own = JsonMapper.shared().valueToTree(PolicySpec.of(group));
        JsonNode inherited = JsonMapper.shared().valueToTree(PolicySpec.of(cluster));
        for (String part : List.of("scaleUp", "scaleDown", "rotation")) {
            own.withObject(part)
                    .properties()
                    .removeIf(field ->
                            field.getValue().equals(inherited.path(part).path(field.getKey())));
        }
        return JsonMapper.shared().treeToValue(own, GroupPolicySpec.class);
    }

    /** Applies the overrides. Their fields are a subset of {@link PolicySpec}'s, under the same names. */
    public Policy over(Policy base, FieldChecks checks) {
        return JsonMapper.shared().convertValue(this, PolicySpec.class).over(base, checks);
    }

    public ScaleDownOptions ownOptions(ScaleDownPolicy resolved) {
        return scaleDown == null
                ? ScaleDownOptions.NONE
                : new ScaleDownOptions(
                        scaleDown.utilizationThreshold() == null ? null : resolved.utilizationThreshold(),
                        scaleDown.unneededFor() == null ? null : resolved.unneededFor(),
                        scaleDown.unreadyFor() == null ? null : resolved.unreadyFor());
    }
}
