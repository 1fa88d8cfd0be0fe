package io.plimsoll.kubernetes;

import io.plimsoll.model.cluster.AutoscalerStatusReport;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.ReplicaSetReading;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A live connection to one cluster. Only {@link #observe} answers from memory. Every other method is a blocking call
 * with a deadline of ten seconds, is safe to repeat, and throws {@link ClusterException}.
 */
public interface ClusterConnection extends AutoCloseable {
    Observation observe();

    /** Reads from the API server, not from a cache. */
    Optional<Node> readNode(String name);

    /** Reads the pods bound to a node from the API server, not from a cache. */
    List<Pod> readPods(String node);

    /** Reads the UIDs of all nodes from the API server, not from a cache. */
    Set<String> readNodeUids();

    /**
     * Taints and cordons a node in one write, both marked with the operation's id. A cordon that is already there
     * stays someone else's.
     *
     * @return false if there is no longer a node of that name and UID
     */
    boolean cordonNode(String name, String uid, String operationId);

    /** Taints and cordons a node, but without Cluster Autoscaler's taint, so that load balancers keep sending to it. */
    boolean cordonNodeKeepingTraffic(String name, String uid, String operationId);

    /** Takes off the taint and the cordon that are marked with this operation's id, and no others. */
    void uncordonNode(String name, String uid, String operationId);

    /** Takes off the taints that Cluster Autoscaler sets. */
    void removeClusterAutoscalerTaints(String name, String uid);

    /** Sets or removes our PreferNoSchedule taint on an unneeded node. Another autoscaler's stays as it is. */
    void setDeletionCandidate(String name, String uid, boolean on);

    /** Asks the Eviction API to evict the pod with this very UID. */
    EvictionResult evict(Pod pod);

    /** Reads the pod's ReplicaSet and its Deployment from the API server. It is empty if the pod lacks either. */
    Optional<ReplicaSetReading> readReplicaSet(Pod pod);

    /**
     * Takes the pod from its ReplicaSet in one write, marked with the operation's id. The ReplicaSet stays its owner,
     * so deleting the Deployment still deletes it.
     *
     * @return false if the pod has gone, is terminating or is no longer that ReplicaSet's
     */
    boolean detachPod(Pod pod, String operationId);

    /**
     * Gives a detached pod back to its ReplicaSet.
     *
     * @return false if it is no longer detached by the same operation
     */
    boolean reattachPod(Pod pod);

    /** Creates the Event, or renews it if it exists. */
    void publish(ClusterEvent event);

    /**
     * Writes the status ConfigMap, unless another running autoscaler keeps it.
     *
     * @return its UID, if it was written
     */
    Optional<String> writeStatus(AutoscalerStatusReport status, Instant now);

    List<ClusterProblem> missingDrainPermissions();

    /** Asks by access review for all that starting a replacement first needs. */
    boolean mayStartFirst();

    NodeObjects nodeObjects();

    CustomObjects customObjects();

    @Override
    void close();
}
