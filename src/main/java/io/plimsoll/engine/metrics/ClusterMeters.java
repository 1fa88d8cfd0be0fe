package io.plimsoll.engine.metrics;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.plimsoll.journal.report.ClusterOverview;
import io.plimsoll.journal.report.HourlyCost;
import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.model.cost.CostTotals;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.DriftCounts;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.RolloutStatus;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.RolloutCounts;
import io.plimsoll.model.rollout.RolloutState;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records the metrics of one cluster. A series is removed from the registry when its cluster or group goes. Every
 * label is a registered name or comes from a closed set, so the number of series does not grow with nodes or pods.
 */
public final class ClusterMeters implements AutoCloseable {
    private static final String NODE_GROUP = "node_group";
    private static final Duration[] REACTION_BUCKETS = buckets(250, 500, 1_000, 2_500, 10_000);
    private static final Duration[] PROVISIONING_BUCKETS = buckets(30_000, 60_000, 120_000, 300_000, 900_000);

    private final MeterRegistry registry;
    private final Map<Meter.Id, AtomicReference<Double>> gauges = new HashMap<>();

    /** The gauges for which the report that is being recorded has given no value yet. */
    private final Set<Meter.Id> obsolete = new HashSet<>();

    private final Set<Meter> countersAndTimers = new HashSet<>();
    private @Nullable Counter passes;
    private @Nullable CostTotals hourlyCost;
    private boolean closed;

    public ClusterMeters(MeterRegistry registry) {
        this.registry = registry;
    }

    public Decision timePlanning(Supplier<Decision> planning) {
        return requireNonNull(registry.timer("plimsoll.plan.duration").record(planning));
    }

    public void timePass(Runnable pass) {
        registry.timer("plimsoll.pass.duration").record(pass);
    }

    public void recordReactionTime(String cluster, Duration time) {
        record("plimsoll.reaction", Tags.of("cluster", cluster), REACTION_BUCKETS, time);
    }

    public void countEviction(String cluster, String group, EvictionResult.Outcome outcome) {
        count("plimsoll.evictions", Tags.of("cluster", cluster, NODE_GROUP, group, "outcome", outcome.name()));
    }

    /** Counts a step in moving a pod whose replacement starts first: DETACHED, and then EVICTED or RESTORED. */
    public void countDetachedPod(String cluster, String group, String step) {
        count("plimsoll.start.first.pods", Tags.of("cluster", cluster, NODE_GROUP, group, "step", step));
    }

    /** Counts an interruption. The group is null for a node outside every group. */
    public void countInterruption(String cluster, @Nullable String group) {
        count("plimsoll.interruptions", Tags.of("cluster", cluster, NODE_GROUP, Objects.toString(group, "")));
    }

    public void countEnded(String cluster, Operation operation) {
        Tags group = Tags.of(
                "cluster",
                cluster,
                NODE_GROUP,
                Objects.toString(operation.target().nodeGroup(), ""));
        Tags typed = group.and("type", operation.type().name());
        count("plimsoll.operations", typed.and("outcome", operation.step().name()));
        if (operation.step() != Step.SUCCEEDED) {
            count("plimsoll.operation.failures", typed.and("code", failureCode(operation)));
        } else if (operation.type() != ActionType.GROW && operation.action().hasReason(ReasonCode.UNHEALTHY)) {
            count("plimsoll.repairs", group);
        } else if (operation.type() == ActionType.GROW) {
            record(
                    "plimsoll.provisioning",
                    group,
                    PROVISIONING_BUCKETS,
                    Duration.between(operation.startedAt(), operation.lastStepAt()));
        }
    }

    /** Sets what the next recorded pass shows as the cluster's cost. It is null while the cluster cannot be read. */
    public synchronized void setHourlyCost(@Nullable CostTotals cost) {
        hourlyCost = cost;
    }

    public synchronized void recordPass(String cluster, Report report) {
        if (closed) {
            return;
        }
        Counter current = registry.counter("plimsoll.passes", "cluster", cluster);
        if (!isKnownPassCounter(current)) {
            // An earlier cluster of the same name has removed the shared series, so they are registered again.
            removeAllGauges();
            passes = current;
        }
        current.increment();
        setGauges(Tags.of("cluster", cluster), report);
        Set<String> groups =
                report.summary().nodeGroups().stream().map(GroupStatus::name).collect(Collectors.toSet());
        remove(meter -> Optional.ofNullable(meter.getId().getTag(NODE_GROUP))
                .filter(group -> !group.isEmpty() && !groups.contains(group))
                .isPresent());
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            removeAllGauges();
            remove(meter -> true);
            Optional.ofNullable(passes).ifPresent(registry::remove);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Meters are equal by their ids alone.
    private boolean isKnownPassCounter(Counter counter) {
        return counter == passes;
    }

    private synchronized void count(String name, Tags tags) {
        if (!closed) {
            Counter counter = registry.counter(name, tags);
            counter.increment();
            countersAndTimers.add(counter);
        }
    }

    private synchronized void record(String name, Tags tags, Duration[] buckets, Duration time) {
        if (!closed) {
            Timer timer = Timer.builder(name)
                    .tags(tags)
                    .serviceLevelObjectives(buckets)
                    .register(registry);
            timer.record(time);
            countersAndTimers.add(timer);
        }
    }

    private void remove(Predicate<Meter> gone) {
        countersAndTimers.stream().filter(gone).forEach(registry::remove);
        countersAndTimers.removeIf(gone);
    }

    private static String failureCode(Operation operation) {
        Stream<Reason> refusal =
                Stream.ofNullable(operation.progress().failure()).map(failure -> failure.reason(""));
        return Stream.concat(operation.progress().cancellation().stream(), refusal)
                .map(reason -> reason.code().name())
                .findFirst()
                .orElse("OTHER");
    }

    private static Duration[] buckets(long... millis) {
        return Arrays.stream(millis).mapToObj(Duration::ofMillis).toArray(Duration[]::new);
    }

    /** Sets the gauges to the report's values, and removes those for which it has none. */
    private void setGauges(Tags cluster, Report report) {
        obsolete.addAll(gauges.keySet());
        putCluster(cluster, report);
        for (GroupStatus group : report.summary().nodeGroups()) {
            putGroup(
                    cluster.and(NODE_GROUP, group.name()),
                    group,
                    report.summary().plannedAt());
        }
        obsolete.forEach(registry::removeByPreFilterId);
        gauges.keySet().removeAll(obsolete);
        obsolete.clear();
    }

    private void removeAllGauges() {
        gauges.keySet().forEach(registry::removeByPreFilterId);
        gauges.clear();
    }

    private void putCluster(Tags tags, Report report) {
        ClusterOverview overview = ClusterOverview.of(report);
        for (Verdict verdict : Verdict.values()) {
            put("nodes", tags.and("verdict", verdict.name()), overview.nodes().getOrDefault(verdict, 0L));
        }
        put(
                "unrepaired.nodes",
                tags,
                report.nodes().stream().filter(ClusterMeters::isUnrepaired).count());
        put("pending.pods", tags, overview.pendingPods());
        put("unplaced.pods", tags, overview.unplacedPods());
        put("observed.timestamp.seconds", tags, overview.observedAt().getEpochSecond());
        if (hourlyCost != null) {
            put(
                    "cluster.hourly.cost",
                    tags.and("use", "requested"),
                    Math.max(0, hourlyCost.cost() - hourlyCost.idle()));
            put("cluster.hourly.cost", tags.and("use", "idle"), hourlyCost.idle());
            put("blocked.hourly.cost", tags, hourlyCost.blocked());
        }
        putConditions("cluster", tags, report.summary().conditions());
    }

    /** Whether the node is due for repair in an active group, and its drain has not begun. */
    private static boolean isUnrepaired(NodeVerdict node) {
        return node.verdict() == Verdict.BLOCKED
                && node.reasons().stream().anyMatch(reason -> reason.code() == ReasonCode.UNHEALTHY)
                && node.reasons().stream().noneMatch(reason -> reason.code() == ReasonCode.OBSERVE_MODE);
    }

    private void putGroup(Tags tags, GroupStatus group, Instant now) {
        putConditions("node.group", tags, group.conditions());
        put(
                "node.group.backed.off.slices",
                tags,
                group.slices().stream()
                        .filter(slice ->
                                slice.backoff() != null && slice.backoff().activeAt(now))
                        .count());
        Bounds bounds = group.effectiveBounds();
        if (bounds != null) {
            put("node.group.min.size", tags, bounds.minSize());
            put("node.group.max.size", tags, bounds.maxSize());
        }
        putRotation(tags, group);
        Sizes sizes = group.sizes();
        if (sizes != null) {
            put("node.group.size", tags, sizes.target());
            put("node.group.machines", tags.and("state", "ready"), sizes.ready());
            put("node.group.machines", tags.and("state", "arriving"), sizes.arriving());
            put("node.group.machines", tags.and("state", "unready"), sizes.unready());
            put("node.group.machines", tags.and("state", "draining"), sizes.draining());

            boolean estimated = group.slices().stream().anyMatch(SliceStatus::priceEstimated);
            put(
                    "node.group.hourly.cost",
                    tags.and("estimated", Boolean.toString(estimated)),
                    HourlyCost.of(group).hourly());
        }
    }

    private void putRotation(Tags tags, GroupStatus group) {
        DriftCounts drift = group.drift();
        if (drift != null) {
            put("node.group.drift.nodes", tags.and("state", "current"), drift.current());
            put("node.group.drift.nodes", tags.and("state", "outdated"), drift.outdated());
            put("node.group.drift.nodes", tags.and("state", "unknown"), drift.unknown());
        }
        RolloutStatus rollout = group.rollout();
        if (rollout != null) {
            RolloutCounts counts = rollout.counts();
            Stream.of(RolloutState.values())
                    .filter(state -> !state.ended())
                    .forEach(
                            state -> put("rollout", tags.and("state", state.name()), state == rollout.state() ? 1 : 0));
            put("rollout.nodes", tags.and("state", "replaced"), counts.replaced());
            put("rollout.nodes", tags.and("state", "under_way"), counts.underWay());
            put("rollout.nodes", tags.and("state", "waiting"), counts.waiting());
            put("rollout.nodes", tags.and("state", "blocked"), counts.blocked());
            put("rollout.nodes", tags.and("state", "skipped"), counts.skipped());
        }
    }

    /** Advisory conditions have a metric of their own, since alerts fire on any other that is not true. */
    private void putConditions(String prefix, Tags tags, List<Condition> conditions) {
        conditions.forEach(condition -> put(
                prefix + (condition.advisory() ? ".advisory" : ".condition"),
                tags.and("type", condition.type()),
                condition.status().equals(Condition.TRUE) ? 1 : 0));
    }

    private void put(String name, Tags tags, Number value) {
        Meter.Id id = new Meter.Id("plimsoll." + name, tags, null, null, Meter.Type.GAUGE);
        obsolete.remove(id);
        gauges.computeIfAbsent(id, absent -> register(absent, value.doubleValue()))
                .set(value.doubleValue());
    }

    /** Replaces any gauge left by an earlier cluster of the same name, which the registry would keep showing. */
    private AtomicReference<Double> register(Meter.Id id, double initial) {
        AtomicReference<Double> value = new AtomicReference<>(initial);
        registry.removeByPreFilterId(id);
        Gauge.builder(id.getName(), value::get).tags(id.getTags()).register(registry);
        return value;
    }
}
