package io.plimsoll.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.selector.NodeSelectorTerm;
import io.plimsoll.model.volume.ClusterStorage;
import io.plimsoll.model.volume.PersistentVolume;
import io.plimsoll.model.volume.StorageClass;
import io.plimsoll.model.volume.VolumeClaim;
import io.plimsoll.model.volume.VolumeTraits;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.NodeFacts;
import io.plimsoll.scheduling.Placement;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Shows that checking and placing one pod costs about the same however many pods there are. */
class PlacementBenchmark {

    private static final int PODS_PER_NODE = 20;
    private static final int REPLICAS = 10;
    private static final int ROUNDS = 5;
    private static final VolumeTraits DISK = new VolumeTraits("local", 1, List.of(), false, "");

    @Test
    void placesPodsThatUseEveryIndexedFilter() {
        for (int pods : List.of(2_000, 8_000, 32_000)) {
            ClusterState cluster = cluster(pods);
            long best = LongStream.range(0, ROUNDS)
                    .map(round -> cpuNanosToPlace(cluster))
                    .min()
                    .orElseThrow();
            System.out.printf("%d pods: %.1f microseconds of CPU a pod%n", pods, best / 1e3 / pods);
        }
    }

    private static long cpuNanosToPlace(ClusterState cluster) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        Placement placement = new Placement(cluster);
        List<Host> hosts = IntStream.range(0, cluster.pods().size() / PODS_PER_NODE)
                .mapToObj(i -> placement.add(node(i), Resources.NONE))
                .toList();
        int fitted = 0;
        for (int i = 0; i < cluster.pods().size(); i++) {
            fitted += placement
                            .placeOnFirst(cluster.pods().get(i), List.of(hosts.get(i % hosts.size())))
                            .isPresent()
                    ? 1
                    : 0;
        }
        long spent = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        assertThat(fitted).isEqualTo(cluster.pods().size());
        return spent;
    }

    /** As in StatefulSets, each pod has a shape and a claim of its own. Its free volume is on one node. */
    private static ClusterState cluster(int count) {
        int nodes = count / PODS_PER_NODE;
        List<Pod> pods = new ArrayList<>();
        List<VolumeClaim> claims = new ArrayList<>();
        List<PersistentVolume> volumes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String name = "pod-" + i;
            Workload workload = Workload.named("app-" + i / REPLICAS);
            workload.near(workload, "region")
                    .oneAtMostPer(Node.HOSTNAME_LABEL)
                    .spreadOver(Node.ZONE_LABEL, false)
                    .onHostPort(1000 + i / nodes)
                    .claiming(name);
            pods.add(new Pod(
                    name,
                    name,
                    Instant.EPOCH,
                    workload.shape(),
                    new PodStatus(PodStatus.Phase.QUEUED, null, null, null)));
            claims.add(new VolumeClaim(
                    "default", name, VolumeClaim.State.PENDING, "", DISK, LabelSelector.EVERYTHING, null, null));
            LabelSelector host =
                    LabelSelector.of(Map.of(Node.HOSTNAME_LABEL, node(i % nodes).name()));
            volumes.add(new PersistentVolume(
                    name, Map.of(), DISK, List.of(new NodeSelectorTerm(host, List.of())), "lvm", name, true));
        }
        ClusterStorage storage = ClusterStorage.of(
                claims, volumes, List.of(new StorageClass("local", "lvm", true, List.of())), List.of(), List.of());
        return new ClusterState(
                Instant.EPOCH,
                List.of(),
                pods,
                List.of(),
                List.of(),
                Set.of(),
                Map.of(),
                storage,
                null,
                Map.of(),
                Set.of(),
                Deployments.UNKNOWN,
                null);
    }

    private static NodeFacts node(int i) {
        String name = "node-" + i;
        return new NodeFacts(
                name,
                Map.of(Node.HOSTNAME_LABEL, name, Node.ZONE_LABEL, "zone-" + i % 2, "region", "one"),
                List.of(),
                Resources.NONE.with(Resources.PODS, 110),
                Map.of("lvm", 100));
    }
}
