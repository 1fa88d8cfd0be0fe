package io.plimsoll.testing.market;

import io.plimsoll.sandbox.DefaultScoring;
import io.plimsoll.sandbox.ReplicaSetScaling;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * A cluster on virtual time that can buy from the {@link Offer#CATALOGUE}. Its scheduler scores nodes, and its
 * ReplicaSets scale in, as Kubernetes does by default.
 */
public final class Market {
    private static final int MAX_GROUP_SIZE = 1000;
    private static final double MEBIBYTES_PER_GIBIBYTE = 1024;

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("market");
    private final Map<Offer, GroupFixture> groups = new LinkedHashMap<>();
    private final ReplicaSetScaling replicaSets;

    /** @param boot a node boots in from one to one and a half times this */
    public Market(long seed, Duration boot) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        cluster.sandbox().scoreNodesBy(new DefaultScoring(cluster.sandbox().nodes(), random));
        replicaSets = new ReplicaSetScaling(cluster.sandbox().pods(), world.clock(), random);
        for (Offer offer : Offer.CATALOGUE) {
            GroupFixture group = cluster.group(offer.name(), 0, MAX_GROUP_SIZE)
                    .of(GroupFixture.node(
                            offer.allocatableMilliCpu() / 1000.0,
                            offer.allocatableMemoryMiB() / MEBIBYTES_PER_GIBIBYTE))
                    .price(offer.hourlyPrice());
            group.slice().bootIn(() -> boot.plusMillis(random.nextLong(boot.toMillis() / 2 + 1)));
            groups.put(offer, group);
        }
    }

    public static Workload workload(App app) {
        return Workload.named(app.name())
                .cpu(app.milliCpu() / 1000.0)
                .memoryGib(app.memoryMiB() / MEBIBYTES_PER_GIBIBYTE);
    }

    public Simulation world() {
        return world;
    }

    public ClusterFixture cluster() {
        return cluster;
    }

    public void scale(Workload workload, int replicas) {
        replicaSets.scale(workload, replicas);
    }

    /** Returns the price of every machine that has been ordered and not yet deleted. */
    public double hourlyBill() {
        double bill = 0;
        for (Map.Entry<Offer, GroupFixture> group : groups.entrySet()) {
            bill += group.getKey().hourlyPrice() * group.getValue().target();
        }
        return bill;
    }

    /** Returns how many pods have no node. */
    public long waitingPods() {
        return cluster.sandbox().pods().all().stream()
                .filter(pod -> pod.status().node() == null)
                .count();
    }
}
