package io.plimsoll.model.policy;

import io.plimsoll.model.AddedLater;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's policy, or a group's once its overrides are applied.
 *
 * @param equivalentSchedulers names of schedulers, beside the default one, that filter nodes as it does
 */
public record Policy(
        Duration scanInterval,
        List<String> equivalentSchedulers,
        ScaleUpPolicy scaleUp,
        ScaleDownPolicy scaleDown,
        Limits limits,
        @AddedLater @Nullable RotationPolicy rotation) {
    public static final Policy DEFAULT = new Policy(
            Duration.ofSeconds(10),
            List.of(),
            ScaleUpPolicy.DEFAULT,
            ScaleDownPolicy.DEFAULT,
            Limits.NONE,
            RotationPolicy.OFF);

    public Policy {
        rotation = Objects.requireNonNullElse(rotation, RotationPolicy.OFF);
    }

    public Policy with(ScaleDownPolicy other) {
        return new Policy(scanInterval, equivalentSchedulers, scaleUp, other, limits, rotation);
    }

    @Override
    public RotationPolicy rotation() {
        return Objects.requireNonNull(rotation);
    }
}
