package io.plimsoll.planning.disruption;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.disruption.eviction.EvictionRules;
import io.plimsoll.planning.disruption.eviction.StartFirst;
import io.plimsoll.planning.plan.AffinityDependencies;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Starts drains as slots allow. Those of observed groups are only reported, and take no slot from real ones. */
public final class DrainStarter {
    private static final int MAX_PODS_NAMED = 20;

    private final ClusterModel model;
    private final Plan plan;
    private final CauseList causes;
    private final StartFirst startFirst;
    private final DrainSlots activeSlots;
    private final DrainSlots observedOnlySlots;

    private final Map<PodShape, SliceState> podsOnUpcomingNodes = new LinkedHashMap<>();

    DrainStarter(
            ClusterModel model,
            Plan plan,
            Capacity capacity,
            CauseList causes,
            EvictionRules evictions,
            StartFirst startFirst) {
        for (Host host : capacity.upcoming(/* withObserved= */ false)) {
            host.pods()
                    .forEach(pod -> podsOnUpcomingNodes.putIfAbsent(
                            pod.shape(), capacity.sliceIfUpcoming(host).orElseThrow()));
        }
        this.model = model;
        this.plan = plan;
        this.causes = causes;
        this.startFirst = startFirst;
        this.activeSlots = new DrainSlots(model, evictions, startFirst);
        this.observedOnlySlots = new DrainSlots(model, evictions, startFirst);
    }

    /** Starts the drain unless it must wait. Returns every reason to wait, including those that were passed in. */
    public List<Reason> tryStart(Candidate candidate, Reason reason, List<Reason> waits) {
        GroupState group = candidate.group();
        DrainTerms terms = causes.termsOf(reason.code());
        List<Reason> allWaits = new ArrayList<>(waits);
        allWaits.addAll(reasonsToWait(candidate, terms));
        boolean evicts = candidate.jobs().isEmpty();
        if (allWaits.isEmpty() && evicts) {
            allWaits.addAll(slots(group).objections(candidate));
        }
        if (allWaits.isEmpty() && terms.savesMoney() && !plan.hasLookAheadLeft() && !group.observedOnly()) {
            allWaits.add(ReasonCode.PLAN_CUT_SHORT
                    .about(candidate.node().subject(), "This pass has no look-ahead left to check the drain.")
                    .withRemedy("Wait for a later pass."));
        }
        if (allWaits.isEmpty()) {
            add(
                    candidate.node(),
                    evicts ? beginEvictingDrain(candidate, reason, terms) : beginJobWait(candidate, reason));
        }
        allWaits.addAll(group.observeOnlyReasons());
        return allWaits;
    }

    /** Starts the drain of a doomed node, which waits for no slot. */
    void startAtOnce(Candidate candidate, Reason reason) {
        add(candidate.node(), beginEvictingDrain(candidate, reason, causes.termsOf(reason.code())));
    }

    /** Returns why a drain of the node must wait, even if a slot is free. */
    public List<Reason> reasonsToWait(Candidate candidate, DrainTerms terms) {
        List<Reason> reasons = new ArrayList<>(candidate.group().scaleDownBlockers());
        if (!terms.has(DrainTerms.Term.IGNORES_WINDOWS) && !candidate.toEvict().isEmpty()) {
            model.evictionWindows().closedWindowReason().ifPresent(reasons::add);
        }
        reasons.addAll(candidate.exhaustedPdbs());
        reasons.addAll(awaitedNeighbours(candidate));
        reasons.addAll(
                startFirst.undecided(candidate.toEvict(), candidate.policy().drain()));
        if (terms.savesMoney()) {
            reasons.addAll(lastReadyPodReasons(candidate));
        }
        return reasons;
    }

    /** Returns the workloads that a drain of the node would now leave without a ready pod. */
    public List<Reason> lastReadyPodReasons(Candidate candidate) {
        return startFirst.lastReadyPodWaits(
                candidate.toEvict(),
                candidate.policy().drain(),
                slots(candidate.group()).drainingNodes());
    }

    public static Reason waitingForRoomReason(SliceState slice) {
        return ReasonCode.WAITING_FOR_ROOM.about(
                slice.group().subject(), "The drain waits for new nodes of " + slice.displayName() + " to be usable.");
    }

    public int maxParallel() {
        return activeSlots.limit();
    }

    /** Counts a drain that an earlier pass started. One that waits for jobs takes no slot. */
    void countRunning(NodeState node) {
        if (node.waitsForJobs()) {
            model.drainHistory().recordDrain(node.kubeNode(), List.of());
        } else {
            takeSlot(node);
        }
    }

    private DrainSlots slots(GroupState group) {
        return group.observedOnly() ? observedOnlySlots : activeSlots;
    }

    private void takeSlot(NodeState node) {
        observedOnlySlots.take(node);
        activeSlots.take(node);
        // The pods of a doomed or dead node may well need a new one, which says nothing against moving them again.
        boolean forced = node.doomed() || node.kubeNode().status().down();
        model.drainHistory().recordDrain(node.kubeNode(), forced ? List.of() : EvictionRules.toEvict(node.pods()));
    }

    private Action beginEvictingDrain(Candidate candidate, Reason reason, DrainTerms terms) {
        NodeState node = candidate.node();
        if (node.group().observedOnly()) {
            observedOnlySlots.take(node);
        } else {
            takeSlot(node);
            if (terms.savesMoney()) {
                model.drainHistory().moveLimit().recordMoves(candidate.toEvict());
            }
        }
        Action drain = Action.drain(node.actionTarget(), reason);
        if (!terms.has(DrainTerms.Term.URGENT)) {
            for (Reason further : startFirst.announcements(
                    node.subject(), candidate.toEvict(), candidate.policy().drain())) {
                drain = drain.withAddedReason(further);
            }
        }
        return drain.withPods(candidate.toEvict().stream()
                .limit(MAX_PODS_NAMED)
                .map(Subject::of)
                .toList());
    }

    /** Returns the drain that only closes the node, until {@link JobWaits} lets it go on. */
    private Action beginJobWait(Candidate candidate, Reason reason) {
        NodeState node = candidate.node();
        if (!node.group().observedOnly()) {
            model.drainHistory().recordDrain(node.kubeNode(), List.of());
            JobWaits.keepTimers(candidate.jobs(), model.timers());
        }
        Action drain = Action.drain(node.actionTarget(), reason);
        String message = "Node %s takes no new pods, and waits for %s to end."
                .formatted(node.name(), Words.count(candidate.jobs().size(), "job"));
        return drain.waitsForJobs()
                ? drain
                : drain.withAddedReason(ReasonCode.WAITING_FOR_JOBS.about(node.subject(), message));
    }

    private void add(NodeState node, Action drain) {
        if (node.group().observedOnly()) {
            plan.add(drain.withObservedOnly(true));
        } else {
            plan.add(node.operation()
                    .map(open -> drain.withOperationId(open.id()))
                    .orElse(drain));
            plan.setVerdict(node, Verdict.DRAINING, drain.reasons());
        }
    }

    /** A pod whose affinity or spread relies on a pod that is not running yet must wait for that pod's node. */
    private List<Reason> awaitedNeighbours(Candidate candidate) {
        List<PodShape> dependent = candidate.toEvict().stream()
                .map(Pod::shape)
                .filter(shape -> shape.demands().interPod().mayBeUnblockedByOtherPods())
                .toList();
        return podsOnUpcomingNodes.entrySet().stream()
                .filter(other -> dependent.stream()
                        .anyMatch(shape -> AffinityDependencies.reliesOn(
                                shape, other.getKey(), model.snapshot().cluster())))
                .map(other -> waitingForRoomReason(other.getValue()))
                .distinct()
                .toList();
    }
}
