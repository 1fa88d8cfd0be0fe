package io.plimsoll.planning.explain.remedies;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.pod.DaemonSet;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.scheduling.index.SelectorIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Tells which PodDisruptionBudgets cover which pods. It builds its indexes on first use. */
public final class PdbCoverage {
    private final ClusterState cluster;
    private final Map<String, List<DisruptionBudget>> pdbsByNamespace;
    private final Map<String, SelectorIndex<DisruptionBudget>> indexes = new HashMap<>();
    private final IdentityHashMap<PodShape, List<DisruptionBudget>> byShape = new IdentityHashMap<>();
    private final Map<String, List<Pod>> pods = new HashMap<>();
    private final Map<String, Map<DisruptionBudget, List<Pod>>> covered = new HashMap<>();

    public PdbCoverage(ClusterState cluster) {
        this.cluster = cluster;
        this.pdbsByNamespace =
                cluster.disruptionBudgets().stream().collect(Collectors.groupingBy(DisruptionBudget::namespace));
    }

    /** Returns the PDBs that cover the pod, sorted by name. */
    public List<DisruptionBudget> covering(Pod pod) {
        List<DisruptionBudget> covering = byShape.get(pod.shape());
        if (covering == null) {
            covering = indexes.computeIfAbsent(pod.namespace(), this::index)
                    .candidates(pod.shape().labels())
                    .filter(pdb -> pdb.covers(pod))
                    .sorted(Comparator.comparing(DisruptionBudget::name))
                    .toList();
            byShape.put(pod.shape(), covering);
        }
        return covering;
    }

    public List<Pod> podsOf(DisruptionBudget pdb) {
        return covered.computeIfAbsent(pdb.namespace(), this::podsByPdb).getOrDefault(pdb, List.of());
    }

    List<DisruptionBudget> pdbsIn(String namespace) {
        return pdbsByNamespace.getOrDefault(namespace, List.of());
    }

    public List<Pod> podsIn(String namespace) {
        if (pods.isEmpty()) {
            pods.putAll(cluster.pods().stream().collect(Collectors.groupingBy(Pod::namespace)));
        }
        return pods.getOrDefault(namespace, List.of());
    }

    /** Returns the pod shapes of the namespace's DaemonSets, which may have no pod now but one on the next node. */
    List<PodShape> daemonsIn(String namespace) {
        return cluster.daemonSets().stream()
                .filter(daemonSet -> daemonSet.namespace().equals(namespace))
                .map(DaemonSet::shape)
                .toList();
    }

    private Map<DisruptionBudget, List<Pod>> podsByPdb(String namespace) {
        Map<DisruptionBudget, List<Pod>> found = new HashMap<>();
        for (Pod pod : podsIn(namespace)) {
            covering(pod)
                    .forEach(pdb -> found.computeIfAbsent(pdb, unused -> new ArrayList<>())
                            .add(pod));
        }
        return found;
    }

    private SelectorIndex<DisruptionBudget> index(String namespace) {
        SelectorIndex<DisruptionBudget> index = new SelectorIndex<>();
        pdbsIn(namespace).forEach(pdb -> index.add(pdb, pdb.selector()));
        return index;
    }
}
