package io.plimsoll.registry.policy;

import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.registry.validation.AcceptsNumber;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.NameRule;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(name = "PolicySpec", description = "How a cluster is scaled. Durations are written as `90s` or `1h30m`.")
public record PolicySpec(
        @Schema(description = "The longest time between two passes, from `100ms` to `1m`. Default `10s`.")
        @AcceptsNumber
        @Nullable
        String scanInterval,

        @Schema(description = "Names of schedulers, beside the default one, that filter nodes as it does.") @Nullable
        List<String> equivalentSchedulers,

        @Nullable ScaleUpSpec scaleUp,
        @Nullable ScaleDownSpec scaleDown,
        @Nullable LimitsSpec limits,
        @Nullable RotationSpec rotation,
        @Nullable RepairSpec repair,
        @Nullable InterruptionsSpec interruptions) {

    /** Returns the written form of a policy, with every field filled in. */
    public static PolicySpec of(Policy policy) {
        return new PolicySpec(
                Durations.format(policy.scanInterval()),
                policy.equivalentSchedulers(),
                ScaleUpSpec.of(policy.scaleUp()),
                ScaleDownSpec.of(policy.scaleDown()),
                LimitsSpec.of(policy.limits()),
                RotationSpec.of(policy.rotation()),
                RepairSpec.of(policy.repair()),
                InterruptionsSpec.of(policy.interruptions()));
    }

    public Policy over(Policy base, FieldChecks checks) {
        return new Policy(
                checks.duration(
                        "scanInterval",
                        scanInterval,
                        base.scanInterval(),
                        Duration.ofMillis(100),
                        Duration.ofMinutes(1)),
                checks.names(
                        "equivalentSchedulers",
                        equivalentSchedulers,
                        NameRule.DNS_SUBDOMAIN,
                        base.equivalentSchedulers()),
                scaleUp == null ? base.scaleUp() : scaleUp.over(base.scaleUp(), checks.in("scaleUp")),
                scaleDown == null ? base.scaleDown() : scaleDown.over(base.scaleDown(), checks.in("scaleDown")),
                limits == null ? base.limits() : limits.resolve(checks.in("limits")),
                rotation == null ? base.rotation() : rotation.over(base.rotation(), checks.in("rotation")),
                repair == null ? base.repair() : repair.over(base.repair(), checks.in("repair")),
                interruptions == null
                        ? base.interruptions()
                        : interruptions.over(base.interruptions(), checks.in("interruptions")));
    }
}
