package io.plimsoll.benchmark.contest;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.plimsoll.testing.controlplane.BarePlane;
import io.plimsoll.testing.controlplane.EventHandler;
import io.plimsoll.testing.controlplane.KwokNode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/**
 * One run on an emptied cluster. It boots whatever nodes are made, and notes by its own watches and clock what happens
 * when. Asking it reads only memory, and so takes no CPU from the contender. {@code -Dtrace=true} prints each event.
 */
public final class Trial implements AutoCloseable {
    static final boolean TRACE = Boolean.getBoolean("trace");

    /** A purchase made after a node of some round has booted belongs to a later round. */
    public record Purchase(String node, String group, double at, int round) {}

    private final KubernetesClient admin;
    private final Supplier<Duration> bootTimes;
    private final long start = System.nanoTime();
    private final ScheduledExecutorService kubelets = Executors.newSingleThreadScheduledExecutor();
    private final List<Future<?>> boots = new CopyOnWriteArrayList<>();
    private final AtomicInteger roundsBooted = new AtomicInteger();
    private final List<Purchase> purchases = new CopyOnWriteArrayList<>();
    private final Map<String, Double> unschedulableAt = new ConcurrentHashMap<>();
    private final Map<String, String> nodeOfPod = new ConcurrentHashMap<>();
    private final List<SharedIndexInformer<?>> informers;

    public Trial(BarePlane plane, Supplier<Duration> bootTimes) {
        this.admin = plane.admin();
        this.bootTimes = bootTimes;
        // One request each: the client would delete the objects one by one.
        Stream.of(
                        "/api/v1/namespaces/default/pods?gracePeriodSeconds=0",
                        "/apis/apps/v1/namespaces/default/replicasets",
                        "/api/v1/nodes")
                .forEach(path -> admin.raw(path, "DELETE", null));
        addSystemNode();
        informers = List.of(
                admin.nodes()
                        .withLabel(KwokNode.GROUP_LABEL)
                        .inform(new EventHandler<>(this::bought, node -> {}, node -> {})),
                admin.pods().inform(EventHandler.onChange(this::changed)));
    }

    /** In seconds. */
    public double now() {
        return (System.nanoTime() - start) / 1e9;
    }

    public List<Purchase> purchases() {
        return List.copyOf(purchases);
    }

    /** When each pod was first marked so. */
    public Map<String, Double> unschedulableAt() {
        return Map.copyOf(unschedulableAt);
    }

    /** Of the pods that are bound. */
    public Map<String, String> nodeOfPod() {
        return Map.copyOf(nodeOfPod);
    }

    public void await(String what, Callable<Boolean> done) {
        Awaitility.await(what)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(10))
                .until(() -> {
                    for (Future<?> boot : boots) {
                        if (boot.isDone()) {
                            boot.get();
                        }
                    }
                    return done.call();
                });
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::close);
        kubelets.shutdownNow();
    }

    /** With no node at all, the scheduler retries pods on a timer, as it does in no real cluster. */
    private void addSystemNode() {
        Node node = KwokNode.named("system").cordoned().build();
        node.getSpec().setProviderID("metal:system");
        admin.resource(node).create();
        Machines.boot(admin, "system");
    }

    private void bought(Node node) {
        Purchase purchase = new Purchase(
                node.getMetadata().getName(),
                node.getMetadata().getLabels().get(KwokNode.GROUP_LABEL),
                now(),
                roundsBooted.get() + 1);
        purchases.add(purchase);
        trace("bought " + purchase.node() + " in round " + purchase.round());
        boots.add(kubelets.schedule(() -> boot(purchase), bootTimes.get().toMillis(), TimeUnit.MILLISECONDS));
    }

    private void boot(Purchase purchase) {
        trace("booted " + purchase.node());
        roundsBooted.accumulateAndGet(purchase.round(), Math::max);
        try {
            Machines.boot(admin, purchase.node());
        } catch (KubernetesClientException e) {
            // A contender may give a node back before it has booted.
            if (admin.nodes().withName(purchase.node()).get() != null) {
                throw e;
            }
        }
    }

    private void changed(Pod pod) {
        String name = pod.getMetadata().getName();
        String node = pod.getSpec().getNodeName();
        if (node != null && nodeOfPod.put(name, node) == null) {
            trace("bound " + name + " "
                    + pod.getSpec().getContainers().get(0).getResources().getRequests() + " to " + node);
        } else if (pod.getStatus().getConditions().stream()
                .anyMatch(condition -> "Unschedulable".equals(condition.getReason()))) {
            unschedulableAt.putIfAbsent(name, now());
        }
    }

    private void trace(String event) {
        if (TRACE) {
            System.out.printf(Locale.ROOT, "%7.3f %s%n", now(), event);
        }
    }
}
