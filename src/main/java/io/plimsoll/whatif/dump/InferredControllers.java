package io.plimsoll.whatif.dump;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.DaemonSet;
import io.plimsoll.model.pod.NodeConstraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.SchedulingDemands;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.selector.NodeSelectorTerm;
import io.plimsoll.model.selector.Requirement;
import io.plimsoll.whatif.dump.parser.Dump;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Infers the controllers of kinds that a dump lacks from its pods' owner references. */
final class InferredControllers {
    private static final String DAEMON_SET = "DaemonSet";

    private InferredControllers() {}

    static ClusterState addTo(Dump dump, List<String> warnings) {
        ClusterState state = dump.state();
        List<ControllerRef> assumed = state.pods().stream()
                .flatMap(pod -> pod.controller().stream())
                .filter(owner -> owner.replacesPods() && !dump.kinds().contains(owner.kind()))
                .distinct()
                .toList();
        if (!assumed.isEmpty()) {
            warnings.add("The dump has no "
                    + MissingObjects.firstFew(assumed.stream().map(owner -> owner.kind() + "s"))
                    + ", so those that pods name as their controller are assumed to exist.");
        }
        return new ClusterState(
                state.heardAt(),
                state.nodes(),
                state.pods(),
                dump.kinds().contains(DAEMON_SET) ? state.daemonSets() : daemonSets(state, warnings),
                state.disruptionBudgets(),
                Stream.concat(state.controllerUids().stream(), assumed.stream().map(ControllerRef::uid))
                        .collect(Collectors.toUnmodifiableSet()),
                state.namespaces(),
                state.storage(),
                state.otherAutoscaler(),
                state.jobs(),
                state.deviceResources(),
                dump.kinds().contains("Deployment") ? state.deployments() : Deployments.UNKNOWN,
                state.karpenterPools());
    }

    private static List<DaemonSet> daemonSets(ClusterState state, List<String> warnings) {
        Map<String, List<Pod>> bySet = new TreeMap<>();
        for (Pod pod : state.pods()) {
            pod.controller()
                    .filter(owner -> owner.kind().equals(DAEMON_SET))
                    .ifPresent(owner -> bySet.computeIfAbsent(
                                    pod.namespace() + "/" + owner.name(), first -> new ArrayList<>())
                            .add(pod));
        }
        warnings.add(
                bySet.isEmpty()
                        ? "The dump has no DaemonSets and no pods of any, so new nodes are assumed to run none."
                        : "The dump has no DaemonSets, so they were inferred from their pods: "
                                + MissingObjects.firstFew(bySet.keySet().stream()) + ".");
        List<PoolLabel> pools = state.nodes().stream()
                .filter(node -> node.status().ready())
                .flatMap(node -> PoolLabel.of(node).stream())
                .distinct()
                .toList();
        return bySet.values().stream()
                .map(pods -> daemonSet(pods, state.nodes(), pools))
                .toList();
    }

    /**
     * Rebuilds a DaemonSet from its pods. A pod's node affinity names its own node and hides the DaemonSet's, so the
     * DaemonSet is assumed to avoid exactly the pools in which it has no pod.
     */
    private static DaemonSet daemonSet(List<Pod> pods, List<Node> nodes, List<PoolLabel> pools) {
        Pod newest = Collections.max(pods, Comparator.comparing(Pod::createdAt));
        Set<String> names = pods.stream()
                .map(pod -> Objects.toString(pod.status().node(), ""))
                .collect(Collectors.toSet());
        List<Node> hosts =
                nodes.stream().filter(node -> names.contains(node.name())).toList();
        List<Requirement> avoided = pools.stream()
                .filter(pool -> hosts.stream().noneMatch(pool::holds))
                .map(pool -> new Requirement(pool.label(), Requirement.Operator.NOT_IN, List.of(pool.name())))
                .toList();
        SchedulingDemands asked = newest.demands();
        NodeConstraints anywhere = new NodeConstraints(
                asked.nodeConstraints().selector(),
                avoided.isEmpty() ? List.of() : List.of(new NodeSelectorTerm(new LabelSelector(avoided), List.of())),
                asked.nodeConstraints().tolerations());
        SchedulingDemands demands = new SchedulingDemands(
                asked.requests(),
                anywhere,
                asked.interPod(),
                asked.claims(),
                asked.priority(),
                asked.scheduler(),
                asked.unsimulated(),
                asked.neverPreempts(),
                asked.ephemeralClaims(),
                asked.runtimeClass());
        return new DaemonSet(
                newest.controller().orElseThrow().name(), newest.shape().withDemands(demands));
    }
}
