package io.plimsoll.whatif.dump;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodAffinityTerm;
import io.plimsoll.model.reason.Words;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.volume.ClusterStorage;
import io.plimsoll.model.volume.VolumeClaim;
import io.plimsoll.whatif.dump.parser.Dump;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Warns of objects that a dump lacks and that could change the answer. */
final class MissingObjects {
    private static final int MAX_NAMED = 5;
    private static final String SYSTEM = "kube-system";
    private static final Set<String> BUILT_IN = Set.of(SYSTEM, "kube-public", "kube-node-lease", "default");

    private MissingObjects() {}

    static List<String> of(Dump dump) {
        ClusterState state = dump.state();
        Stream<Optional<String>> general = Stream.of(
                namespaces(state).filter(unused -> dump.missingPods().isEmpty()),
                namespaceLabels(state),
                pdbs(dump),
                lacks(dump, "Service", dump.kinds().contains("Deployment"), "none selects on pod-template-hash"),
                nodes(state),
                sizes(state));
        return Stream.concat(general, storage(dump)).flatMap(Optional::stream).toList();
    }

    /** Lists the first few names in alphabetical order, and says how many more there are. */
    static String firstFew(Stream<String> names) {
        return Words.firstFew(names.distinct().sorted().toList(), MAX_NAMED);
    }

    /** Unless told otherwise, {@code get} reads one namespace, and {@code cluster-info dump} adds kube-system. */
    private static Optional<String> namespaces(ClusterState state) {
        Set<String> seen = state.pods().stream().map(Pod::namespace).collect(Collectors.toSet());
        boolean several = seen.stream().filter(name -> !name.equals(SYSTEM)).count() > 1;
        boolean noOthers = !state.namespaces().isEmpty()
                && seen.contains(SYSTEM)
                && state.namespaces().keySet().stream()
                        .allMatch(name -> seen.contains(name) || BUILT_IN.contains(name));
        return several || noOthers
                ? Optional.empty()
                : Optional.of(
                        "The dump has pods of only these namespaces: " + firstFew(seen.stream())
                                + ". If others have pods too, nodes look emptier than they are. Give kubectl --all-namespaces.");
    }

    private static Optional<String> namespaceLabels(ClusterState state) {
        boolean needed = state.pods().stream()
                .map(pod -> pod.demands().interPod())
                .flatMap(rules -> Stream.concat(rules.affinity().stream(), rules.antiAffinity().stream()))
                .map(PodAffinityTerm::namespaceSelector)
                .anyMatch(selector ->
                        !selector.equals(LabelSelector.NOTHING) && !selector.equals(LabelSelector.EVERYTHING));
        return needed && state.namespaces().isEmpty()
                ? Optional.of(
                        "Pod affinities select namespaces by label, and the dump has no Namespaces, so each is assumed"
                                + " to have only the label of its name. Add: kubectl get ns -o json")
                : Optional.empty();
    }

    private static Optional<String> pdbs(Dump dump) {
        return Optional.of("The dump has no PodDisruptionBudgets (PDBs), so none is assumed to hold back a drain."
                        + " If the cluster has any, add: kubectl get pdb -A -o json")
                .filter(warning -> !dump.kinds().contains("PodDisruptionBudget"));
    }

    private static Optional<String> nodes(ClusterState state) {
        Set<String> known = state.nodes().stream().map(Node::name).collect(Collectors.toSet());
        return warningAbout(
                "Pods run on nodes that are not in the dump, and are not planned for: ",
                state.pods().stream()
                        .flatMap(pod -> Stream.ofNullable(pod.status().node()))
                        .filter(node -> !known.contains(node)));
    }

    private static Optional<String> sizes(ClusterState state) {
        return warningAbout(
                "Nodes report no allocatable CPU, so no pod is placed on them: ",
                state.nodes().stream()
                        .filter(node -> node.allocatable().get(Resources.CPU) == 0)
                        .map(Node::name));
    }

    static Optional<String> warningAbout(String start, Stream<String> names) {
        return Optional.of(firstFew(names)).filter(text -> !text.isEmpty()).map(text -> start + text + ".");
    }

    /** Warns of missing objects that the pods' volumes need. */
    private static Stream<Optional<String>> storage(Dump dump) {
        ClusterStorage storage = dump.state().storage();
        List<String> used = dump.state().pods().stream()
                .flatMap(pod -> pod.demands().claims().stream().map(claim -> pod.namespace() + "/" + claim))
                .toList();
        List<VolumeClaim> claims = used.stream()
                .flatMap(name -> Stream.ofNullable(storage.claims().get(name)))
                .toList();
        List<String> volumes = claims.stream()
                .filter(claim -> claim.state() == VolumeClaim.State.BOUND)
                .map(VolumeClaim::volume)
                .toList();
        List<String> classes = claims.stream()
                .filter(claim -> claim.state() == VolumeClaim.State.PENDING)
                .map(claim -> claim.traits().storageClass())
                .filter(name -> !name.isEmpty())
                .toList();
        boolean provisions = classes.stream().anyMatch(storage.classes()::containsKey);
        boolean published = provisions && !storage.driversPublishingCapacity().isEmpty();
        return Stream.of(
                missing("PersistentVolumeClaims", "pvc,pv -A", used, storage.claims()),
                missing("PersistentVolumes", "pv", volumes, storage.volumes()),
                missing("StorageClasses", "sc", classes, storage.classes()),
                lacks(dump, "CSINode", !claims.isEmpty(), "no node has a limit on attached volumes"),
                lacks(dump, "CSIDriver", provisions, "there is room for any new volume"),
                lacks(dump, "CSIStorageCapacity", published, "drivers that publish their capacity have none left"));
    }

    private static Optional<String> missing(String kinds, String resources, List<String> needed, Map<String, ?> known) {
        String start = " that are in use are not in the dump, so their pods are neither moved nor given a new node: ";
        return warningAbout(kinds + start, needed.stream().filter(name -> !known.containsKey(name)))
                .map(warning -> warning + " Add: kubectl get " + resources + " -o json");
    }

    private static Optional<String> lacks(Dump dump, String kind, boolean needed, String assumption) {
        return needed && !dump.kinds().contains(kind)
                ? Optional.of("The dump has no " + kind + " objects, so it is assumed that " + assumption + ".")
                : Optional.empty();
    }
}
