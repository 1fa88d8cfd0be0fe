package io.plimsoll.planning.state;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.KarpenterPool;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.NodeConstraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.selector.Requirement;
import io.plimsoll.planning.memory.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices Karpenter in the cluster, and tells which pods it may buy nodes for. It goes by Karpenter's NodePools. Where
 * those cannot be read, it goes by Karpenter's nodes, or else by its controller's pod.
 */
public final class Karpenter {
    private static final List<String> POOL_LABELS = List.of(KarpenterPool.LABEL, "karpenter.sh/provisioner-name");
    private static final String UNREAD = " Its NodePools cannot be read: deploy/rbac/observe.yaml allows that.";
    private static final int MAX_POOLS_NAMED = 5;

    /** Runs from when Karpenter was found to serve no pod, until it next shows a sign of life. */
    private static final Timer.Key LEFT_IN_VAIN = Timer.LEFT_TO_KARPENTER.of("in-vain");

    private final ClusterModel model;
    private final boolean poolsRead;
    private final List<KarpenterPool> pools;
    private final Map<NodeConstraints, Optional<KarpenterPool>> takers = new HashMap<>();

    private @Nullable Boolean controllerRuns;

    public Karpenter(ClusterModel model) {
        ClusterState cluster = model.snapshot().cluster();
        List<KarpenterPool> read = cluster.karpenterPools();
        this.model = model;
        this.poolsRead = read != null;
        this.pools = read == null ? poolsOfNodes(model) : read;
    }

    /** Whether its controller runs, and nothing shows what it would buy. */
    private boolean onlyController() {
        return !poolsRead && pools.isEmpty() && controllerRuns();
    }

    private boolean controllerRuns() {
        if (controllerRuns == null) {
            controllerRuns = model.snapshot().cluster().pods().stream().anyMatch(Karpenter::isController);
        }
        return controllerRuns;
    }

    /** Returns the pool that a node's labels name. */
    public static Optional<String> poolOf(Node node) {
        return POOL_LABELS.stream()
                .flatMap(label -> Stream.ofNullable(node.labels().get(label)))
                .findFirst();
    }

    /** Whether it has let a pod's wait run out, and shown no sign of life since. Its pools and nodes outlive its controller. */
    public boolean seemsStopped() {
        return !pools.isEmpty()
                && model.timers().wasRunning(LEFT_IN_VAIN)
                && silentSince(model.timers().since(LEFT_IN_VAIN));
    }

    /** Keeps in mind that it seems stopped, for as long as it does. Returns whether it does. */
    public boolean keepIfStopped() {
        boolean stopped = seemsStopped();
        if (stopped) {
            model.timers().startOrKeep(LEFT_IN_VAIN);
        }
        return stopped;
    }

    /** Notes that Plimsoll has had to serve a pod that was left to Karpenter at that time. */
    public void leftInVain(Instant at) {
        if (silentSince(at)) {
            model.timers().startOrKeep(LEFT_IN_VAIN);
        }
    }

    /** A cloud may run the controller out of sight, and then only new nodes show it. */
    private boolean silentSince(Instant time) {
        return model.nodes().stream()
                        .noneMatch(node -> !node.managed()
                                && node.kubeNode().createdSince(time)
                                && poolOf(node.kubeNode()).isPresent())
                && !controllerRuns();
    }

    /** Returns a pool that may take the pod. */
    public Optional<KarpenterPool> poolFor(Pod pod) {
        return pools.isEmpty()
                ? Optional.empty()
                : takers.computeIfAbsent(
                        pod.demands().nodeConstraints(),
                        constraints -> pools.stream()
                                .filter(pool -> pool.mayTake(constraints))
                                .findFirst());
    }

    /** Returns the warning for a pod that one of Plimsoll's new nodes is to take, if Karpenter may buy one for it too. */
    public Optional<Reason> overlapFor(Pod pod) {
        Subject workload = Subject.workloadOf(pod);
        Optional<String> who = poolFor(pod).map(pool -> "Karpenter's NodePool " + pool.name());
        if (onlyController()
                && new KarpenterPool("", List.of(), List.of())
                        .mayTake(pod.demands().nodeConstraints())) {
            who = Optional.of("Karpenter");
        }
        return who.map(other -> ReasonCode.KARPENTER_OVERLAP.about(
                workload,
                "%s may buy a node for %s too, and one of the two would then be spare.%s"
                        .formatted(other, workload, poolsRead ? "" : UNREAD)));
    }

    /** Returns the cause for the cluster's condition, if Karpenter can add nodes. */
    public Optional<Reason> presence() {
        Subject cluster = model.subject();
        if (pools.isEmpty()) {
            return onlyController()
                    ? Optional.of(ReasonCode.KARPENTER_OVERLAP.about(
                            cluster, "Karpenter runs in this cluster, and may buy nodes for the same pods." + UNREAD))
                    : Optional.empty();
        }
        Duration wait = model.snapshot().policy().scaleUp().waitForKarpenter();
        String names =
                pools.stream().limit(MAX_POOLS_NAMED).map(KarpenterPool::name).collect(Collectors.joining(", "))
                        + (pools.size() > MAX_POOLS_NAMED ? " and others" : "");
        String consequence = wait.isZero()
                ? "Both may buy for a pod that one of those would take"
                : "A pod that one of those would take is left to it for " + Durations.format(wait);
        if (seemsStopped()) {
            consequence = "It has added none since it left a pod waiting, so no pod waits for it until it does";
        }
        return Optional.of(ReasonCode.KARPENTER_OVERLAP.about(
                cluster,
                "Karpenter also adds nodes, in NodePools: %s. %s.%s"
                        .formatted(names, consequence, poolsRead ? "" : UNREAD)));
    }

    private static boolean isController(Pod pod) {
        return pod.ready() && "karpenter".equals(pod.shape().labels().get("app.kubernetes.io/name"));
    }

    /** A group may carry a pool's label for the sake of pods that select it, so its nodes are no evidence. */
    private static List<KarpenterPool> poolsOfNodes(ClusterModel model) {
        Map<String, List<NodeState>> byPool = new TreeMap<>();
        for (NodeState node : model.nodes()) {
            if (!node.managed() && !node.gone()) {
                poolOf(node.kubeNode())
                        .ifPresent(pool -> byPool.computeIfAbsent(pool, unused -> new ArrayList<>())
                                .add(node));
            }
        }
        return byPool.entrySet().stream()
                .map(pool -> inferred(pool.getKey(), pool.getValue()))
                .toList();
    }

    /** Takes the taints that all its Ready nodes have, and every value of a label that any of its nodes has. */
    private static KarpenterPool inferred(String name, List<NodeState> nodes) {
        List<Node> ready = nodes.stream()
                .map(NodeState::kubeNode)
                .filter(node -> node.status().ready())
                .toList();
        List<Taint> taints = ready.stream()
                .limit(1)
                .flatMap(node -> node.marks().taints().stream())
                .filter(taint -> !taint.key().startsWith("karpenter.sh/")
                        && !taint.key().contains("kubernetes.io/")
                        && !taint.key().endsWith("not-ready"))
                .filter(taint ->
                        ready.stream().allMatch(node -> node.marks().taints().contains(taint)))
                .toList();
        Map<String, Set<String>> values = new TreeMap<>();
        nodes.forEach(node -> node.kubeNode()
                .labels()
                .forEach((label, value) ->
                        values.computeIfAbsent(label, unused -> new TreeSet<>()).add(value)));
        values.keySet().removeIf(label -> label.equals(Node.HOSTNAME_LABEL) || KarpenterPool.choosesValueOf(label));
        return new KarpenterPool(
                name,
                taints,
                values.entrySet().stream()
                        .map(label ->
                                new Requirement(label.getKey(), Requirement.Operator.IN, List.copyOf(label.getValue())))
                        .toList());
    }
}
