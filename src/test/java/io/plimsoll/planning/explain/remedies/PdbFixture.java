package io.plimsoll.planning.explain.remedies;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.DaemonSet;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.volume.ClusterStorage;
import io.plimsoll.sandbox.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds pods and PDBs in kube-system, with labels written as {@code key=value}. */
final class PdbFixture {
    private final List<Pod> pods = new ArrayList<>();
    private final List<DaemonSet> daemonSets = new ArrayList<>();
    private final List<DisruptionBudget> added = new ArrayList<>();

    Pod add(String kind, String owner, String... labels) {
        String name = owner + "-" + pods.size();
        Pod pod = new Pod(
                name,
                name,
                Instant.EPOCH,
                shape(kind, owner, labels),
                new PodStatus(PodStatus.Phase.READY, "n1", null, null));
        pods.add(pod);
        return pod;
    }

    void daemonSetWithoutPods(String name, String... labels) {
        daemonSets.add(new DaemonSet(name, shape("DaemonSet", name, labels)));
    }

    /** Adds a PDB whose status counts the pods that have been added so far. */
    DisruptionBudget pdb(String name, int minAvailable, String... labels) {
        LabelSelector selector = LabelSelector.of(parse(labels));
        int expected = (int) pods.stream()
                .filter(pod -> selector.matches(pod.shape().labels()))
                .count();
        DisruptionBudget pdb = new DisruptionBudget(
                "kube-system",
                name,
                selector,
                "minAvailable " + minAvailable,
                new DisruptionBudget.Status(Math.max(0, expected - minAvailable), expected, expected, minAvailable));
        added.add(pdb);
        return pdb;
    }

    List<Pod> matching(LabelSelector selector) {
        return pods.stream()
                .filter(pod -> selector.matches(pod.shape().labels()))
                .toList();
    }

    PdbCoverage coverage() {
        return coverage(added);
    }

    PdbCoverage coverage(List<DisruptionBudget> pdbs) {
        return new PdbCoverage(new ClusterState(
                Instant.EPOCH,
                List.of(),
                pods,
                daemonSets,
                pdbs,
                Set.of(),
                Map.of(),
                ClusterStorage.NONE,
                null,
                Map.of(),
                Set.of(),
                Deployments.UNKNOWN,
                null));
    }

    private static PodShape shape(String kind, String owner, String... labels) {
        PodShape plain = Workload.named(owner).shape();
        return new PodShape(
                "kube-system",
                parse(labels),
                new ControllerRef(kind.equals("Job") ? "batch/v1" : "apps/v1", kind, owner, kind + owner),
                plain.role(),
                plain.demands(),
                plain.eviction(),
                null,
                null);
    }

    private static Map<String, String> parse(String... labels) {
        return Stream.of(labels)
                .map(label -> label.split("=", 2))
                .collect(Collectors.toMap(label -> label[0], label -> label[1]));
    }
}
