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
        @AddedLater @Nullable RotationPolicy rotation,
        @AddedLater @Nullable RepairPolicy repair,
        @AddedLater @Nullable InterruptionPolicy interruptions) {
    public static final Policy DEFAULT = new Policy(
            Duration.ofSeconds(10),
            List.of(),
            ScaleUpPolicy.DEFAULT,
            ScaleDownPolicy.DEFAULT,
            Limits.NONE,
            RotationPolicy.OFF,
            RepairPolicy.DEFAULT,
            InterruptionPolicy.DEFAULT);

    public Policy {
        rotation = Objects.requireNonNullElse(rotation, RotationPolicy.OFF);
        repair = Objects.requireNonNullElse(repair, RepairPolicy.DEFAULT);
        interruptions = Objects.requireNonNullElse(interruptions, InterruptionPolicy.DEFAULT);
    }

    public Policy with(ScaleUpPolicy other) {
        return new Policy(
                scanInterval, equivalentSchedulers, other, scaleDown, limits, rotation, repair, interruptions);
    }

    public Policy with(ScaleDownPolicy other) {
        return new Policy(scanInterval, equivalentSchedulers, scaleUp, other, limits, rotation, repair, interruptions);
    }

    public Policy with(RepairPolicy other) {
        return new Policy(
                scanInterval, equivalentSchedulers, scaleUp, scaleDown, limits, rotation, other, interruptions);
    }

    @Override
    public RotationPolicy rotation() {
        return Objects.requireNonNull(rotation);
    }

    @Override
    public RepairPolicy repair() {
        return Objects.requireNonNull(repair);
    }

    @Override
    public InterruptionPolicy interruptions() {
        return Objects.requireNonNull(interruptions);
    }
}
