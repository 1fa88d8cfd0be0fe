package io.plimsoll.testing.market;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * A seeded day of services whose replicas rise and fall over five phases of equal length. The cluster starts with no
 * node, and every service takes its new size at the moment that a phase begins.
 */
public record Day(List<Service> services) {
    private static final int SERVICES = 14;
    private static final int SINGLES = 4;
    private static final int MOST_PODS = 200;

    /** A service's load in a phase is within this share, either way, of the phase's own. */
    private static final double JITTER = 0.3;

    private static final List<Integer> GIB_PER_CORE = List.of(1, 2, 2, 4, 4, 8);
    private static final Size SMALL = new Size(List.of(250, 500, 750), 12, 30);
    private static final Size MEDIUM = new Size(List.of(1000, 1500, 2000), 8, 20);
    private static final Size LARGE = new Size(List.of(3000, 4000), 4, 10);

    private record Size(List<Integer> milliCpus, int fewestAtPeak, int mostAtPeak) {}

    /** The phases in their order, each with its load as a share of the peak's. */
    public enum Phase {
        MORNING(0.5),
        PEAK(1),
        AFTERNOON(0.55),
        EVENING(0.8),
        NIGHT(0.15);

        private final double load;

        Phase(double load) {
            this.load = load;
        }
    }

    /**
     * One Deployment, with the default rolling update.
     *
     * @param milliCpu the whole pod's request, a sidecar's share included, and likewise {@code memoryMiB}
     * @param sidecar whether a service mesh has injected its proxy, with the emptyDir volumes that come with it
     * @param disruptionBudget whether it has a PodDisruptionBudget with {@code maxUnavailable: 1}
     */
    public record Service(
            String name,
            int milliCpu,
            int memoryMiB,
            boolean sidecar,
            boolean disruptionBudget,
            Map<Phase, Integer> replicasByPhase) {
        public int replicas(Phase phase) {
            return replicasByPhase.getOrDefault(phase, 0);
        }

        public App in(Phase phase) {
            return new App(name, milliCpu, memoryMiB, replicas(phase));
        }
    }

    /** Returns the same day for the same seed. */
    public static Day of(long seed) {
        // The first draws of a Random hardly differ between neighbouring seeds.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        while (true) {
            List<Service> services = new ArrayList<>();
            for (int index = 0; index < SERVICES; index++) {
                services.add(index < SERVICES - SINGLES ? scaled(index, random) : single(index, random));
            }
            Day day = new Day(List.copyOf(services));
            if (day.pods(Phase.PEAK) <= MOST_PODS) {
                return day;
            }
        }
    }

    public List<App> apps(Phase phase) {
        return services.stream().map(service -> service.in(phase)).toList();
    }

    public int pods(Phase phase) {
        return services.stream().mapToInt(service -> service.replicas(phase)).sum();
    }

    /** Returns the hourly price of the phase's requests, were nodes divisible. */
    public double floor(Phase phase) {
        return Offer.floor(apps(phase));
    }

    /** Returns the mean of the phases' floors, which the day's mean hourly bill is compared with. */
    public double meanFloor() {
        return List.of(Phase.values()).stream()
                .mapToDouble(this::floor)
                .average()
                .orElseThrow();
    }

    private static Service scaled(int index, Random random) {
        double draw = random.nextDouble();
        Size size = draw < 0.45 ? SMALL : draw < 0.85 ? MEDIUM : LARGE;
        int atPeak = random.nextInt(size.fewestAtPeak(), size.mostAtPeak() + 1);
        boolean disruptionBudget = index % 2 == 0;
        Map<Phase, Integer> replicas = new EnumMap<>(Phase.class);
        for (Phase phase : Phase.values()) {
            double load = phase == Phase.PEAK ? 1 : phase.load * (1 + random.nextDouble(-JITTER, JITTER));
            replicas.put(phase, Math.max(2, Math.min(atPeak, (int) Math.round(atPeak * load))));
        }
        return service(index, size, disruptionBudget, replicas, random);
    }

    private static Service single(int index, Random random) {
        Map<Phase, Integer> replicas = new EnumMap<>(Phase.class);
        for (Phase phase : Phase.values()) {
            replicas.put(phase, 1);
        }
        return service(index, random.nextBoolean() ? SMALL : MEDIUM, false, replicas, random);
    }

    private static Service service(
            int index, Size size, boolean disruptionBudget, Map<Phase, Integer> replicas, Random random) {
        int milliCpu = oneOf(size.milliCpus(), random);
        int memoryMiB = milliCpu * oneOf(GIB_PER_CORE, random) * 1024 / 1000;
        boolean sidecar = index % 3 == 1;
        return new Service("service-" + index, milliCpu, memoryMiB, sidecar, disruptionBudget, Map.copyOf(replicas));
    }

    private static int oneOf(List<Integer> values, Random random) {
        return values.get(random.nextInt(values.size()));
    }
}
