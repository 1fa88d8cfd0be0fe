package io.plimsoll.sandbox;

import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterEvent;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.CustomObjects;
import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.kubernetes.NodeObjects;
import io.plimsoll.kubernetes.Observation;
import io.plimsoll.model.cluster.AutoscalerStatusReport;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.ReplicaSetReading;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Connects to a sandbox cluster. */
final class SandboxConnection implements ClusterConnection, NodeObjects {
    private final SandboxCluster cluster;
    private final Duration bootTime;
    private final Runnable onClose;

    SandboxConnection(SandboxCluster cluster, Duration bootTime, Runnable onClose) {
        this.cluster = cluster;
        this.bootTime = bootTime;
        this.onClose = onClose;
    }

    @Override
    public Observation observe() {
        return new Observation(cluster.uid(), cluster.state(), List.of());
    }

    @Override
    public Optional<Node> readNode(String name) {
        return cluster.serve(() -> cluster.nodes().find(name));
    }

    @Override
    public List<Pod> readPods(String node) {
        return cluster.serve(() -> cluster.pods().all().stream()
                .filter(pod -> node.equals(pod.status().node()))
                .toList());
    }

    @Override
    public Set<String> readNodeUids() {
        return cluster.serve(() -> cluster.nodes().all().stream().map(Node::uid).collect(Collectors.toSet()));
    }

    @Override
    public boolean cordonNode(String name, String uid, String operationId) {
        return mark(name, uid, marks -> {
            NodeMarks open = marks.withoutDrainMarks();
            List<Taint> taints = new ArrayList<>(open.taints());
            taints.add(new Taint(Taint.DRAINING, operationId, Taint.NO_SCHEDULE));
            return new NodeMarks(
                    taints,
                    true,
                    open.cordoned() ? null : operationId,
                    marks.scaleDownDisabledBy(),
                    marks.deletionDelayAnnotation(),
                    marks.deletionCandidate());
        });
    }

    /** Does the same as a full cordon, since a sandbox has no load balancers. */
    @Override
    public boolean cordonNodeKeepingTraffic(String name, String uid, String operationId) {
        return cordonNode(name, uid, operationId);
    }

    @Override
    public void uncordonNode(String name, String uid, String operationId) {
        mark(
                name,
                uid,
                marks -> marks.drainOperationId().equals(Optional.of(operationId)) ? marks.withoutDrainMarks() : marks);
    }

    @Override
    public void removeClusterAutoscalerTaints(String name, String uid) {
        mark(
                name,
                uid,
                marks -> new NodeMarks(
                        marks.taints().stream()
                                .filter(taint -> !taint.setByClusterAutoscaler())
                                .toList(),
                        marks.cordoned(),
                        marks.cordonedBy(),
                        marks.scaleDownDisabledBy(),
                        marks.deletionDelayAnnotation(),
                        marks.deletionCandidate()));
    }

    @Override
    public void setDeletionCandidate(String name, String uid, boolean on) {
        mark(name, uid, marks -> marks.withDeletionCandidate(on));
    }

    @Override
    public EvictionResult evict(Pod asked) {
        return cluster.serve(() -> cluster.pods().all().stream()
                .filter(pod -> pod.uid().equals(asked.uid()) && !pod.terminating())
                .findFirst()
                .map(this::evictIfPdbAllows)
                .orElse(new EvictionResult(EvictionResult.Outcome.EVICTED, "")));
    }

    @Override
    public Optional<ReplicaSetReading> readReplicaSet(Pod pod) {
        return cluster.serve(() -> cluster.pods().readReplicaSet(pod));
    }

    @Override
    public boolean detachPod(Pod pod, String operationId) {
        return patchPod(() -> cluster.pods().detach(pod, operationId));
    }

    @Override
    public boolean reattachPod(Pod pod) {
        return patchPod(() -> cluster.pods().reattach(pod));
    }

    @Override
    public boolean mayStartFirst() {
        return cluster.serve(() -> cluster.pods().deployments().roleGranted());
    }

    /** Drops the Event, since nothing in a sandbox reads Events. */
    @Override
    public void publish(ClusterEvent event) {
        cluster.serve(() -> event);
    }

    /** Drops the status, since nothing in a sandbox reads it. */
    @Override
    public Optional<String> writeStatus(AutoscalerStatusReport status, Instant now) {
        return cluster.serve(() -> Optional.of(cluster.uid() + "-status"));
    }

    @Override
    public List<ClusterProblem> missingDrainPermissions() {
        return cluster.serve(List::of);
    }

    @Override
    public CustomObjects customObjects() {
        return CustomObjects.NONE;
    }

    @Override
    public NodeObjects nodeObjects() {
        return this;
    }

    /** Only nodes that were created through a connection have annotations, so the label alone decides. */
    @Override
    public List<NodeMetadata> list(String label, Map.Entry<String, String> annotation) {
        return cluster.serve(() -> cluster.nodes().all().stream()
                .filter(node -> node.labels().containsKey(label))
                .map(node -> new NodeMetadata(
                        node.name(), node.uid(), node.labels(), cluster.nodes().annotations(node.name())))
                .toList());
    }

    @Override
    public void create(String name, String providerId, NodeTemplate template, Map<String, String> annotations) {
        cluster.serve(() -> cluster.nodes()
                .find(name)
                .orElseGet(() -> cluster.nodes().addAnnotated(name, providerId, template, bootTime, annotations)));
    }

    @Override
    public void delete(String name, String uid) {
        withNode(name, uid, () -> cluster.nodes().remove(name));
    }

    @Override
    public void close() {
        onClose.run();
    }

    private boolean patchPod(Supplier<Boolean> patch) {
        if (!mayStartFirst()) {
            throw new ClusterException(
                    new ClusterProblem(ClusterProblem.Kind.FORBIDDEN, "Plimsoll lacks the permission to patch pods."));
        }
        return cluster.serve(patch);
    }

    private EvictionResult evictIfPdbAllows(Pod pod) {
        List<DisruptionBudget> pdbs = cluster.disruptionBudgets().stream()
                .filter(pdb -> pdb.covers(pod))
                .toList();
        if (pdbs.size() > 1 && !pod.exemptFromDisruptionBudgets()) {
            return new EvictionResult(EvictionResult.Outcome.REFUSED, "The pod has more than one PodDisruptionBudget.");
        }
        if (pdbs.stream().anyMatch(pdb -> pdb.refuses(pod))) {
            return new EvictionResult(EvictionResult.Outcome.WAIT, "It would violate the pod's disruption budget.");
        }
        cluster.pods().terminate(pod);
        return new EvictionResult(EvictionResult.Outcome.EVICTED, "");
    }

    private boolean mark(String name, String uid, UnaryOperator<NodeMarks> change) {
        return withNode(name, uid, () -> cluster.nodes().updateMarks(name, change));
    }

    private boolean withNode(String name, String uid, Runnable change) {
        return cluster.serve(() -> {
            boolean exists = cluster.nodes()
                    .find(name)
                    .filter(node -> node.uid().equals(uid))
                    .isPresent();
            if (exists) {
                change.run();
            }
            return exists;
        });
    }
}
