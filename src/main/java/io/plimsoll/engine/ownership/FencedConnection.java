package io.plimsoll.engine.ownership;

import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterEvent;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.CustomObjects;
import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.kubernetes.NodeObjects;
import io.plimsoll.kubernetes.Observation;
import io.plimsoll.model.cluster.AutoscalerStatusReport;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.ReplicaSetReading;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Sends writes to a cluster only while this replica owns it. The journal's check is not enough, because one commit may
 * be followed by many writes, such as a node's evictions.
 */
public record FencedConnection(ClusterConnection connection, BooleanSupplier stillOwned) implements ClusterConnection {
    @Override
    public Observation observe() {
        return connection.observe();
    }

    @Override
    public Optional<Node> readNode(String name) {
        return connection.readNode(name);
    }

    @Override
    public List<Pod> readPods(String node) {
        return connection.readPods(node);
    }

    @Override
    public Set<String> readNodeUids() {
        return connection.readNodeUids();
    }

    @Override
    public boolean cordonNode(String name, String uid, String operationId) {
        return ifOwned().cordonNode(name, uid, operationId);
    }

    @Override
    public boolean cordonNodeKeepingTraffic(String name, String uid, String operationId) {
        return ifOwned().cordonNodeKeepingTraffic(name, uid, operationId);
    }

    @Override
    public void uncordonNode(String name, String uid, String operationId) {
        ifOwned().uncordonNode(name, uid, operationId);
    }

    @Override
    public void removeClusterAutoscalerTaints(String name, String uid) {
        ifOwned().removeClusterAutoscalerTaints(name, uid);
    }

    @Override
    public void setDeletionCandidate(String name, String uid, boolean on) {
        ifOwned().setDeletionCandidate(name, uid, on);
    }

    @Override
    public EvictionResult evict(Pod pod) {
        return ifOwned().evict(pod);
    }

    @Override
    public Optional<ReplicaSetReading> readReplicaSet(Pod pod) {
        return connection.readReplicaSet(pod);
    }

    @Override
    public boolean detachPod(Pod pod, String operationId) {
        return ifOwned().detachPod(pod, operationId);
    }

    @Override
    public boolean reattachPod(Pod pod) {
        return ifOwned().reattachPod(pod);
    }

    @Override
    public boolean mayStartFirst() {
        return connection.mayStartFirst();
    }

    @Override
    public void publish(ClusterEvent event) {
        ifOwned().publish(event);
    }

    @Override
    public Optional<String> writeStatus(AutoscalerStatusReport status, Instant now) {
        return ifOwned().writeStatus(status, now);
    }

    @Override
    public List<ClusterProblem> missingDrainPermissions() {
        return connection.missingDrainPermissions();
    }

    @Override
    public NodeObjects nodeObjects() {
        return ifOwned().nodeObjects();
    }

    @Override
    public CustomObjects customObjects() {
        return ifOwned().customObjects();
    }

    @Override
    public void close() {
        connection.close();
    }

    private ClusterConnection ifOwned() {
        if (!stillOwned.getAsBoolean()) {
            throw new ClusterException(
                    new ClusterProblem(ClusterProblem.Kind.UNREACHABLE, "This replica no longer owns the cluster."));
        }
        return connection;
    }
}
