package io.plimsoll.sandbox.demo;

import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.sandbox.Workload;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/**
 * A simulated cluster and its load.
 *
 * @param load sets the workloads' replicas for a point in the cycle, from 0 up to 1
 */
record DemoCluster(SandboxCluster cluster, DoubleConsumer load) {
    private static final long GIB = 1L << 30;

    /** Web traffic that swells and ebbs, on cheap spot nodes first. */
    static DemoCluster shop(Clock clock) {
        SandboxCluster cluster = new SandboxCluster("shop", clock);
        Workload web = Workload.named("web").cpu(1).memoryGib(2).startsIn(Duration.ofSeconds(2));
        Workload search = Workload.named("search").cpu(2.5).memoryGib(8);
        cluster.pods().addDaemonSet(Workload.named("log-agent").cpu(0.2).memoryGib(0.25));
        cluster.maxUnavailable("web", web, 1);
        return new DemoCluster(cluster, phase -> {
            double swell = Math.sin(Math.PI * phase);
            cluster.pods().scale(web, 4 + 4 * (int) Math.round(4 * swell));
            cluster.pods().scale(search, swell > 0.7 ? 3 : 1);
        });
    }

    /** Training runs that wake a GPU group from zero and let it go again. */
    static DemoCluster training(Clock clock) {
        SandboxCluster cluster = new SandboxCluster("training", clock);
        Workload notebook = Workload.named("notebook").cpu(0.5).memoryGib(1);
        Workload run = Workload.named("run")
                .cpu(6)
                .memoryGib(24)
                .requesting("nvidia.com/gpu", 1)
                .tolerating("gpu");
        return new DemoCluster(cluster, phase -> {
            cluster.pods().scale(notebook, 2);
            cluster.pods().scale(run, phase < 0.3 ? 3 : 0);
        });
    }

    /** Nearly idle nodes, each held by something else. It is only observed. */
    static DemoCluster legacy(Clock clock) {
        SandboxCluster cluster = new SandboxCluster("legacy", clock);
        NodeTemplate node = new NodeTemplate(
                new Resources(Map.of(Resources.CPU, 3900L, Resources.MEMORY, 15 * GIB, Resources.PODS, 110L)),
                Map.of("plimsoll.io/node-group", "workers"),
                List.of());
        Workload ledger = Workload.named("ledger").cpu(0.5);
        cluster.minAvailable("ledger", ledger, 1);
        List<Workload> tenants = List.of(
                Workload.named("coredns").in("kube-system").cpu(0.1),
                Workload.named("debug-shell").cpu(0.1).ownedBy(null),
                Workload.named("cache").cpu(0.5).withLocalVolume("data"),
                ledger,
                Workload.named("reports").cpu(0.5));
        for (int i = 0; i < tenants.size(); i++) {
            String name = "workers-" + (i + 1);
            cluster.nodes().add(name, "kwok:" + name, node, Duration.ZERO);
            cluster.pods().runOn(tenants.get(i), name);
        }
        Workload batch = Workload.named("batch").cpu(3);
        return new DemoCluster(cluster, phase -> cluster.pods().scale(batch, phase > 0.5 && phase < 0.8 ? 7 : 0));
    }
}
