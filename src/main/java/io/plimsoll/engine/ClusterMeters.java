package io.plimsoll.engine;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.operation.Operation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The metrics of one cluster. They leave the registry with the cluster, or with their group. */
final class ClusterMeters implements AutoCloseable {
    private final MeterRegistry registry;
    private final Map<Series, Reading> gauges = new HashMap<>();
    private final Set<Meter> counters = new HashSet<>();
    private boolean closed;

    private record Series(String name, Tags tags) {}

    private record Reading(Gauge gauge, AtomicLong value) {}

    ClusterMeters(MeterRegistry registry) {
        this.registry = registry;
    }

    Decision time(Supplier<Decision> planning) {
        return requireNonNull(registry.timer("plimsoll.plan.duration").record(planning));
    }

    synchronized void ended(String cluster, Operation operation) {
        Counter counter = registry.counter(
                "plimsoll.operations",
                "cluster",
                cluster,
                "type",
                operation.type().name(),
                "outcome",
                operation.step().name());
        counter.increment();
        counters.add(counter);
    }

    synchronized void show(String cluster, Report report) {
        Tags tags = Tags.of("cluster", cluster);
        Map<Series, Long> values = new HashMap<>();
        for (Verdict verdict : Verdict.values()) {
            long count = report.nodes().stream()
                    .filter(node -> node.verdict() == verdict)
                    .count();
            values.put(new Series("plimsoll.nodes", tags.and("verdict", verdict.name())), count);
        }
        values.put(
                new Series("plimsoll.pending.pods", tags),
                report.pendingPods().stream().mapToLong(PendingPods::count).sum());
        values.put(
                new Series("plimsoll.observed.timestamp.seconds", tags),
                report.summary().observedAt().getEpochSecond());
        for (GroupStatus group : report.summary().nodeGroups()) {
            Sizes sizes = group.sizes();
            if (sizes != null) {
                values.put(new Series("plimsoll.node.group.size", tags.and("node_group", group.name())), (long)
                        sizes.target());
            }
        }
        set(closed ? Map.of() : values);
    }

    @Override
    public synchronized void close() {
        closed = true;
        set(Map.of());
        counters.forEach(registry::remove);
        counters.clear();
    }

    private void set(Map<Series, Long> values) {
        for (Series gone : Set.copyOf(gauges.keySet())) {
            if (!values.containsKey(gone)) {
                registry.remove(requireNonNull(gauges.remove(gone)).gauge());
            }
        }
        values.forEach((series, value) ->
                gauges.computeIfAbsent(series, this::register).value().set(value));
    }

    private Reading register(Series series) {
        AtomicLong value = new AtomicLong();
        return new Reading(
                Gauge.builder(series.name(), value::get).tags(series.tags()).register(registry), value);
    }
}
