package io.plimsoll.planning.disruption;

import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.eviction.EvictionRules;
import io.plimsoll.planning.disruption.eviction.LastReadyPods;
import io.plimsoll.planning.disruption.eviction.StartFirst;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.template.Price;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Applies the eviction rules to a node, either as it is or as it will be once its jobs have ended. */
public final class CandidateRules {
    private final ClusterModel model;
    private final EvictionRules evictions;
    private final LastReadyPods lastReady;
    private final StartFirst startFirst;

    CandidateRules(ClusterModel model, EvictionRules evictions, LastReadyPods lastReady, StartFirst startFirst) {
        this.startFirst = startFirst;
        this.model = model;
        this.evictions = evictions;
        this.lastReady = lastReady;
    }

    public Candidate of(NodeState node) {
        return of(node, EvictionRules.toEvict(node.pods()), List.of());
    }

    /** Returns the node as it will be once its jobs have ended, if they are worth waiting for and nothing else blocks it. */
    public Optional<Candidate> withoutJobsIfWorthWaiting(Candidate candidate) {
        NodeState node = candidate.node();
        if (candidate.blockers().isEmpty()
                || !node.kubeNode().status().ready()
                || candidate.policy().savings().waitForJobs().isZero()
                || candidate.toEvict().stream().noneMatch(pod -> mustEndFirst(pod, node))) {
            return Optional.empty();
        }
        return Optional.of(withoutJobs(node))
                .filter(later -> later.blockers().isEmpty()
                        && later.jobs().stream().allMatch(job -> worthWaitingFor(job, node)));
    }

    /** Leaves the node's jobs out. They still need a place elsewhere, because other jobs will follow them. */
    Candidate withoutJobs(NodeState node) {
        Map<Boolean, List<Pod>> jobs = EvictionRules.toEvict(node.pods()).stream()
                .collect(Collectors.partitioningBy(pod -> mustEndFirst(pod, node)));
        return of(node, jobs.getOrDefault(false, List.of()), jobs.getOrDefault(true, List.of()));
    }

    private Candidate of(NodeState node, List<Pod> toEvict, List<Pod> jobs) {
        List<Reason> blockers = new ArrayList<>(evictions.blockers(node.kubeNode(), toEvict, drainPolicy(node)));
        model.ambiguityOf(node.slice(), node.machine()).ifPresent(blockers::add);
        if (node.machine().lock() != null) {
            blockers.add(ReasonCode.MACHINE_LOCKED.about(
                    node.subject(),
                    "The machine of node %s has %s."
                            .formatted(node.name(), node.machine().lock())));
        }
        for (List<Pod> pods : List.of(toEvict, jobs)) {
            for (Pod pod : pods) {
                if (!pod.demands().expendable()) {
                    model.whyNotSimulated(pod).ifPresent(blockers::add);
                }
            }
        }
        Map<DisruptionBudget, Integer> evictionsByPdb = evictions.evictionsByPdb(toEvict.stream()
                .filter(pod -> !startFirst.opensPdb(pod, drainPolicy(node)))
                .toList());
        boolean exceedsPdb = evictionsByPdb.entrySet().stream()
                .anyMatch(taken -> taken.getValue() > taken.getKey().status().allowed());
        double priceOfRequests = toEvict.stream()
                .mapToDouble(pod -> Price.estimate(pod.demands().requests()))
                .sum();
        boolean hasOnlyReplica = toEvict.stream()
                .anyMatch(pod -> lastReady.isOnlyReplica(pod) && !startFirst.applies(pod, drainPolicy(node)));
        List<Reason> exhausted = EvictionRules.exhaustedPdbReasons(evictionsByPdb.keySet());
        return new Candidate(
                node,
                toEvict,
                blockers,
                exhausted,
                exceedsPdb,
                hasOnlyReplica,
                priceOfRequests,
                jobs,
                startFirst.vetoes(toEvict, drainPolicy(node)));
    }

    /** Whether the pod ends by itself, and may not be evicted before that. */
    private boolean mustEndFirst(Pod pod, NodeState node) {
        return (pod.ownedByJob()
                        || drainPolicy(node).pods().countsAsJob(pod)
                        || pod.shape().eviction().consent() == EvictionSettings.Consent.ON_COMPLETION)
                && !evictions.objections(pod, drainPolicy(node)).isEmpty();
    }

    /** A job that is likely to outlast the wait is worth closing a node for only if it may be evicted after the wait. */
    private boolean worthWaitingFor(Pod job, NodeState node) {
        Duration wait = node.group().policy().scaleDown().savings().waitForJobs();
        return job.createdAt().isAfter(model.now().minus(wait))
                || evictions.objections(job, drainPolicy(node)).stream()
                        .allMatch(reason -> reason.code() == ReasonCode.RUNNING_JOB);
    }

    private static DrainPolicy drainPolicy(NodeState node) {
        return node.group().policy().scaleDown().drain();
    }
}
