package io.plimsoll.registry.policy;

import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.policy.InterruptionPolicy;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.NameRule;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Schema(name = "InterruptionsSpec", description = "What is done about nodes that their cloud is about to take away.")
public record InterruptionsSpec(
        @Schema(description = "Whether such nodes are replaced and drained. Default `true`.") @Nullable
        Boolean enabled,

        @Schema(description = "Keys of taints that announce an interruption, beside the known ones. At most 50.")
        @Nullable
        List<String> taints,

        @Schema(
                description =
                        "Types of node conditions that announce one while they are `True`, beside the known ones. At most 50.")
        @Nullable
        List<String> conditions) {

    static InterruptionsSpec of(InterruptionPolicy policy) {
        return new InterruptionsSpec(policy.enabled(), policy.taints(), policy.conditions());
    }

    InterruptionPolicy over(InterruptionPolicy base, FieldChecks checks) {
        InterruptionPolicy policy = new InterruptionPolicy(
                Objects.requireNonNullElse(enabled, base.enabled()),
                checks.names("taints", taints, NameRule.KEY, base.taints()),
                checks.names("conditions", conditions, NameRule.KEY, base.conditions()));
        checks.atMost("taints", policy.taints(), RepairSpec.MAX_ENTRIES);
        checks.atMost("conditions", policy.conditions(), RepairSpec.MAX_ENTRIES);
        // A drain sets these, so it would be its own notice.
        for (String key : List.of(Taint.DRAINING, Taint.TO_BE_DELETED, Taint.DELETION_CANDIDATE, Taint.CORDON.key())) {
            if (policy.taints().contains(key)) {
                checks.refuse(
                        "taints[" + policy.taints().indexOf(key) + "]",
                        "Scale-down sets " + key + ", so it cannot announce an interruption.");
            }
        }
        for (String key : List.of("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable")) {
            if (policy.taints().contains(key)) {
                checks.refuse(
                        "taints[" + policy.taints().indexOf(key) + "]",
                        "Every node gets " + key
                                + " when the control plane fails. Use scaleDown.unreadyFor to replace unready nodes sooner.");
            }
        }
        if (policy.conditions().contains(NodeCondition.READY)) {
            checks.refuse(
                    "conditions[" + policy.conditions().indexOf(NodeCondition.READY) + "]",
                    "Every healthy node has Ready=True, so it cannot announce an interruption.");
        }
        return policy;
    }
}
