package io.plimsoll.benchmark.live;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.plimsoll.testing.controlplane.EventHandler;
import io.plimsoll.testing.controlplane.Kubelet;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.market.Offer;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;

/** Adds up, from watches of its own, what a cluster has cost and what its workloads have suffered. */
public final class Tally implements AutoCloseable {
    private static final Map<String, Double> PRICES =
            Offer.CATALOGUE.stream().collect(Collectors.toMap(Offer::name, Offer::hourlyPrice));

    /**
     * The sums so far.
     *
     * @param priceSeconds each node's hourly price times the seconds that it has existed
     * @param waitedSeconds the seconds that pods have had no node
     * @param outages how often a workload has lost its last ready pod
     * @param outageSeconds the seconds that workloads have then had no ready pod
     */
    public record Sums(double priceSeconds, double waitedSeconds, int evictions, int outages, double outageSeconds) {
        public Sums since(Sums earlier) {
            return new Sums(
                    priceSeconds - earlier.priceSeconds,
                    waitedSeconds - earlier.waitedSeconds,
                    evictions - earlier.evictions,
                    outages - earlier.outages,
                    outageSeconds - earlier.outageSeconds);
        }
    }

    private final DoubleSupplier clock;
    private final List<SharedIndexInformer<?>> informers;
    private final Map<String, Double> priceOfNode = new HashMap<>();
    private final Set<String> waiting = new HashSet<>();
    private final Map<String, String> workloadOfEvicted = new HashMap<>();

    /** The ready pods of each workload that has ever had one. */
    private final Map<String, Set<String>> ready = new HashMap<>();

    private double summedUntil;
    private double priceSeconds;
    private double waitedSeconds;
    private double outageSeconds;
    private int outages;
    private double lastNodeChange;

    Tally(KubernetesClient admin, DoubleSupplier clock) {
        this.clock = clock;
        informers = List.of(
                admin.nodes()
                        .withLabel(KwokNode.GROUP_LABEL)
                        .inform(new EventHandler<Node>(
                                node -> changed(node, true), node -> {}, node -> changed(node, false))),
                admin.pods()
                        .withLabel(Workload.LABEL)
                        .inform(EventHandler.<Pod>onChange(pod -> changed(pod, true))
                                .onDeletion(pod -> changed(pod, false))));
    }

    public synchronized Sums sums() {
        sumUp();
        return new Sums(priceSeconds, waitedSeconds, workloadOfEvicted.size(), outages, outageSeconds);
    }

    public synchronized int nodes() {
        return priceOfNode.size();
    }

    public synchronized double hourlyBill() {
        return priceOfNode.values().stream().mapToDouble(price -> price).sum();
    }

    /** Returns when a node last came or went. */
    public synchronized double lastNodeChange() {
        return lastNodeChange;
    }

    public synchronized int evictionsOf(String workload) {
        return Collections.frequency(workloadOfEvicted.values(), workload);
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::close);
    }

    private synchronized void changed(Node node, boolean exists) {
        sumUp();
        lastNodeChange = summedUntil;
        if (exists) {
            priceOfNode.put(
                    node.getMetadata().getName(),
                    PRICES.get(node.getMetadata().getLabels().get(KwokNode.GROUP_LABEL)));
        } else {
            priceOfNode.remove(node.getMetadata().getName());
        }
    }

    private synchronized void changed(Pod pod, boolean exists) {
        sumUp();
        String uid = pod.getMetadata().getUid();
        String workload = pod.getMetadata().getLabels().get(Workload.LABEL);
        boolean lives = exists && !pod.isMarkedForDeletion();
        if (pod.getStatus().getConditions().stream()
                .anyMatch(condition -> condition.getType().equals("DisruptionTarget"))) {
            workloadOfEvicted.put(uid, workload);
        }
        if (lives && pod.getSpec().getNodeName() == null) {
            waiting.add(uid);
        } else {
            waiting.remove(uid);
        }
        // A Job's pod serves nobody, so its end is no outage.
        if (pod.getSpec().getRestartPolicy().equals("Always")) {
            trackReadiness(workload, uid, lives && Kubelet.ready(pod));
        }
    }

    private void trackReadiness(String workload, String uid, boolean serves) {
        Set<String> pods = ready.get(workload);
        if (serves) {
            ready.computeIfAbsent(workload, name -> new HashSet<>()).add(uid);
        } else if (pods != null && pods.remove(uid) && pods.isEmpty()) {
            outages++;
        }
    }

    private void sumUp() {
        double now = clock.getAsDouble();
        double seconds = now - summedUntil;
        priceSeconds += seconds * hourlyBill();
        waitedSeconds += seconds * waiting.size();
        outageSeconds += seconds * ready.values().stream().filter(Set::isEmpty).count();
        summedUntil = now;
    }
}
