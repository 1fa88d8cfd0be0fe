package io.plimsoll.planning.disruption;

import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.disruption.eviction.EvictionRules;
import io.plimsoll.planning.disruption.eviction.LastReadyPods;
import io.plimsoll.planning.disruption.eviction.StartFirst;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Limits the drains that run at once: by the parallel limit, by each PDB's allowed evictions, and to one at a time for
 * a kube-system workload without a PDB, a Job that loses retries, a Deployment whose new pod starts first, or replicas that take turns.
 */
final class DrainSlots {
    private final EvictionRules evictions;
    private final StartFirst startFirst;
    private final Subject cluster;
    private final int limit;
    private final Map<DisruptionBudget, Integer> evictionsReserved = new HashMap<>();
    private final Set<Subject> systemWorkloadsInTransit = new HashSet<>();
    private final Set<Subject> jobsUsingRetries = new HashSet<>();
    private final Set<Subject> surging = new HashSet<>();
    private final Set<Subject> takingTurns = new HashSet<>();
    private final Set<String> drainingNodes = new HashSet<>();
    private int running;

    DrainSlots(ClusterModel model, EvictionRules evictions, StartFirst startFirst) {
        this.startFirst = startFirst;
        this.evictions = evictions;
        this.cluster = model.subject();
        this.limit = model.snapshot()
                .policy()
                .scaleDown()
                .drain()
                .maxParallel()
                .of(model.liveNodes().size());
    }

    int limit() {
        return limit;
    }

    /** Returns the names of the nodes that have a slot. */
    Set<String> drainingNodes() {
        return drainingNodes;
    }

    List<Reason> objections(Candidate candidate) {
        List<Reason> reasons = new ArrayList<>();
        if (running >= limit) {
            reasons.add(ReasonCode.DRAIN_LIMIT_REACHED.about(
                    cluster, "scaleDown.maxParallelDrains allows " + Words.count(limit, "drain") + " at a time."));
        }
        for (DisruptionBudget pdb :
                evictions.evictionsByPdb(candidate.toEvict()).keySet()) {
            int allowed = pdb.status().allowed();
            if (allowed > 0 && evictionsReserved.getOrDefault(pdb, 0) >= allowed) {
                reasons.add(ReasonCode.DISRUPTION_BUDGET.about(
                        Subject.of(pdb),
                        "%s allows %s, which other drains need first."
                                .formatted(Subject.of(pdb), Words.count(allowed, "eviction"))));
            }
        }
        for (Pod pod : candidate.toEvict()) {
            if (evictions.movesOneAtATime(pod) && systemWorkloadsInTransit.contains(Subject.workloadOf(pod))) {
                reasons.add(EvictionRules.oneAtATimeReason(pod));
            } else {
                evictions.siblingInTransit(pod).ifPresent(reasons::add);
            }
            siblingOnTheMove(pod).ifPresent(reasons::add);
            if (evictions.usesJobRetry(pod) && jobsUsingRetries.contains(Subject.workloadOf(pod))) {
                Subject job = Subject.workloadOf(pod);
                reasons.add(ReasonCode.RUNNING_JOB
                        .about(job, "Another drain is using up retries of " + job + ".")
                        .withRemedy("Wait for that drain."));
            }
        }
        return reasons;
    }

    private Optional<Reason> siblingOnTheMove(Pod pod) {
        if (pod.ready() && takingTurns.contains(Subject.workloadOf(pod))) {
            return Optional.of(LastReadyPods.turnReason(pod));
        }
        // A replacement that is evicted while it starts has to start all over again.
        if (surging.contains(Subject.workloadOf(pod)) && (startFirst.needed(pod) || startFirst.anyDetached(pod))) {
            Subject workload = PodWorkloads.of(pod);
            return Optional.of(ReasonCode.REPLACEMENT_POD_STARTING.about(
                    workload, workload + " gets one extra pod at a time, and another drain needs that first."));
        }
        return Optional.empty();
    }

    void take(NodeState node) {
        running += node.doomed() ? 0 : 1;
        drainingNodes.add(node.name());
        node.pods().stream()
                .filter(pod -> pod.detached() || startFirst.needed(pod))
                .forEach(pod -> surging.add(Subject.workloadOf(pod)));
        node.pods().stream().filter(evictions::takesTurns).forEach(pod -> takingTurns.add(Subject.workloadOf(pod)));
        node.pods().stream()
                .filter(evictions::usesJobRetry)
                .forEach(pod -> jobsUsingRetries.add(Subject.workloadOf(pod)));
        evictions
                .evictionsByPdb(node.pods())
                .forEach((pdb, count) -> evictionsReserved.merge(pdb, count, Integer::sum));
        node.pods().stream()
                .filter(pod -> !pod.daemonOrStatic() && evictions.movesOneAtATime(pod))
                .forEach(pod -> systemWorkloadsInTransit.add(Subject.workloadOf(pod)));
    }
}
