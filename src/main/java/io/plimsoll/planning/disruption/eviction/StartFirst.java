package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.disruption.eviction.StartFirstObstacle.Kind;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which pods leave only once their replacement runs: a Deployment's last ready pod, and one that a PDB holds
 * until there is one more. {@link StartFirstDrain} takes a running drain through it.
 */
public final class StartFirst {
    private final Instant now;
    private final StartFirstObstacles obstacles;
    private final WorkloadReplicas replicas;
    private final LastReadyPods lastReady;
    private final IdentityHashMap<List<Pod>, Counts> counts = new IdentityHashMap<>();

    /**
     * The pods of one workload. Only {@code anyDetached} takes account of those that are detached or terminating.
     *
     * @param newestUnready when the newest that does not serve was created
     */
    private record Counts(int pods, int serving, Instant newestUnready, boolean anyDetached) {}

    public StartFirst(Snapshot snapshot, EvictionRules evictions, WorkloadReplicas replicas, LastReadyPods lastReady) {
        this.now = snapshot.now();
        this.lastReady = lastReady;
        this.obstacles = evictions.startFirstObstacles();
        this.replicas = replicas;
    }

    /** Returns how long a drain that must go on waits for a workload to sort itself out. */
    public static Duration patience(DrainPolicy policy) {
        return policy.timeout().dividedBy(2);
    }

    /** Whether a drain would now start the pod's replacement first. */
    public boolean applies(Pod pod, DrainPolicy policy) {
        return needed(pod) && obstacles.of(pod, policy).isEmpty() && settled(pod, policy);
    }

    /** Whether that is also what lets the pod past its PDB. */
    public boolean opensPdb(Pod pod, DrainPolicy policy) {
        return applies(pod, policy) && obstacles.heldByPdb(pod);
    }

    /** Returns the workloads that an eviction would stop now, though their pods could be moved without that later. */
    public List<Reason> vetoes(List<Pod> pods, DrainPolicy policy) {
        return lastReadyBehind(Kind.PASSING, pods, policy, "%s has no other ready pod");
    }

    /** Returns the workloads that a drain of these pods would now leave without a ready pod, while those nodes are emptied. */
    public List<Reason> lastReadyPodWaits(List<Pod> pods, DrainPolicy policy, Set<String> emptying) {
        return lastReady.objections(
                pods.stream().filter(pod -> !applies(pod, policy)).toList(), emptying);
    }

    /** Returns the workloads of which it is too early to say. A drain that began now might have to be rolled back. */
    public List<Reason> undecided(List<Pod> pods, DrainPolicy policy) {
        return pods.stream()
                .filter(this::needed)
                .flatMap(pod -> obstacles
                        .of(pod, policy)
                        .filter(obstacle -> obstacle.kind() == Kind.UNDECIDED)
                        .map(obstacle -> obstacle.reason(pod, PodWorkloads.of(pod) + " cannot spare its pod"))
                        .stream())
                .distinct()
                .toList();
    }

    /** Returns what a drain that starts now does about the pods that have no other to stand in for them. */
    public List<Reason> announcements(Subject node, List<Pod> pods, DrainPolicy policy) {
        List<Reason> reasons = new ArrayList<>();
        List<String> workloads = pods.stream()
                .filter(pod -> needed(pod)
                        && obstacles
                                .of(pod, policy)
                                .filter(obstacle -> obstacle.kind() == Kind.LASTING)
                                .isEmpty())
                .map(pod -> PodWorkloads.of(pod).toString())
                .distinct()
                .toList();
        if (!workloads.isEmpty()) {
            reasons.add(ReasonCode.STARTING_PODS_FIRST.about(
                    node,
                    "A new pod is started before the old one is evicted, for %s."
                            .formatted(Words.firstFew(workloads, 5))));
        }
        reasons.addAll(lastReadyBehind(Kind.LASTING, pods, policy, "%s has no ready pod while it moves"));
        return reasons;
    }

    StartFirstObstacles obstacles() {
        return obstacles;
    }

    /** Whether the pod is one that should leave so, whatever stands in the way. */
    public boolean needed(Pod pod) {
        return obstacles.concerns(pod)
                && !pod.detached()
                && obstacles.serves(pod)
                && (serving(pod) == 1 || obstacles.heldByPdb(pod));
    }

    /** Whether the pod's workload has a detached pod, which may be terminating. */
    public boolean anyDetached(Pod pod) {
        return countsOf(pod).anyDetached();
    }

    /** Returns the pods of the pod's workload, apart from those that are detached or terminating. */
    Stream<Pod> attached(Pod pod) {
        return replicas.of(pod).stream().filter(other -> !other.detached() && !other.terminating());
    }

    /** Counts the ready pods of the pod's workload that are not detached. */
    int serving(Pod pod) {
        return countsOf(pod).serving();
    }

    /**
     * Whether the workload has no pod on its way in or out, which would be worth waiting for. This also keeps it to one
     * extra pod at a time, which any {@code maxSurge} allows.
     */
    boolean settled(Pod pod, DrainPolicy policy) {
        Counts its = countsOf(pod);
        return !its.anyDetached()
                && its.newestUnready().isBefore(now.minus(patience(policy)))
                && its.pods()
                        >= obstacles.deploymentOf(pod).map(Deployment::replicas).orElse(0);
    }

    private List<Reason> lastReadyBehind(Kind kind, List<Pod> pods, DrainPolicy policy, String lead) {
        List<Reason> reasons = new ArrayList<>();
        for (Pod pod : pods) {
            // A PDB that never allows an eviction has a rule of its own.
            if (needed(pod) && serving(pod) == 1 && !obstacles.deadlocked(pod)) {
                obstacles
                        .of(pod, policy)
                        .filter(obstacle -> obstacle.kind() == kind)
                        .ifPresent(obstacle -> reasons.add(obstacle.reason(pod, lead.formatted(PodWorkloads.of(pod)))));
            }
        }
        return reasons;
    }

    private Counts countsOf(Pod pod) {
        return counts.computeIfAbsent(replicas.of(pod), this::count);
    }

    private Counts count(List<Pod> workload) {
        int pods = 0;
        int serving = 0;
        Instant newestUnready = Instant.MIN;
        boolean anyDetached = false;
        for (Pod pod : workload) {
            anyDetached |= pod.detached();
            if (pod.detached() || pod.terminating()) {
                continue;
            }
            pods++;
            if (obstacles.serves(pod)) {
                serving++;
            } else if (pod.createdAt().isAfter(newestUnready)) {
                newestUnready = pod.createdAt();
            }
        }
        return new Counts(pods, serving, newestUnready, anyDetached);
    }
}
