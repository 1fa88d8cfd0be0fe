package io.plimsoll.registry.policy;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.calendar.EvictionWindows;
import io.plimsoll.model.policy.CountOrPercent;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.SavingsPolicy;
import io.plimsoll.model.policy.ScaleDownPolicy;
import io.plimsoll.registry.validation.AcceptsNumber;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Schema(name = "ScaleDownSpec", description = "When nodes go, and how they are drained.")
public record ScaleDownSpec(
        @Schema(description = "Whether unneeded nodes are removed. Default `true`.") @Nullable
        Boolean enabled,

        @Schema(description = "A node may go when its utilization is at or under this, from 0 to 1. Default `0.8`.")
        @Nullable
        BigDecimal utilizationThreshold,

        @Schema(description = "How long a ready node must have been unneeded. Default `10m`.") @AcceptsNumber @Nullable
        String unneededFor,

        @Schema(description = "The same for a node that is not ready. Default `20m`.") @AcceptsNumber @Nullable
        String unreadyFor,

        @Schema(description = "How long after a group grew its nodes stay. Default `10m`.") @AcceptsNumber @Nullable
        String delayAfterScaleUp,

        @Schema(description = "A count, or a share of the nodes that is rounded up. Default `10%`.")
        @AcceptsNumber
        @Nullable
        String maxParallelDrains,

        @Schema(description = "After this a drain is rolled back. Default `15m`.") @AcceptsNumber @Nullable
        String drainTimeout,

        @Schema(
                description =
                        "The age from which a kube-system pod without a PodDisruptionBudget may move. Default `1h`.")
        @AcceptsNumber
        @Nullable
        String systemPodsMovableAfter,

        @Schema(description = "Whether pods that keep data on their node may move. Default `false`.") @Nullable
        Boolean evictLocalStorage,

        @Schema(
                description =
                        "Whether a group above `maxSize` shrinks even if its pods have nowhere to go. Default `false`.")
        @Nullable
        Boolean strandPods,

        @Schema(
                description =
                        "Pods are evicted only while one of these is open. With none, which is the default, at any time.")
        @Nullable
        List<WindowSpec> evictionWindows,

        @Schema(
                description =
                        "Whether nodes are replaced by cheaper ones. Both groups need a price that is no estimate. Default `false`.")
        @Nullable
        Boolean replace,

        @Schema(description = "The share of the old nodes' price that a replacement must save. Default `10%`.")
        @AcceptsNumber
        @Nullable
        String minSavings,

        @Schema(
                description =
                        "How many pods of a workload are moved to save money in an hour, for each of its replicas. Default `2`.")
        @Nullable
        Integer maxMovesPerHour,

        @Schema(
                description =
                        "How long a spare node stays closed for the jobs on it to end. After that, a Job's pod is evicted if the Job can retry it. `0s` waits for none. Default `1h`.")
        @AcceptsNumber
        @Nullable
        String waitForJobs,

        @Schema(
                description =
                        "Whether saving money may take a workload out of a zone that it is spread over. Default `false`.")
        @AddedLater
        @Nullable
        Boolean mayEmptyZones,

        @Schema(
                description =
                        "Names of `emptyDir` volumes whose data may be lost. Those of well-known sidecars, and those at scratch paths such as `/tmp`, need not be listed.")
        @AddedLater
        @Nullable
        List<String> disposableVolumes,

        @Schema(
                description =
                        "Kinds of custom controller that recreate their pods, as `Kind.group`, `Kind` or `*`. A list replaces the default, which has Strimzi's, CloudNativePG's and OpenKruise's; the entry `defaults` keeps those.")
        @AddedLater
        @Nullable
        List<String> recreatingOwners,

        @Schema(
                description =
                        "Label selectors for bare pods that are jobs: they are waited for, and not evicted. A list replaces the default, which has well-known CI and workflow runners; the entry `defaults` keeps those.")
        @AddedLater
        @Nullable
        List<String> jobPods,

        @Schema(
                description =
                        "Whether a Deployment's new pod is started before the old one is evicted, where that avoids an outage or opens a PodDisruptionBudget. It needs the role `plimsoll-start-first`. Default `true`.")
        @AddedLater
        @Nullable
        Boolean startFirst) {
    private static final int MAX_MOVES = 1000;
    private static final Pattern SHARE = Pattern.compile("([1-9]?\\d) ?%");
    private static final Pattern COUNT_OR_SHARE = Pattern.compile("([1-9]\\d{0,5})|(100|[1-9]\\d?) ?%");

    static ScaleDownSpec of(ScaleDownPolicy policy) {
        DrainPolicy drain = policy.drain();
        SavingsPolicy savings = policy.savings();
        return new ScaleDownSpec(
                policy.enabled(),
                BigDecimal.valueOf(policy.utilizationThreshold()),
                Durations.format(policy.unneededFor()),
                Durations.format(policy.unreadyFor()),
                Durations.format(policy.delayAfterScaleUp()),
                drain.maxParallel().toString(),
                Durations.format(drain.timeout()),
                Durations.format(drain.systemPodsMovableAfter()),
                drain.evictLocalStorage(),
                drain.strandPods(),
                policy.evictionWindows().windows().stream().map(WindowSpec::of).toList(),
                savings.replace(),
                savings.minSavingsPercent() + "%",
                savings.maxMovesPerHour(),
                Durations.format(savings.waitForJobs()),
                savings.mayEmptyZones(),
                drain.pods().disposableVolumes(),
                drain.pods().recreatingOwners(),
                PodPolicyFields.selectors(drain.pods()),
                drain.startFirst());
    }

    ScaleDownPolicy over(ScaleDownPolicy base, FieldChecks checks) {
        checks.between("utilizationThreshold", utilizationThreshold, 0, 1);
        return new ScaleDownPolicy(
                requireNonNullElse(enabled, base.enabled()),
                utilizationThreshold == null ? base.utilizationThreshold() : utilizationThreshold.doubleValue(),
                checks.duration("unneededFor", unneededFor, base.unneededFor()),
                checks.duration("unreadyFor", unreadyFor, base.unreadyFor()),
                checks.duration("delayAfterScaleUp", delayAfterScaleUp, base.delayAfterScaleUp()),
                drain(base.drain(), checks),
                evictionWindows(base.evictionWindows(), checks),
                savings(base.savings(), checks));
    }

    private SavingsPolicy savings(SavingsPolicy base, FieldChecks checks) {
        checks.between("maxMovesPerHour", maxMovesPerHour, 1, MAX_MOVES);
        return new SavingsPolicy(
                requireNonNullElse(replace, base.replace()),
                minSavingsPercent(base.minSavingsPercent(), checks),
                requireNonNullElse(maxMovesPerHour, base.maxMovesPerHour()),
                checks.duration("waitForJobs", waitForJobs, base.waitForJobs()),
                requireNonNullElse(mayEmptyZones, base.mayEmptyZones()));
    }

    private int minSavingsPercent(int fallback, FieldChecks checks) {
        if (minSavings == null) {
            return fallback;
        }
        Matcher share = SHARE.matcher(minSavings.strip());
        if (!share.matches()) {
            checks.refuse("minSavings", "Must be a whole percentage from 0% to 99%, such as 10%.");
            return fallback;
        }
        return Integer.parseInt(share.group(1));
    }

    private EvictionWindows evictionWindows(EvictionWindows fallback, FieldChecks checks) {
        if (evictionWindows == null) {
            return fallback;
        }
        checks.atMost("evictionWindows", evictionWindows, WindowSpec.MAX_PER_LIST);
        return new EvictionWindows(IntStream.range(0, evictionWindows.size())
                .mapToObj(i -> evictionWindows.get(i).resolve(checks.in("evictionWindows[" + i + "]")))
                .toList());
    }

    private DrainPolicy drain(DrainPolicy base, FieldChecks checks) {
        return new DrainPolicy(
                maxParallel(base.maxParallel(), checks),
                checks.positiveDuration("drainTimeout", drainTimeout, base.timeout()),
                checks.duration("systemPodsMovableAfter", systemPodsMovableAfter, base.systemPodsMovableAfter()),
                requireNonNullElse(evictLocalStorage, base.evictLocalStorage()),
                requireNonNullElse(strandPods, base.strandPods()),
                PodPolicyFields.read(this, base.pods(), checks),
                requireNonNullElse(startFirst, base.startFirst()));
    }

    private CountOrPercent maxParallel(CountOrPercent fallback, FieldChecks checks) {
        if (maxParallelDrains == null) {
            return fallback;
        }
        Matcher parts = COUNT_OR_SHARE.matcher(maxParallelDrains.strip());
        if (!parts.matches()) {
            checks.refuse("maxParallelDrains", "Must be a count of 1 or more, or a whole percentage from 1% to 100%.");
            return fallback;
        }
        boolean percent = parts.group(2) != null;
        return new CountOrPercent(Integer.parseInt(parts.group(percent ? 2 : 1)), percent);
    }
}
