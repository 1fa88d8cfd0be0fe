package io.plimsoll.sandbox;

import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.DaemonSet;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.pod.ReplicaSetReading;
import io.plimsoll.scheduling.NodeFacts;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Simulates a sandbox cluster's pods, the controllers that replace them, and the kubelets that run them. */
public final class SandboxPods {
    private final Clock clock;
    private final Map<String, PodEntry> pods = new LinkedHashMap<>();
    private final Map<Workload, Integer> replicas = new LinkedHashMap<>();
    private final List<Workload> daemonSets = new ArrayList<>();
    private final SandboxDeployments deployments = new SandboxDeployments();
    private final Set<Workload> overQuota = new HashSet<>();
    private Predicate<Pod> neverReady = pod -> false;
    private long lastUid;

    /** A pod, and when its kubelet next acts on it: to make it Ready, or to end it. */
    private record PodEntry(Pod pod, Workload workload, Instant nextChangeAt) {}

    SandboxPods(Clock clock) {
        this.clock = clock;
    }

    public SandboxDeployments deployments() {
        return deployments;
    }

    public synchronized void scale(Workload workload, int count) {
        replicas.put(workload, count);
    }

    /** Adds one replica that is already Ready on the node. */
    public synchronized Pod runOn(Workload workload, String node) {
        if (workload.shape().controller() != null) {
            replicas.merge(workload, 1, Integer::sum);
        }
        return create(workload, new PodStatus(PodStatus.Phase.READY, node, null, null));
    }

    public synchronized void addDaemonSet(Workload workload) {
        daemonSets.add(workload.daemon());
    }

    /** Keeps these pods from becoming Ready, as a broken node image does. */
    public synchronized void failToStart(Predicate<Pod> which) {
        neverReady = which;
    }

    public synchronized List<Pod> all() {
        return pods.values().stream().map(PodEntry::pod).toList();
    }

    /** Returns the workload's pods that are not terminating. */
    public synchronized List<Pod> of(Workload workload) {
        return pods.values().stream()
                .filter(entry ->
                        entry.workload().equals(workload) && !entry.pod().terminating())
                .map(PodEntry::pod)
                .toList();
    }

    public synchronized int desiredReplicas(Workload workload) {
        return replicas.getOrDefault(workload, of(workload).size());
    }

    public synchronized void update(Pod pod, PodStatus status) {
        pods.computeIfPresent(
                pod.uid(),
                (uid, entry) -> new PodEntry(
                        new Pod(
                                uid,
                                pod.name(),
                                pod.createdAt(),
                                entry.pod().detached() || pod.detached()
                                        ? entry.pod().shape()
                                        : pod.shape(),
                                status),
                        entry.workload(),
                        clock.instant()
                                .plus(
                                        status.deletionAt() == null
                                                ? entry.workload().timeToStart()
                                                : entry.workload().timeToStop())));
    }

    /** Takes the pod from its ReplicaSet, unless it is going or detached already. */
    public synchronized boolean detach(Pod pod, String operationId) {
        return reshape(pod, known -> !known.detached() && !known.terminating(), shape -> shape.detachedBy(operationId));
    }

    synchronized boolean reattach(Pod pod) {
        return reshape(pod, known -> known.shape().equals(pod.shape()), shape -> shape);
    }

    /** Replaces the pod's shape by one that is derived from its workload's. */
    private boolean reshape(Pod pod, Predicate<Pod> condition, UnaryOperator<PodShape> change) {
        PodEntry entry = pods.get(pod.uid());
        if (entry == null || !condition.test(entry.pod())) {
            return false;
        }
        pods.put(
                pod.uid(),
                new PodEntry(
                        entry.pod().withShape(change.apply(entry.workload().shape())),
                        entry.workload(),
                        entry.nextChangeAt()));
        return true;
    }

    synchronized Optional<ReplicaSetReading> readReplicaSet(Pod pod) {
        return Optional.ofNullable(pods.get(pod.uid()))
                .map(PodEntry::workload)
                .filter(Workload::isDeployment)
                .map(workload -> new ReplicaSetReading(describe(workload), desiredReplicas(workload), (int)
                        attached(workload).stream().filter(this::available).count()));
    }

    synchronized Deployments watchedDeployments() {
        return deployments.watched(replicas.keySet().stream()
                .filter(Workload::isDeployment)
                .map(this::describe)
                .toList());
    }

    /** Counts the workload's pods, terminating ones included. */
    synchronized int count(Workload workload) {
        return (int) pods.values().stream()
                .filter(entry -> entry.workload().equals(workload))
                .count();
    }

    private Deployment describe(Workload workload) {
        return deployments.describe(workload, desiredReplicas(workload), overQuota.contains(workload));
    }

    private List<Pod> attached(Workload workload) {
        return of(workload).stream().filter(pod -> !pod.detached()).toList();
    }

    /** A Ready pod's last change was that it became so. */
    private boolean available(Pod pod) {
        PodEntry entry = Objects.requireNonNull(pods.get(pod.uid()));
        Instant readySince = entry.nextChangeAt().minus(entry.workload().timeToStart());
        return pod.ready()
                && !clock.instant().isBefore(readySince.plus(entry.workload().minReady()));
    }

    private boolean lockedOut(Workload workload) {
        return workload.needsLock() && of(workload).stream().anyMatch(Pod::ready);
    }

    /** Creates the pods that are missing. A Deployment's ReplicaSet drops those that are not ready before the newest. */
    private void reconcile(Workload workload, int wanted) {
        List<Pod> live = new ArrayList<>(attached(workload));
        overQuota.remove(workload);
        for (int i = live.size(); i < wanted; i++) {
            if (workload.isDeployment() && count(workload) >= deployments.quota(workload)) {
                overQuota.add(workload);
            } else {
                create(workload, new PodStatus(PodStatus.Phase.QUEUED, null, null, null));
            }
        }
        if (workload.isDeployment()) {
            live.sort(Comparator.comparing(pod -> !pod.ready()));
        }
        live.stream().skip(wanted).forEach(this::terminate);
    }

    synchronized void terminate(Pod pod) {
        PodStatus status = pod.status();
        if (status.node() == null) {
            pods.remove(pod.uid());
        } else if (!pod.terminating()) {
            Instant deletionAt = clock.instant().plus(pod.shape().eviction().gracePeriod());
            update(pod, new PodStatus(status.phase(), status.node(), null, deletionAt));
        }
    }

    synchronized List<DaemonSet> daemonSets() {
        return daemonSets.stream()
                .map(workload -> new DaemonSet(workload.name(), workload.shape()))
                .toList();
    }

    synchronized Set<String> controllers() {
        return replicas.keySet().stream()
                .flatMap(workload -> Stream.ofNullable(workload.shape().controller()))
                .map(ControllerRef::uid)
                .collect(Collectors.toSet());
    }

    synchronized Map<String, JobRetries> jobs() {
        Map<String, JobRetries> jobs = new HashMap<>();
        for (Workload workload : replicas.keySet()) {
            ControllerRef owner = workload.shape().controller();
            if (owner != null) {
                workload.retries().ifPresent(retries -> jobs.put(owner.uid(), retries));
            }
        }
        return jobs;
    }

    /** A node that is not Ready neither starts nor stops pods, and one that is gone takes its pods along. */
    synchronized void runKubelets(SandboxNodes nodes) {
        for (PodEntry entry : List.copyOf(pods.values())) {
            Pod pod = entry.pod();
            String nodeName = pod.status().node();
            Optional<Node> node = Optional.ofNullable(nodeName).flatMap(nodes::find);
            boolean due = node.filter(found -> found.status().ready()).isPresent()
                    && !clock.instant().isBefore(entry.nextChangeAt());
            if ((nodeName != null && node.isEmpty()) || (due && pod.terminating())) {
                pods.remove(pod.uid());
            } else if (due
                    && pod.status().phase() == PodStatus.Phase.BOUND
                    && !lockedOut(entry.workload())
                    && !neverReady.test(pod)) {
                update(pod, new PodStatus(PodStatus.Phase.READY, nodeName, null, null));
            }
        }
    }

    synchronized void runControllers(List<Node> nodes) {
        replicas.forEach(this::reconcile);
        for (Workload daemonSet : daemonSets) {
            Set<String> served =
                    of(daemonSet).stream().map(pod -> pod.status().node()).collect(Collectors.toSet());
            nodes.stream()
                    .filter(node -> !served.contains(node.name()))
                    .filter(node -> NodeFacts.of(node, node.marks())
                            .accepts(daemonSet.shape().demands().nodeConstraints()))
                    .forEach(node -> create(daemonSet, new PodStatus(PodStatus.Phase.BOUND, node.name(), null, null)));
        }
    }

    private Pod create(Workload workload, PodStatus status) {
        lastUid++;
        Pod pod = new Pod("pod-" + lastUid, workload.name() + "-" + lastUid, clock.instant(), workload.shape(), status);
        pods.put(pod.uid(), new PodEntry(pod, workload, clock.instant()));
        return pod;
    }
}
