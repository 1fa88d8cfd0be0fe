package io.plimsoll.sandbox.demo;

import io.plimsoll.cloud.template.DefinitionHash;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Resources;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.sandbox.Workload;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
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
    static final String GROUP = "plimsoll.io/node-group";

    /** Marks a node as one that the kwok provider made from another template than its group has now. */
    private static final Map<String, String> EARLIER_TEMPLATE = Map.of(
            "plimsoll.io/template-hash",
            DefinitionHash.of(1, List.of("earlier")).toString());

    /** The web workload's replica counts. Each lasts for a sixteenth of the cycle. */
    private static final List<Integer> WEB_REPLICAS =
            List.of(6, 12, 21, 33, 33, 24, 15, 15, 15, 24, 30, 18, 9, 6, 6, 6);

    /**
     * Simulates web traffic that comes in waves, on spot nodes. It begins with one unneeded node, whose pods are slow
     * to stop and include a single replica that is started first, and two nodes whose pods block a scale-down.
     */
    static DemoCluster shop(Clock clock) {
        SandboxCluster cluster = new SandboxCluster("shop", clock);
        Workload web = Workload.named("web")
                .in("storefront")
                .cpu(1)
                .memoryGib(2)
                .startsIn(Duration.ofSeconds(2))
                .stopsIn(Duration.ofSeconds(8))
                .selecting(GROUP, "spot");
        Workload search =
                Workload.named("search").in("search").cpu(2.5).memoryGib(8).selecting(GROUP, "general");
        Workload checkout = Workload.named("checkout")
                .deployment()
                .cpu(0.25)
                .startsIn(Duration.ofSeconds(15))
                .selecting(GROUP, "general");
        Workload orders = Workload.named("orders")
                .in("orders")
                .cpu(0.5)
                .memoryGib(2)
                .stopsIn(Duration.ofSeconds(50))
                .selecting(GROUP, "general");
        cluster.pods()
                .addDaemonSet(
                        Workload.named("log-agent").in("kube-system").cpu(0.2).memoryGib(0.25));
        cluster.maxUnavailable("web", web, 2);
        cluster.maxUnavailable("orders", orders, 1);
        cluster.minAvailable("checkout", checkout, 1);
        populate(
                cluster,
                "general",
                node("general", 7900, 30),
                List.of(
                        List.of(search, search, search),
                        List.of(search, search, search),
                        List.of(
                                search,
                                Workload.named("sessions")
                                        .in("storefront")
                                        .cpu(1)
                                        .memoryGib(4)
                                        .withLocalVolume("data")),
                        List.of(Workload.named("coredns").in("kube-system").cpu(0.5), orders),
                        List.of(orders, orders, orders, checkout)));
        DemoFailures interruptions = DemoFailures.spotInterruption(cluster, "spot", 0.27);
        return new DemoCluster(cluster, phase -> {
            cluster.pods().scale(web, WEB_REPLICAS.get((int) (phase * WEB_REPLICAS.size())));
            interruptions.advanceTo(phase);
        });
    }

    /** Simulates training runs that scale a GPU group up from zero and back, and a fixed group to try a rollout on. */
    static DemoCluster training(Clock clock) {
        SandboxCluster cluster = new SandboxCluster("training", clock);
        Workload notebook =
                Workload.named("notebook").in("notebooks").cpu(0.5).memoryGib(1).selecting(GROUP, "general");
        Workload run = Workload.named("run")
                .in("training")
                .cpu(6)
                .memoryGib(24)
                .requesting("nvidia.com/gpu", 1)
                .tolerating("gpu");
        Workload inference = Workload.named("inference")
                .cpu(1.5)
                .memoryGib(4)
                .startsIn(Duration.ofSeconds(3))
                .stopsIn(Duration.ofSeconds(2))
                .selecting(GROUP, "serving");
        cluster.maxUnavailable("inference", inference, 1);
        populate(cluster, "serving", node("serving", 3900, 15), Collections.nCopies(3, List.of(inference, inference)));
        DemoFailures deadlocks = DemoFailures.kernelDeadlock(cluster, "general", 0.4);
        return new DemoCluster(cluster, phase -> {
            deadlocks.advanceTo(phase);
            cluster.pods().scale(notebook, 2);
            cluster.pods().scale(run, phase < 0.3 ? 3 : 0);
        });
    }

    /** Simulates nearly idle nodes, each with a different scale-down blocker. The cluster is only observed. */
    static DemoCluster legacy(Clock clock) {
        SandboxCluster cluster = new SandboxCluster("legacy", clock);
        Workload ledger = Workload.named("ledger").in("billing").cpu(0.5);
        cluster.minAvailable("ledger", ledger, 1);
        populate(
                cluster,
                "workers",
                node("workers", 3900, 15),
                List.of(
                        List.of(Workload.named("coredns").in("kube-system").cpu(0.1)),
                        List.of(Workload.named("debug-shell").cpu(0.1).ownedBy(null)),
                        List.of(Workload.named("cache").in("billing").cpu(0.5).withLocalVolume("data")),
                        List.of(ledger),
                        List.of(Workload.named("reports").in("reports").cpu(0.5))));
        Workload batch = Workload.named("batch").in("reports").cpu(3);
        return new DemoCluster(cluster, phase -> cluster.pods().scale(batch, phase > 0.5 && phase < 0.8 ? 7 : 0));
    }

    private static NodeTemplate node(String group, long millicores, long gibibytes) {
        return new NodeTemplate(
                new Resources(
                        Map.of(Resources.CPU, millicores, Resources.MEMORY, gibibytes * GIB, Resources.PODS, 110L)),
                Map.of(GROUP, group),
                List.of());
    }

    /** Adds an outdated node for each list of pods. */
    private static void populate(
            SandboxCluster cluster, String group, NodeTemplate template, List<List<Workload>> nodes) {
        for (int i = 0; i < nodes.size(); i++) {
            String name = group + "-" + (i + 1);
            cluster.nodes().addAnnotated(name, "kwok:" + name, template, Duration.ZERO, EARLIER_TEMPLATE);
            nodes.get(i).forEach(workload -> cluster.pods().runOn(workload, name));
        }
    }
}
