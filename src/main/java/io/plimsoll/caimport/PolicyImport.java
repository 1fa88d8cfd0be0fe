package io.plimsoll.caimport;

import io.plimsoll.caimport.AutoscalerImport.Outcome;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.PodPolicy;
import io.plimsoll.model.policy.SavingsPolicy;
import io.plimsoll.registry.policy.PolicySpec;
import io.plimsoll.registry.validation.NameRule;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Builds the cluster's policy from the flags. A setting without a flag gets Cluster Autoscaler's default, since some
 * of Plimsoll's own defaults are more aggressive.
 */
final class PolicyImport {
    private static final BigDecimal DEFAULT_THRESHOLD = new BigDecimal("0.5");
    private static final Duration MIN_SCAN_INTERVAL = Duration.ofMillis(100);
    private static final Duration MAX_SCAN_INTERVAL = Duration.ofMinutes(1);
    private static final int FIRST_MINOR_TO_MOVE_SYSTEM_PODS = 33;

    private static final FlagType<String> TAINT = FlagType.TEXT.where("the key of a taint", NameRule.KEY::allows);
    private static final FlagType<List<Integer>> RANGE = FlagType.matching(
            "<min>:<max>, in whole numbers",
            "\\d{1,9}:\\d{1,9}",
            text -> Stream.of(text.split(":", 2)).map(Integer::valueOf).toList());

    private final CommandLine commandLine;
    private final @Nullable Integer minorVersion;
    private final ObjectNode policy = JsonMapper.shared().createObjectNode();

    PolicyImport(CommandLine commandLine, @Nullable Integer minorVersion) {
        this.commandLine = commandLine;
        this.minorVersion = minorVersion;
    }

    PolicySpec policy() {
        scanInterval();
        scaleUp(policy.putObject("scaleUp"));
        scaleDown(policy.putObject("scaleDown"));
        limits();
        return JsonMapper.shared().treeToValue(policy, PolicySpec.class);
    }

    private void scanInterval() {
        Duration wanted = commandLine.read("scan-interval", FlagType.DURATION).orElse(Duration.ofSeconds(10));
        Duration interval = longer(MIN_SCAN_INTERVAL, Collections.min(List.of(wanted, MAX_SCAN_INTERVAL)));
        if (!interval.equals(wanted)) {
            commandLine.setOutcome("scan-interval", Outcome.PARTLY_CARRIED, "`scanInterval` is between 100ms and 1m.");
        }
        policy.put("scanInterval", Durations.format(interval));
    }

    private void scaleUp(ObjectNode scaleUp) {
        Duration provision = longer(
                positive("max-node-provision-time", Duration.ofMinutes(15)),
                positive("max-node-startup-time", Duration.ZERO));
        Duration initialBackoff = positive("initial-node-group-backoff-duration", Duration.ofMinutes(5));
        Duration maxBackoff = positive("max-node-group-backoff-duration", Duration.ofMinutes(30));
        scaleUp.put("provisionTimeout", Durations.format(provision))
                .put("initialBackoff", Durations.format(initialBackoff))
                .put("maxBackoff", Durations.format(longer(initialBackoff, maxBackoff)));
        Stream.of("startup-taint", "ignore-taint")
                .flatMap(name -> commandLine.all(name).stream())
                .flatMap(given -> given.read(TAINT).stream())
                .distinct()
                .forEach(key -> scaleUp.withArrayProperty("startupTaints").add(key));
    }

    private void scaleDown(ObjectNode scaleDown) {
        Duration unready = duration("scale-down-unready-time", Duration.ofMinutes(20));
        Duration drain = positive("max-pod-eviction-time", Duration.ofMinutes(2))
                .plusSeconds(commandLine
                        .read("max-graceful-termination-sec", FlagType.COUNT)
                        .orElse(600));
        scaleDown
                .put("enabled", isOn("scale-down-enabled"))
                .put("utilizationThreshold", threshold())
                .put("unneededFor", Durations.format(duration("scale-down-unneeded-time", Duration.ofMinutes(10))))
                .put("unreadyFor", Durations.format(isOn("scale-down-unready-enabled") ? unready : FlagType.NEVER))
                .put(
                        "delayAfterScaleUp",
                        Durations.format(duration("scale-down-delay-after-add", Duration.ofMinutes(10))))
                .put("maxParallelDrains", Integer.toString(parallelDrains()))
                .put("drainTimeout", Durations.format(Collections.min(List.of(drain, FlagType.NEVER))))
                .put("systemPodsMovableAfter", Durations.format(systemPodsMovableAfter()))
                .put("evictLocalStorage", !isOn("skip-nodes-with-local-storage"));
        recreatingOwners(scaleDown.putArray("recreatingOwners"));
        warnOfKeptDefaults();
    }

    private void recreatingOwners(ArrayNode owners) {
        if (isOn("skip-nodes-with-custom-controller-pods")) {
            commandLine.warn(
                    "scaleDown.recreatingOwners is empty, so the pods of custom controllers keep their nodes, as before."
                            + " Remove the field to let those of Strimzi, CloudNativePG and OpenKruise move.");
        } else {
            owners.add(PodPolicy.ANY_OWNER);
        }
        if (isOn("skip-nodes-with-local-storage")) {
            commandLine.warn(
                    "Cluster Autoscaler kept a node for any emptyDir on disk. Plimsoll does not for those of well-known sidecars, or at"
                            + " scratch paths such as /tmp. Annotate a pod that needs such data cluster-autoscaler.kubernetes.io/safe-to-evict=false.");
        }
    }

    /** Warns of the settings that keep Plimsoll's defaults, because Cluster Autoscaler's lose work or uptime. */
    private void warnOfKeptDefaults() {
        commandLine.warn(
                ("Cluster Autoscaler evicted the pods of running Jobs. Plimsoll keeps its safer default: a spare node waits for them, for"
                                + " up to scaleDown.waitForJobs (%s), and no Job is evicted that would fail of it. So nodes may go later than before.")
                        .formatted(Durations.format(SavingsPolicy.DEFAULT.waitForJobs())));
        commandLine.warn(
                "Cluster Autoscaler could empty a zone. Plimsoll keeps a workload in each zone that it is spread over, so more nodes"
                        + " may stay. scaleDown.mayEmptyZones allows it.");
        if (commandLine.last("daemonset-eviction-for-occupied-nodes").isEmpty()) {
            commandLine.warn(
                    "Cluster Autoscaler evicted the DaemonSet pods of a node that it drained. With Plimsoll they end with the machine."
                            + " Annotate those that must shut down first cluster-autoscaler.kubernetes.io/enable-ds-eviction=true.");
        }
    }

    private BigDecimal threshold() {
        String gpuFlag = "scale-down-gpu-utilization-threshold";
        BigDecimal threshold = commandLine
                .read("scale-down-utilization-threshold", FlagType.SHARE)
                .orElse(DEFAULT_THRESHOLD);
        Optional<BigDecimal> forGpus = commandLine.read(gpuFlag, FlagType.SHARE);
        if (forGpus.isPresent() && forGpus.get().compareTo(threshold) != 0) {
            commandLine.setOutcome(
                    gpuFlag,
                    Outcome.NOT_CARRIED,
                    Objects.requireNonNull(KnownFlag.ALL.get(gpuFlag)).why());
        }
        if (forGpus.orElse(DEFAULT_THRESHOLD).compareTo(threshold) < 0) {
            commandLine.warn("GPU nodes would go sooner than before. Set scaleDown.utilizationThreshold to "
                    + forGpus.orElse(DEFAULT_THRESHOLD).toPlainString() + " in the policy of any group that has GPUs.");
        }
        return threshold;
    }

    private int parallelDrains() {
        int drains = commandLine
                .read("max-drain-parallelism", FlagType.POSITIVE_COUNT)
                .orElse(1);
        Optional<Integer> older = commandLine.read("max-empty-bulk-delete", FlagType.POSITIVE_COUNT);
        int removals = commandLine
                .read("max-scale-down-parallelism", FlagType.POSITIVE_COUNT)
                .or(() -> older)
                .orElse(10);
        if (drains < removals) {
            commandLine.warn(
                    "scaleDown.maxParallelDrains is %d, and counts empty nodes, of which Cluster Autoscaler removed up to %d at once. Raise it if shrinking is too slow."
                            .formatted(drains, removals));
        }
        return Math.min(drains, removals);
    }

    private Duration systemPodsMovableAfter() {
        Optional<Duration> stated = commandLine.read("blocking-system-pod-distruption-timeout", FlagType.DURATION);
        if (!isOn("skip-nodes-with-system-pods")) {
            return Duration.ZERO;
        }
        if (stated.isPresent() || (minorVersion != null && minorVersion >= FIRST_MINOR_TO_MOVE_SYSTEM_PODS)) {
            return stated.orElse(Duration.ofHours(1));
        }
        commandLine.warn("scaleDown.systemPodsMovableAfter is 100 years: before 1.33, Cluster Autoscaler never moved a"
                + " kube-system pod that has no PodDisruptionBudget."
                + (minorVersion == null ? " Its version was not sent; for a later one, set 1h." : ""));
        return FlagType.NEVER;
    }

    private void limits() {
        commandLine
                .read("max-nodes-total", FlagType.COUNT)
                .filter(max -> max > 0)
                .ifPresent(max -> policy.withObjectProperty("limits").put("maxNodes", max));
        resource("cores-total", "cpu", "");
        resource("memory-total", "memory", "Gi");
    }

    private void resource(String flag, String resource, String unit) {
        commandLine.read(flag, RANGE).ifPresent(range -> {
            policy.withObjectProperty("limits")
                    .withObjectProperty("maxResources")
                    .put(resource, range.get(1) + unit);
            if (range.get(0) > 0) {
                commandLine.setOutcome(
                        flag,
                        Outcome.PARTLY_CARRIED,
                        "The maximum becomes `limits.maxResources`. There is no minimum for a cluster, so more nodes may go: use each group's `minSize`.");
            }
        });
    }

    /** Reads a boolean flag. All those that are carried over are on by default. */
    private boolean isOn(String flag) {
        return commandLine.read(flag, FlagType.SWITCH).orElse(true);
    }

    private Duration duration(String flag, Duration fallback) {
        return commandLine.read(flag, FlagType.DURATION).orElse(fallback);
    }

    private Duration positive(String flag, Duration fallback) {
        return commandLine.read(flag, FlagType.POSITIVE_DURATION).orElse(fallback);
    }

    private static Duration longer(Duration one, Duration other) {
        return Collections.max(List.of(one, other));
    }
}
