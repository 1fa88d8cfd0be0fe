package io.plimsoll.benchmark.planner;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.GroupFixture.labelled;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.SchedulingDemands;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Nodes of 12 priced groups in three zones, each with two DaemonSet pods and 28 others of mixed sizes. A third of the
 * workloads spread over zones or keep one pod to a host, a fifth have a budget, and a fifth select a kind of disk.
 */
public final class LargeSnapshot {
    private static final int GROUPS = 12;
    private static final int WORKLOAD_PODS_PER_NODE = 28;
    private static final int WAITING_REPLICAS = 10;
    private static final List<String> ZONES = List.of("a", "b", "c");

    private final Random random = new Random(1);
    private final ClusterFixture cluster = new Simulation().cluster("large");
    private final Map<Object, Object> parts = new HashMap<>();
    private final List<String> nodes = new ArrayList<>();

    private LargeSnapshot(int size) {
        for (int i = 0; i < GROUPS; i++) {
            int gibibytes = 64 + 32 * (i / ZONES.size());
            NodeTemplate node =
                    labelled(GroupFixture.node(15.9, gibibytes), Node.ZONE_LABEL, ZONES.get(i % ZONES.size()));
            cluster.group("g" + i, 0, size)
                    .of(labelled(node, "disk", "ssd"))
                    .price(0.5 + 0.004 * gibibytes)
                    .size((size + GROUPS - 1 - i) / GROUPS);
        }
        // Neighbours in this list are in different groups, so consecutive replicas are spread over the zones.
        IntStream.range(0, size).forEach(i -> nodes.add("g" + i % GROUPS + "-" + (i / GROUPS + 1)));
        for (String name : List.of("logs", "network")) {
            cluster.sandbox()
                    .pods()
                    .addDaemonSet(app(name).in("kube-system").cpu(0.1).tolerating(""));
        }
        cluster.sandbox().tick();
    }

    /** Nothing waits, and nodes have between about 55% and 95% of their CPU requested. */
    public static Snapshot steady(int nodes, int workloads) {
        return new LargeSnapshot(nodes)
                .running(workloads, 0.2, 0.3, 0.4, 0.5, 0.7)
                .snapshot();
    }

    /** The nodes are nearly full, and the scheduler has refused further pods of 1 to 3 cores. */
    public static Snapshot burst(int nodes, int workloads, int waiting) {
        LargeSnapshot large = new LargeSnapshot(nodes).running(workloads, 0.53, 0.54, 0.55, 0.56);
        for (int i = 0; i < waiting / WAITING_REPLICAS; i++) {
            large.cluster.deploy(large.workload("new-" + i, i, large.oneOf(1, 1.25, 1.5, 2, 3)), WAITING_REPLICAS);
        }
        large.cluster.sandbox().tick();
        return large.snapshot();
    }

    /** Equal parts are one object, as they are when a real cluster has been read. */
    private Snapshot snapshot() {
        Snapshot snapshot = cluster.snapshot();
        IdentityHashMap<PodShape, PodShape> shapes = new IdentityHashMap<>();
        List<Pod> pods = snapshot.cluster().pods().stream()
                .map(pod -> new Pod(
                        pod.uid(),
                        pod.name(),
                        pod.createdAt(),
                        shapes.computeIfAbsent(pod.shape(), this::shared),
                        share(pod.status())))
                .sorted(Pod.BY_NAME)
                .toList();
        return snapshot.withCluster(snapshot.cluster().with(snapshot.cluster().nodes(), pods));
    }

    private PodShape shared(PodShape shape) {
        SchedulingDemands own = shape.demands();
        SchedulingDemands demands = new SchedulingDemands(
                share(own.requests()),
                share(own.nodeConstraints()),
                share(own.interPod()),
                share(own.claims()),
                own.priority(),
                own.scheduler(),
                share(own.unsimulated()),
                false,
                Map.of(),
                null);
        return new PodShape(
                share(shape.namespace()),
                shape.labels(),
                shape.controller(),
                shape.role(),
                share(demands),
                share(shape.eviction()),
                null,
                null);
    }

    @SuppressWarnings("unchecked")
    private <T> T share(T value) {
        return (T) parts.computeIfAbsent(value, same -> same);
    }

    private LargeSnapshot running(int workloads, double... cores) {
        int pods = nodes.size() * WORKLOAD_PODS_PER_NODE;
        int placed = 0;
        for (int i = 0; i < workloads; i++) {
            Workload workload = workload("app-" + i, i, oneOf(cores));
            for (; placed < (long) pods * (i + 1) / workloads; placed++) {
                cluster.run(workload, nodes.get(placed % nodes.size()));
            }
        }
        return this;
    }

    private Workload workload(String name, int number, double cores) {
        Workload workload = app(name).in("team-" + number % 40).cpu(cores).memoryGib(cores * oneOf(1, 2, 4, 6));
        if (number % 6 == 0) {
            workload.spreadOver(Node.ZONE_LABEL, false);
        } else if (number % 6 == 3) {
            workload.oneAtMostPer(Node.HOSTNAME_LABEL);
        }
        if (number % 5 == 0) {
            cluster.sandbox().maxUnavailable(name, workload, 1);
        } else if (number % 5 == 1) {
            workload.selecting("disk", "ssd");
        }
        return workload;
    }

    private double oneOf(double... values) {
        return values[random.nextInt(values.length)];
    }
}
