package io.plimsoll.sandbox;

import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterListener;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.KarpenterPool;
import io.plimsoll.model.cluster.OtherAutoscaler;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.volume.ClusterStorage;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Simulates a Kubernetes cluster in memory. Its kubelets, controllers and scheduler act only during {@link #tick}. */
public final class SandboxCluster {
    private final String uid;
    private final Clock clock;
    private final SandboxNodes nodes;
    private final SandboxPods pods;
    private final Map<String, Map<String, String>> namespaces = new HashMap<>();
    private final Map<String, Pdb> pdbs = new TreeMap<>();
    private final List<ClusterListener> listeners = new CopyOnWriteArrayList<>();
    private final Set<String> alwaysAllowing = new HashSet<>();
    private List<Node> nodesAtLastTick = List.of();
    private ClusterStorage storage = ClusterStorage.NONE;
    private Set<String> deviceResources = Set.of();
    private NodeScoring scoring = NodeScoring.EMPTIEST;
    private int bindingsPerTick = Integer.MAX_VALUE;
    private @Nullable List<KarpenterPool> karpenterPools;
    private @Nullable OtherAutoscaler otherAutoscaler;
    private @Nullable ClusterState stateAtHang;

    /** A PodDisruptionBudget. {@code desired} maps the expected number of pods to those that must be healthy. */
    private record Pdb(Workload workload, LabelSelector selector, String rule, IntUnaryOperator desired) {}

    public SandboxCluster(String uid, Clock clock) {
        this.uid = uid;
        this.clock = clock;
        this.nodes = new SandboxNodes(clock);
        this.pods = new SandboxPods(clock);
    }

    public String uid() {
        return uid;
    }

    public SandboxNodes nodes() {
        return nodes;
    }

    public SandboxPods pods() {
        return pods;
    }

    public synchronized void minAvailable(String name, Workload workload, int count) {
        addPdb(name, workload, workload.selector(), "minAvailable " + count, expected -> count);
    }

    public synchronized void maxUnavailable(String name, Workload workload, int count) {
        addPdb(
                name,
                workload,
                workload.selector(),
                "maxUnavailable " + count,
                expected -> Math.max(0, expected - count));
    }

    public synchronized void addPdb(
            String name, Workload workload, LabelSelector selector, String rule, IntUnaryOperator desired) {
        pdbs.put(name, new Pdb(workload, selector, rule, desired));
    }

    /** Gives the PDB {@code unhealthyPodEvictionPolicy: AlwaysAllow}. */
    public synchronized void alwaysAllowUnhealthy(String pdb) {
        alwaysAllowing.add(pdb);
    }

    public synchronized void scoreNodesBy(NodeScoring other) {
        scoring = other;
    }

    public synchronized void labelNamespace(String name, Map<String, String> labels) {
        namespaces.put(name, labels);
    }

    /** Slows the scheduler down, so that pods can still look unschedulable when there is room for them. */
    public synchronized void bindAtMost(int perTick) {
        bindingsPerTick = perTick;
    }

    public synchronized void setStorage(ClusterStorage volumes) {
        storage = volumes;
    }

    /** Gives the cluster one DeviceClass, with this {@code extendedResourceName}. */
    public synchronized void serveByDeviceClass(String resource) {
        deviceResources = Set.of(resource);
    }

    public synchronized void setOtherAutoscaler(OtherAutoscaler status) {
        otherAutoscaler = status;
    }

    public synchronized void setKarpenterPools(KarpenterPool... pools) {
        karpenterPools = List.of(pools);
    }

    /** While the API server hangs, watches fall silent and calls time out. The cluster itself carries on. */
    public synchronized void hang(boolean hanging) {
        stateAtHang = hanging ? actualState() : null;
    }

    /** Lets kubelets, controllers and the scheduler each act once. */
    public void tick() {
        int newlyUnschedulable;
        boolean nodesChanged;
        synchronized (this) {
            nodes.runDueActions();
            List<Node> current = nodes.all();
            pods.runKubelets(nodes);
            pods.runControllers(current);
            int refused = SandboxScheduler.run(this::actualState, pods, scoring, bindingsPerTick);
            newlyUnschedulable = stateAtHang == null ? refused : 0;
            nodesChanged = !current.equals(nodesAtLastTick) && stateAtHang == null;
            if (nodesChanged) {
                announceMarks(current);
            }
            nodesAtLastTick = current;
        }
        for (int i = 0; i < newlyUnschedulable; i++) {
            listeners.forEach(ClusterListener::podUnschedulable);
        }
        if (nodesChanged) {
            listeners.forEach(ClusterListener::changed);
        }
    }

    private void announceMarks(List<Node> current) {
        Map<String, Node> earlier = new HashMap<>();
        nodesAtLastTick.forEach(node -> earlier.put(node.uid(), node));
        current.forEach(node -> listeners.forEach(listener -> listener.nodeMarked(earlier.get(node.uid()), node)));
    }

    /** Returns the cluster as a watch shows it. */
    public synchronized ClusterState state() {
        return stateAtHang != null ? stateAtHang : actualState();
    }

    private ClusterState actualState() {
        return new ClusterState(
                clock.instant(),
                nodes.all(),
                pods.all(),
                pods.daemonSets(),
                disruptionBudgets(),
                pods.controllers(),
                Map.copyOf(namespaces),
                storage,
                otherAutoscaler,
                pods.jobs(),
                deviceResources,
                pods.watchedDeployments(),
                karpenterPools);
    }

    /** Opens a connection. Nodes that it creates become Ready after the boot time. */
    public ClusterConnection connect(ClusterListener listener, Duration bootTime) {
        listeners.add(listener);
        return new SandboxConnection(this, bootTime, () -> listeners.remove(listener));
    }

    /** Runs an API call under the cluster's lock, or fails it while the API server hangs. */
    synchronized <T> T serve(Supplier<T> call) {
        if (stateAtHang != null) {
            throw new ClusterException(
                    new ClusterProblem(ClusterProblem.Kind.UNREACHABLE, "The API server did not answer in time."));
        }
        return call.get();
    }

    List<DisruptionBudget> disruptionBudgets() {
        List<DisruptionBudget> all = new ArrayList<>();
        pdbs.forEach((name, pdb) -> {
            Workload workload = pdb.workload();
            // With a number for minAvailable, Kubernetes expects the pods that it finds, a detached one too.
            int expected = workload.isDeployment() && pdb.rule().matches("minAvailable \\d+")
                    ? pods.count(workload)
                    : pods.desiredReplicas(workload);
            int healthy = (int) pods.of(workload).stream()
                    .filter(pod -> pod.status().phase() == PodStatus.Phase.READY)
                    .count();
            int desired = pdb.desired().applyAsInt(expected);
            all.add(new DisruptionBudget(
                    workload.shape().namespace(),
                    name,
                    pdb.selector(),
                    pdb.rule(),
                    new DisruptionBudget.Status(Math.max(0, healthy - desired), expected, healthy, desired),
                    alwaysAllowing.contains(name)));
        });
        return all;
    }
}
