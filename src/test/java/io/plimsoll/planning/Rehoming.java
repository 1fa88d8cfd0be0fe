package io.plimsoll.planning;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Node;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.cluster.Taint;
import io.plimsoll.planning.survey.Capacity;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.NodeFacts;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Searches all the ways in which the pods of some nodes could move to the others. It shares only the filters with the planner. */
final class Rehoming {
    private final Placement placement;
    private final List<Host> staying = new ArrayList<>();
    private final List<Pod> homeless = new ArrayList<>();

    private Rehoming(ClusterState cluster, Set<String> going) {
        placement = new Placement(cluster);
        for (Node node : cluster.nodes()) {
            boolean goes = going.contains(node.name());
            Host host = placement.add(NodeFacts.of(node, node.marks()), Resources.NONE);
            cluster.pods().stream()
                    .filter(pod -> node.name().equals(pod.status().node()) && !pod.terminating())
                    .forEach(pod -> {
                        if (goes && !pod.tiedToNode()) {
                            homeless.add(pod);
                        } else {
                            placement.place(pod, host);
                        }
                    });
            if (goes) {
                placement.taint(host, List.of(Taint.CORDON));
            } else {
                staying.add(host);
            }
        }
        homeless.sort(Capacity.LARGEST_FIRST);
    }

    static boolean possible(ClusterState cluster, Set<String> going) {
        Rehoming search = new Rehoming(cluster, going);
        return search.places(search.homeless);
    }

    /** A pod that fits nowhere yet may be waiting for a partner, so the first that fits somewhere goes next. */
    private boolean places(List<Pod> pods) {
        for (Pod pod : pods) {
            List<Host> open =
                    staying.stream().filter(host -> placement.fits(pod, host)).toList();
            if (!open.isEmpty()) {
                List<Pod> rest = pods.stream().filter(other -> other != pod).toList();
                return open.stream()
                        .anyMatch(host -> placement.trial(() -> {
                            placement.place(pod, host);
                            return places(rest);
                        }));
            }
            if (!pod.demands().neighbours().mayGainRoom()) {
                return false;
            }
        }
        return pods.isEmpty();
    }
}
