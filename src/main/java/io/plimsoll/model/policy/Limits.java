package io.plimsoll.model.policy;

import io.plimsoll.model.cluster.Resources;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Caps on a whole cluster. A resource that {@code maxResources} does not name has no cap. */
public record Limits(
        @Nullable Integer maxNodes,
        Resources maxResources,
        @Nullable BigDecimal maxHourlyCost) {
    public static final Limits NONE = new Limits(null, Resources.NONE, null);
}
