package io.plimsoll.planning.disruption;

import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.InterPodConstraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.SchedulingDemands;
import io.plimsoll.planning.disruption.eviction.StartFirst;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps on a vacated node a stand-in for each pod whose replacement starts first. The scheduler places the new pod
 * while the old one still counts for affinity and spread, though without its {@code pod-template-hash}.
 */
final class LingeringPods {
    private static final String SUFFIX = "/lingering";

    private final Placement placement;
    private final StartFirst startFirst;
    private final IdentityHashMap<PodShape, PodShape> shapes = new IdentityHashMap<>();

    LingeringPods(Placement placement, StartFirst startFirst) {
        this.placement = placement;
        this.startFirst = startFirst;
    }

    /** Adds the stand-in, if one is needed, for a pod that has just been taken off the host. */
    void leaveBehind(Pod pod, NodeState node, Host host) {
        if (!pod.demands().interPod().equals(InterPodConstraints.ANY)
                && node.managed()
                && node.name().equals(pod.status().node())
                && startFirst.applies(pod, node.group().policy().scaleDown().drain())) {
            PodShape shape = shapes.computeIfAbsent(pod.shape(), LingeringPods::standIn);
            placement.place(new Pod(pod.uid() + SUFFIX, pod.name(), pod.createdAt(), shape, pod.status()), host);
        }
    }

    void removeFrom(Host host) {
        host.pods().stream()
                .filter(pod -> pod.uid().endsWith(SUFFIX))
                .toList()
                .forEach(pod -> placement.remove(pod, host));
    }

    /** Leaves out all that only matters on the node itself, which takes no more pods. */
    private static PodShape standIn(PodShape shape) {
        SchedulingDemands demands = shape.demands();
        return shape.detachedBy("")
                .withDemands(new SchedulingDemands(
                        Resources.NONE,
                        demands.nodeConstraints(),
                        new InterPodConstraints(
                                List.of(),
                                demands.interPod().affinity(),
                                demands.interPod().antiAffinity(),
                                List.of()),
                        List.of(),
                        demands.priority(),
                        demands.scheduler(),
                        List.of(),
                        false,
                        Map.of(),
                        null));
    }
}
