package io.plimsoll.api.simulations;

import io.plimsoll.registry.spec.GroupPolicySpec;
import io.plimsoll.registry.spec.NodeGroupSpec;
import io.plimsoll.registry.spec.ProviderSpec;
import io.plimsoll.registry.spec.TemplateSpec;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "The fields of a node group that planning reads. A new group needs `maxSize`, and a `template` with `cpu` and `memory`.")
record GroupChange(
        @Nullable Integer minSize,
        @Nullable Integer maxSize,
        @Nullable Integer priority,
        @Nullable BigDecimal hourlyPrice,
        @Nullable TemplateSpec template,
        @Nullable GroupPolicySpec policy) {
    static GroupChange of(NodeGroupSpec spec) {
        return new GroupChange(
                spec.minSize(), spec.maxSize(), spec.priority(), spec.hourlyPrice(), spec.template(), spec.policy());
    }

    NodeGroupSpec spec(@Nullable ProviderSpec provider) {
        return new NodeGroupSpec(provider, null, minSize, maxSize, priority, hourlyPrice, template, policy);
    }
}
