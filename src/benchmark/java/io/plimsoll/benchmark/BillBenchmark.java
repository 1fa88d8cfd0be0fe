package io.plimsoll.benchmark;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.ReplicaSetBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.plimsoll.benchmark.contest.Contender;
import io.plimsoll.benchmark.contest.Entrant;
import io.plimsoll.benchmark.contest.Table;
import io.plimsoll.benchmark.contest.Targets;
import io.plimsoll.benchmark.contest.Trial;
import io.plimsoll.benchmark.contest.Trial.Purchase;
import io.plimsoll.testing.controlplane.BarePlane;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.market.App;
import io.plimsoll.testing.market.Mix;
import io.plimsoll.testing.market.Offer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The hourly bill once the real scheduler has placed a whole workload on what an autoscaler bought for it, before any
 * scale-down. By default all pods are pending before the autoscaler looks, and its nodes boot one by one, in a seeded
 * order. With {@code -DbootMillis=0} they are usable at once, and with {@code -DarrivalMillis} the apps come over that time.
 */
class BillBenchmark {
    private static final List<String> MIXES =
            List.of(System.getProperty("mixes", "mixed,services,batch").split(","));
    private static final List<String> SEEDS =
            List.of(System.getProperty("seeds", "1,2").split(","));

    /** The default peer grows one group in ten seconds, so it gets only the first few workloads. */
    private static final int DEFAULT_PEER_WORKLOADS = Integer.getInteger("defaultPeerWorkloads", 1);

    /** A node boots in from one to one and a half times this. */
    private static final int BOOT_MILLIS = Integer.getInteger("bootMillis", 5000);

    /** Unless it is 0, the autoscaler is running already, and the apps are deployed evenly over this time. */
    private static final int ARRIVAL_MILLIS = Integer.getInteger("arrivalMillis", 0);

    /** The peer's provider takes a fifth of this from one node of a purchase to the next. */
    private static final double QUIET_SECONDS = 1;

    private static final Map<String, Double> PRICES =
            Offer.CATALOGUE.stream().collect(Collectors.toMap(Offer::name, Offer::hourlyPrice));

    private record Demand(Mix mix, long seed) {
        int sum(ToIntFunction<App> ofOnePod) {
            return mix.apps(seed).stream()
                    .mapToInt(app -> app.replicas() * ofOnePod.applyAsInt(app))
                    .sum();
        }

        int pods() {
            return sum(app -> 1);
        }

        @Override
        public String toString() {
            return mix.name().toLowerCase(Locale.ROOT) + " " + seed;
        }
    }

    private record Bill(List<Purchase> purchases, Set<String> usedNodes) {
        double hourly() {
            return purchases.stream()
                    .mapToDouble(purchase -> PRICES.get(purchase.group()))
                    .sum();
        }

        Bill withoutEmptyNodes() {
            return new Bill(
                    purchases.stream()
                            .filter(purchase -> usedNodes.contains(purchase.node()))
                            .toList(),
                    usedNodes);
        }

        int rounds() {
            return purchases.get(purchases.size() - 1).round();
        }

        Map<String, Long> nodesByGroup() {
            return purchases.stream()
                    .collect(Collectors.groupingBy(Purchase::group, TreeMap::new, Collectors.counting()));
        }
    }

    @Test
    void afterTheSchedulerHasPlacedEveryPod(@TempDir Path folder) throws IOException {
        List<Demand> demands = SEEDS.stream()
                .flatMap(seed -> MIXES.stream()
                        .map(mix -> new Demand(Mix.valueOf(mix.toUpperCase(Locale.ROOT)), Long.parseLong(seed))))
                .toList();
        Map<Entrant, List<Bill>> bills;
        try (BarePlane plane = new BarePlane().withScheduler()) {
            bills = Entrant.inTurn(
                    plane,
                    folder,
                    contender -> demands.stream()
                            .limit(contender.entrant() == Entrant.PEER ? DEFAULT_PEER_WORKLOADS : demands.size())
                            .map(demand -> buy(plane, contender, demand))
                            .toList());
        }
        print(demands, bills);

        Targets targets = new Targets();
        for (Entrant rival : List.of(Entrant.PEER, Entrant.TUNED)) {
            int shared = bills.getOrDefault(rival, List.of()).size();
            targets.share(
                    "Sum of " + shared + " bills",
                    bills,
                    own -> own.stream().limit(shared).mapToDouble(Bill::hourly).sum(),
                    rival,
                    0.87);
        }
        targets.check();
    }

    private static Bill buy(BarePlane plane, Contender contender, Demand demand) {
        Random random = new Random(demand.seed());
        int pods = demand.pods();
        try (Trial trial =
                new Trial(plane, () -> Duration.ofMillis(BOOT_MILLIS + random.nextInt(BOOT_MILLIS / 2 + 1)))) {
            if (ARRIVAL_MILLIS > 0) {
                contender.manage(Offer.CATALOGUE);
            }
            create(plane.admin(), demand);
            if (ARRIVAL_MILLIS == 0) {
                trial.await(
                        "all pods to be unschedulable",
                        () -> trial.unschedulableAt().size() == pods);
                contender.manage(Offer.CATALOGUE);
            }
            trial.await(
                    "all pods to be bound and buying to stop",
                    () -> trial.nodeOfPod().size() == pods
                            && trial.purchases().stream()
                                    .allMatch(purchase -> trial.now() - purchase.at() > QUIET_SECONDS));
            contender.release();
            return new Bill(trial.purchases(), Set.copyOf(trial.nodeOfPod().values()));
        }
    }

    /** Creates the pods in place of the ReplicaSet controller, so that every contender's come in the same order. */
    private static void create(KubernetesClient admin, Demand demand) {
        List<List<Pod>> byApp = demand.mix().apps(demand.seed()).stream()
                .map(app -> podsOf(admin, app))
                .toList();
        long start = System.nanoTime();
        for (int i = 0; i < byApp.size(); i++) {
            LockSupport.parkNanos(
                    start + TimeUnit.MILLISECONDS.toNanos(ARRIVAL_MILLIS) * i / byApp.size() - System.nanoTime());
            byApp.get(i).forEach(pod -> admin.resource(pod).create());
        }
    }

    /** Creates the app's ReplicaSet, and returns the pods that it should have. */
    private static List<Pod> podsOf(KubernetesClient admin, App app) {
        Workload workload = Workload.named(app.name()).cpu(app.milliCpu() + "m").memory(app.memoryMiB() + "Mi");
        var deployment = workload.deployment(app.replicas());
        ReplicaSet owner = admin.resource(new ReplicaSetBuilder()
                        .withMetadata(deployment.getMetadata())
                        .withNewSpec()
                        .withReplicas(app.replicas())
                        .withSelector(deployment.getSpec().getSelector())
                        .withTemplate(deployment.getSpec().getTemplate())
                        .endSpec()
                        .build())
                .create();
        List<Pod> pods = new ArrayList<>();
        for (int replica = 0; replica < app.replicas(); replica++) {
            Pod pod = workload.barePod();
            pod.getMetadata().setName(app.name() + "-" + replica);
            pod.addOwnerReference(owner).setController(true);
            pods.add(pod);
        }
        return pods;
    }

    private static void print(List<Demand> demands, Map<Entrant, List<Bill>> bills) {
        Table table = new Table(
                "The hourly bill once every pod is placed",
                "Workload",
                "Pods",
                "Cores asked",
                "GiB asked",
                "Contender",
                "Bill",
                "Less empty nodes",
                "Rounds",
                "Nodes",
                "Bought");
        for (int i = 0; i < demands.size(); i++) {
            Demand demand = demands.get(i);
            for (var entry : bills.entrySet()) {
                if (i < entry.getValue().size()) {
                    Bill bill = entry.getValue().get(i);
                    table.row(
                            demand,
                            demand.pods(),
                            demand.sum(App::milliCpu) / 1000.0,
                            demand.sum(App::memoryMiB) / 1024.0,
                            entry.getKey().title(),
                            bill.hourly(),
                            bill.withoutEmptyNodes().hourly(),
                            bill.rounds(),
                            bill.purchases().size(),
                            bill.nodesByGroup());
                }
            }
        }
        table.print();
    }
}
