package io.plimsoll.kubernetes.client;

import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterEvent;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.CustomObjects;
import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.kubernetes.NodeObjects;
import io.plimsoll.kubernetes.Observation;
import io.plimsoll.kubernetes.client.transport.ApiServerClient;
import io.plimsoll.kubernetes.client.watch.ClusterWatches;
import io.plimsoll.kubernetes.client.watch.ResourceRequests;
import io.plimsoll.kubernetes.resources.WatchedKinds;
import io.plimsoll.model.cluster.AutoscalerStatusReport;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.ReplicaSetReading;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Connects to one real cluster: it holds the watches, and makes the calls. */
final class Fabric8Connection implements ClusterConnection {

    private final ApiServerClient server;
    private final WatchedKinds kinds;
    private final ClusterWatches watches;
    private final NodeClient nodes;

    Fabric8Connection(ApiServerClient server, WatchedKinds kinds, ClusterWatches watches) {
        this.server = server;
        this.kinds = kinds;
        this.watches = watches;
        this.nodes = new NodeClient(server);
    }

    @Override
    public Observation observe() {
        return watches.observe();
    }

    @Override
    public Optional<Node> readNode(String name) {
        return nodes.read(name, server.newDeadline()).flatMap(kinds.nodes()::convert);
    }

    @Override
    public List<Pod> readPods(String node) {
        return new ResourceRequests<>(server, kinds.pods().where("spec.nodeName=" + node)).listNow("");
    }

    @Override
    public Set<String> readNodeUids() {
        return Set.copyOf(
                new ResourceRequests<>(server, WatchedKinds.uids(kinds.nodes().type())).listNow(""));
    }

    @Override
    public boolean cordonNode(String name, String uid, String operationId) {
        return nodes.edit(name, uid, node -> node.cordon(operationId));
    }

    @Override
    public boolean cordonNodeKeepingTraffic(String name, String uid, String operationId) {
        return nodes.edit(name, uid, node -> node.cordonKeepingTraffic(operationId));
    }

    @Override
    public void uncordonNode(String name, String uid, String operationId) {
        nodes.edit(name, uid, node -> node.uncordon(operationId));
    }

    @Override
    public void removeClusterAutoscalerTaints(String name, String uid) {
        nodes.edit(name, uid, node -> node.removeTaints(Taint::setByClusterAutoscaler));
    }

    @Override
    public void setDeletionCandidate(String name, String uid, boolean on) {
        nodes.edit(name, uid, node -> node.setDeletionCandidate(kinds.installation(), on));
    }

    @Override
    public EvictionResult evict(Pod pod) {
        return PodEvictor.evict(server, pod);
    }

    @Override
    public Optional<ReplicaSetReading> readReplicaSet(Pod pod) {
        return new ReplicaSetReader(server, kinds.deployments().deployments()).read(pod);
    }

    @Override
    public boolean detachPod(Pod pod, String operationId) {
        return new PodDetacher(server).detach(pod, operationId);
    }

    @Override
    public boolean reattachPod(Pod pod) {
        return new PodDetacher(server).reattach(pod);
    }

    @Override
    public boolean mayStartFirst() {
        return new AccessReviewer(server).mayStartFirst(kinds.deployments().all());
    }

    @Override
    public void publish(ClusterEvent event) {
        new EventPublisher(server).publish(event);
    }

    @Override
    public Optional<String> writeStatus(AutoscalerStatusReport status, Instant now) {
        return new StatusConfigMap(server, kinds).write(status, now);
    }

    @Override
    public List<ClusterProblem> missingDrainPermissions() {
        return new AccessReviewer(server).missingToDrain();
    }

    @Override
    public NodeObjects nodeObjects() {
        return nodes;
    }

    @Override
    public CustomObjects customObjects() {
        return new CustomObjectClient(server);
    }

    @Override
    public void close() {
        watches.close();
        server.close();
    }
}
