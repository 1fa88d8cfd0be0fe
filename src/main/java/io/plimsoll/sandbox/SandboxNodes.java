package io.plimsoll.sandbox;

import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.NodeStatus;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Simulates the nodes of a sandbox cluster, whose kubelets report Ready once they have booted. */
public final class SandboxNodes {
    private final Clock clock;
    private final Map<String, Node> nodes = new TreeMap<>();
    private final NavigableMap<Instant, List<Runnable>> scheduledActions = new TreeMap<>();
    private final Map<String, Map<String, String>> annotations = new HashMap<>();
    private long lastUid;

    SandboxNodes(Clock clock) {
        this.clock = clock;
    }

    public synchronized Node add(String name, String providerId, NodeTemplate template, Duration bootTime) {
        Instant now = clock.instant();
        Map<String, String> labels = new HashMap<>(template.labels());
        labels.put(Node.HOSTNAME_LABEL, name);
        Node node = new Node(
                "node-" + ++lastUid,
                name,
                providerId,
                now.truncatedTo(ChronoUnit.SECONDS),
                labels,
                new NodeMarks(template.knownTaints(), false, null, null),
                new NodeStatus(template.allocatable(), bootTime.isZero(), now));
        nodes.put(name, node);
        if (!bootTime.isZero()) {
            runLater(name, bootTime, () -> setReady(name, true));
        }
        return node;
    }

    public synchronized Node addAnnotated(
            String name, String providerId, NodeTemplate template, Duration bootTime, Map<String, String> given) {
        annotations.put(name, given);
        return add(name, providerId, template, bootTime);
    }

    synchronized Map<String, String> annotations(String name) {
        return annotations.getOrDefault(name, Map.of());
    }

    public synchronized void remove(String name) {
        nodes.remove(name);
        annotations.remove(name);
    }

    public synchronized Optional<Node> find(String name) {
        return Optional.ofNullable(nodes.get(name));
    }

    public synchronized List<Node> all() {
        return List.copyOf(nodes.values());
    }

    public synchronized void updateMarks(String name, UnaryOperator<NodeMarks> change) {
        nodes.computeIfPresent(name, (unused, node) -> changed(node, change.apply(node.marks()), node.status()));
    }

    public synchronized void updateStatus(String name, UnaryOperator<NodeStatus> change) {
        nodes.computeIfPresent(name, (unused, node) -> changed(node, node.marks(), change.apply(node.status())));
    }

    public void setReady(String name, boolean ready) {
        updateStatus(
                name,
                status -> new NodeStatus(status.allocatable(), ready, clock.instant())
                        .withConditions(status.conditions()));
    }

    /** Replaces the node's conditions, as a node problem detector does. */
    public void setConditions(String name, NodeCondition... conditions) {
        updateStatus(name, status -> status.withConditions(List.of(conditions)));
    }

    /** Changes the node's resources, labels and taints, as people and controllers do. */
    public synchronized void updateTemplate(String name, UnaryOperator<NodeTemplate> change) {
        nodes.computeIfPresent(name, (unused, node) -> {
            NodeMarks marks = node.marks();
            NodeStatus status = node.status();
            NodeTemplate shape = change.apply(new NodeTemplate(node.allocatable(), node.labels(), marks.taints()));
            Map<String, String> labels = new HashMap<>(shape.labels());
            labels.put(Node.HOSTNAME_LABEL, name);
            return new Node(
                    node.uid(),
                    name,
                    node.providerId(),
                    node.createdAt(),
                    labels,
                    new NodeMarks(
                            shape.knownTaints(),
                            marks.cordoned(),
                            marks.cordonedBy(),
                            marks.scaleDownDisabledBy(),
                            marks.deletionDelayAnnotation(),
                            marks.deletionCandidate()),
                    new NodeStatus(
                            shape.allocatable(),
                            status.ready(),
                            status.since(),
                            status.attachLimits(),
                            status.conditions()));
        });
    }

    /** Acts after the delay, unless the node has gone by then. */
    public synchronized void runLater(String name, Duration delay, Runnable action) {
        Optional<String> uid = find(name).map(Node::uid);
        scheduledActions
                .computeIfAbsent(clock.instant().plus(delay), unused -> new ArrayList<>())
                .add(() -> {
                    if (uid.isPresent() && find(name).map(Node::uid).equals(uid)) {
                        action.run();
                    }
                });
    }

    synchronized void runDueActions() {
        while (!scheduledActions.isEmpty() && !scheduledActions.firstKey().isAfter(clock.instant())) {
            scheduledActions.pollFirstEntry().getValue().forEach(Runnable::run);
        }
    }

    private static Node changed(Node node, NodeMarks marks, NodeStatus status) {
        return new Node(node.uid(), node.name(), node.providerId(), node.createdAt(), node.labels(), marks, status);
    }
}
