package io.plimsoll.model.cluster;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.DaemonSet;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.volume.ClusterStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cluster as its watches last showed it.
 *
 * @param heardAt the oldest of the watches' latest events, bookmarks or listings
 * @param controllerUids the UIDs of all ReplicaSets, ReplicationControllers, StatefulSets and Jobs
 * @param namespaces the labels of each namespace
 * @param jobs by their UIDs
 * @param deviceResources the extended resources that DeviceClasses serve; empty where those cannot be read
 * @param karpenterPools the NodePools that can add nodes; null where they cannot be read
 */
public record ClusterState(
        Instant heardAt,
        List<Node> nodes,
        List<Pod> pods,
        List<DaemonSet> daemonSets,
        List<DisruptionBudget> disruptionBudgets,
        Set<String> controllerUids,
        Map<String, Map<String, String>> namespaces,
        ClusterStorage storage,
        @Nullable OtherAutoscaler otherAutoscaler,
        @AddedLater Map<String, JobRetries> jobs,
        @AddedLater Set<String> deviceResources,
        @AddedLater @Nullable Deployments deployments,
        @AddedLater @Nullable List<KarpenterPool> karpenterPools) {
    /** A cluster that has not been read yet. It is stale, so nothing is concluded from its being empty. */
    public static final ClusterState UNREAD = new ClusterState(
            Instant.EPOCH,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            Set.of(),
            Map.of(),
            ClusterStorage.NONE,
            null,
            Map.of(),
            Set.of(),
            Deployments.UNKNOWN,
            null);

    public static final Duration STALE_AFTER = Duration.ofMinutes(2);

    public boolean unread() {
        return heardAt.equals(Instant.EPOCH);
    }

    public ClusterState withHeardAt(Instant time) {
        return copy(time, nodes, pods, storage, otherAutoscaler);
    }

    public ClusterState withoutOtherAutoscaler() {
        return copy(heardAt, nodes, pods, storage, null);
    }

    public Deployments deploymentsOrUnknown() {
        return Objects.requireNonNullElse(deployments, Deployments.UNKNOWN);
    }

    public ClusterState withDeployments(Deployments others) {
        return new ClusterState(
                heardAt,
                nodes,
                pods,
                daemonSets,
                disruptionBudgets,
                controllerUids,
                namespaces,
                storage,
                otherAutoscaler,
                jobs,
                deviceResources,
                others,
                karpenterPools);
    }

    public ClusterState withKarpenterPools(@Nullable List<KarpenterPool> pools) {
        return new ClusterState(
                heardAt,
                nodes,
                pods,
                daemonSets,
                disruptionBudgets,
                controllerUids,
                namespaces,
                storage,
                otherAutoscaler,
                jobs,
                deviceResources,
                deployments,
                pools);
    }

    public boolean stale(Instant now) {
        return now.isAfter(heardAt.plus(STALE_AFTER));
    }

    /** Returns this state with one node and its pods replaced by a fresh read. */
    public ClusterState withNode(Node node, List<Pod> itsPods) {
        Set<String> read = itsPods.stream().map(Pod::uid).collect(Collectors.toSet());
        Stream<Pod> otherPods =
                pods.stream().filter(pod -> !node.name().equals(pod.status().node()) && !read.contains(pod.uid()));
        Stream<Node> otherNodes = nodes.stream().filter(other -> !other.name().equals(node.name()));
        return with(
                Stream.concat(otherNodes, Stream.of(node)).toList(),
                Stream.concat(otherPods, itsPods.stream()).toList());
    }

    public ClusterState with(List<Node> otherNodes, List<Pod> otherPods) {
        return with(otherNodes, otherPods, storage);
    }

    public ClusterState with(List<Node> otherNodes, List<Pod> otherPods, ClusterStorage otherStorage) {
        return copy(heardAt, otherNodes, otherPods, otherStorage, otherAutoscaler);
    }

    private ClusterState copy(
            Instant heardAt,
            List<Node> nodes,
            List<Pod> pods,
            ClusterStorage storage,
            @Nullable OtherAutoscaler other) {
        return new ClusterState(
                heardAt,
                nodes,
                pods,
                daemonSets,
                disruptionBudgets,
                controllerUids,
                namespaces,
                storage,
                other,
                jobs,
                deviceResources,
                deployments,
                karpenterPools);
    }
}
