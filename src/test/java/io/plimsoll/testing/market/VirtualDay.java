package io.plimsoll.testing.market;

import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Step;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs a {@link Day} through the whole engine on virtual time, and measures it from outside. */
public final class VirtualDay {
    private static final Duration TICK = Duration.ofSeconds(1);

    /** While nothing is under way, ticks are a scan interval long. After this long without a change, they are longer still. */
    private static final Duration SETTLED_AFTER = Duration.ofMinutes(25);

    private static final Duration SETTLED_SCAN_INTERVAL = Duration.ofMinutes(3);

    private final Day day;
    private final Pace pace;
    private final Market market;
    private final Simulation world;
    private final ClusterFixture cluster;
    private final Map<Day.Service, Workload> workloads = new LinkedHashMap<>();
    private final Map<Workload, Boolean> serving = new HashMap<>();
    private final Map<Day.Phase, Double> meanBills = new EnumMap<>(Day.Phase.class);
    private final Map<Day.Phase, Double> lastBills = new EnumMap<>(Day.Phase.class);
    private double podSecondsWaited;
    private int outages;
    private int evictions;

    /**
     * What a day cost.
     *
     * @param meanBills the mean hourly bill of each phase
     * @param lastBills the hourly bill at the end of each phase
     * @param outages how often a service that had a ready pod was left with none
     * @param rollbacks the drains that were cancelled
     */
    public record Outcome(
            Day day,
            Map<Day.Phase, Double> meanBills,
            Map<Day.Phase, Double> lastBills,
            double podSecondsWaited,
            long evictions,
            int outages,
            int nodesBought,
            long rollbacks) {
        /** Returns the day's bill as a multiple of its floor. */
        public double ratio() {
            return meanBills.values().stream()
                            .mapToDouble(bill -> bill)
                            .average()
                            .orElseThrow()
                    / day.meanFloor();
        }

        public double ratio(Day.Phase phase) {
            return meanBills.getOrDefault(phase, 0.0) / day.floor(phase);
        }

        /** Returns the evictions for each pod that the services' own scaling created. */
        public double evictionsPerPod() {
            int pods = 0;
            for (Day.Service service : day.services()) {
                int before = 0;
                for (Day.Phase phase : Day.Phase.values()) {
                    pods += Math.max(0, service.replicas(phase) - before);
                    before = service.replicas(phase);
                }
            }
            return (double) evictions / pods;
        }
    }

    public VirtualDay(long seed, Pace pace, Consumer<PolicyFixture> settings) {
        this.day = Day.of(seed);
        this.pace = pace;
        this.market = new Market(seed, pace.boot());
        this.world = market.world();
        this.cluster = market.cluster()
                .policy(policy -> policy.removingAfter(pace.removalWait()).scanEvery(pace.scanInterval()))
                .policy(settings);
        for (Day.Service service : day.services()) {
            Workload workload = Market.workload(service.in(Day.Phase.PEAK))
                    .deployment()
                    .startsIn(pace.podStart())
                    .stopsIn(pace.podStop());
            workloads.put(service, workload);
            if (service.disruptionBudget()) {
                cluster.sandbox().maxUnavailable(service.name(), workload, 1);
            }
        }
        world.interceptor().intercept(this::followEviction);
    }

    public Market market() {
        return market;
    }

    public Outcome run() {
        world.seconds(2);
        for (Day.Phase phase : Day.Phase.values()) {
            workloads.forEach((service, workload) -> market.scale(workload, service.replicas(phase)));
            meanBills.put(phase, runPhase());
            lastBills.put(phase, market.hourlyBill());
        }
        return new Outcome(
                day,
                meanBills,
                lastBills,
                podSecondsWaited,
                evictions,
                outages,
                cluster.operations(ActionType.GROW).stream()
                        .mapToInt(grow -> grow.action().count())
                        .sum(),
                cluster.operations(ActionType.DRAIN).stream()
                        .filter(drain -> drain.step() == Step.CANCELLED)
                        .count());
    }

    /** Returns the phase's mean hourly bill. */
    private double runPhase() {
        Instant end = world.now().plus(pace.phase());
        Instant busyAt = world.now();
        Duration scanInterval = Duration.ZERO;
        double spent = 0;
        while (world.now().isBefore(end)) {
            boolean busy = !cluster.noOpenOperations()
                    || !cluster.sandbox().pods().all().stream().allMatch(pod -> pod.ready() && !pod.terminating());
            busyAt = busy ? world.now() : busyAt;
            Duration sinceBusy = Duration.between(busyAt, world.now());
            Duration wanted = sinceBusy.compareTo(SETTLED_AFTER) > 0 ? SETTLED_SCAN_INTERVAL : pace.scanInterval();
            if (!wanted.equals(scanInterval)) {
                scanInterval = wanted;
                cluster.policy(policy -> policy.scanEvery(wanted));
            }
            Duration length = Collections.min(
                    List.of(sinceBusy.isZero() ? TICK : pace.scanInterval(), Duration.between(world.now(), end)));
            world.tick(length);
            double seconds = length.toMillis() / 1000.0;
            spent += seconds * market.hourlyBill();
            podSecondsWaited += seconds * market.waitingPods();
            workloads.values().forEach(this::countOutage);
        }
        return spent / pace.phase().toSeconds();
    }

    /** Counts an eviction, and lets the cluster react before the next, as real controllers do within milliseconds. */
    private Object followEviction(CallInterceptor.Call call, Supplier<Object> port) {
        Object answer = port.get();
        if (answer instanceof EvictionResult result && result.outcome() == EvictionResult.Outcome.EVICTED) {
            evictions++;
            cluster.sandbox().tick();
        }
        return answer;
    }

    private void countOutage(Workload workload) {
        boolean up = cluster.sandbox().pods().all().stream()
                .anyMatch(pod -> pod.ready()
                        && !pod.terminating()
                        && workload.name().equals(pod.shape().labels().get("app")));
        if (Boolean.TRUE.equals(serving.put(workload, up)) && !up) {
            outages++;
        }
    }
}
