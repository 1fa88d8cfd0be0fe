package io.plimsoll.sandbox;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.NodeFacts;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Binds pods oldest first, each to the node that scores best among those that it fits. */
final class SandboxScheduler {
    private SandboxScheduler() {}

    /** Returns how many pods have newly become unschedulable. */
    static int run(Supplier<ClusterState> state, SandboxPods pods, NodeScoring scoring, int mostBindings) {
        List<Pod> all = pods.all();
        List<Pod> waiting = all.stream()
                .filter(pod -> pod.status().node() == null && pod.status().phase() != PodStatus.Phase.GATED)
                .toList();
        if (waiting.isEmpty()) {
            return 0;
        }
        ClusterState cluster = state.get();
        Placement placement = new Placement(cluster);
        Map<String, Host> hosts = new LinkedHashMap<>();
        // An unready node takes no pod, but is a topology domain like any other.
        List<Host> ready = new ArrayList<>();
        for (Node node : cluster.nodes()) {
            Host host = placement.add(NodeFacts.of(node, node.marks()), Resources.NONE);
            hosts.put(node.name(), host);
            if (node.status().ready()) {
                ready.add(host);
            }
        }
        all.forEach(pod ->
                Optional.ofNullable(hosts.get(pod.status().node())).ifPresent(host -> placement.place(pod, host)));

        int newlyUnschedulable = 0;
        int bindings = 0;
        for (Pod pod : waiting) {
            List<Host> feasible =
                    ready.stream().filter(host -> placement.fits(pod, host)).toList();
            if (!feasible.isEmpty()) {
                if (bindings++ == mostBindings) {
                    break;
                }
                Host best = scoring.choose(pod, feasible);
                placement.place(pod, best);
                pods.update(
                        pod, new PodStatus(PodStatus.Phase.BOUND, best.facts().name(), null, null));
            } else if (pod.status().phase() == PodStatus.Phase.QUEUED) {
                pods.update(pod, new PodStatus(PodStatus.Phase.UNSCHEDULABLE, null, null, null));
                newlyUnschedulable++;
            }
        }
        return newlyUnschedulable;
    }
}
