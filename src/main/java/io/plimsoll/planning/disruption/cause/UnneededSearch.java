package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.RemovalOrder;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.disruption.eviction.EvictionRules;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.plan.StepLimit;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeFault;
import io.plimsoll.planning.state.NodeState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Gives each candidate its verdict. A node is unneeded when it is at or under the threshold, nothing on it blocks, its
 * group can spare it, and its pods fit on the nodes that stay. Its drain starts once that has held for long enough.
 */
final class UnneededSearch {
    private static final Duration BACKOFF_AFTER_LOOK_AHEAD = Duration.ofHours(1);

    private final Disruption disruption;
    private final ClusterModel model;
    private final Plan plan;
    private final Timers timers;
    private final RemovalSimulation simulation;

    UnneededSearch(Disruption disruption) {
        this.disruption = disruption;
        this.model = disruption.model();
        this.plan = disruption.plan();
        this.timers = model.timers();
        this.simulation = disruption.simulation();
    }

    void run(List<Candidate> candidates) {
        List<Candidate> blockedByJobs = new ArrayList<>();
        List<Candidate> canGoNow = new ArrayList<>();
        List<Candidate> outsideWindow = new ArrayList<>();
        for (Candidate candidate : candidates) {
            Optional<Candidate> afterJobs = candidate.aboveThreshold()
                    ? Optional.empty()
                    : disruption.candidateRules().withoutJobsIfWorthWaiting(candidate);
            afterJobs.ifPresent(unused -> blockedByJobs.add(candidate));
            (model.evictionWindows().closedWindowReasonFor(candidate.node()).isPresent() ? outsideWindow : canGoNow)
                    .add(afterJobs.orElse(candidate));
        }
        // A node that waits days for a window must not use up the room, or the spare size, of one that can go now.
        Stream.of(canGoNow, outsideWindow).filter(some -> !some.isEmpty()).forEach(this::assignVerdicts);
        blockedByJobs.forEach(this::addJobsToVerdict);
    }

    /** Adds a node's jobs to its verdict, which was reached as if they had ended. They block it until it is closed. */
    private void addJobsToVerdict(Candidate candidate) {
        NodeState node = candidate.node();
        NodeVerdict verdict = plan.verdictOf(node).orElseThrow();
        if (verdict.verdict() == Verdict.DRAINING) {
            plan.addReasons(node, candidate.blockers());
        } else {
            plan.setVerdict(
                    node, verdict.verdict() == Verdict.NEEDED ? Verdict.NEEDED : Verdict.BLOCKED, candidate.blockers());
            plan.addReasons(node, verdict.reasons());
        }
    }

    private void assignVerdicts(List<Candidate> candidates) {
        List<Candidate> eligible = new ArrayList<>();
        List<Candidate> vetoed = new ArrayList<>();
        Map<NodeState, List<Reason>> vetoes = new HashMap<>();
        for (Candidate candidate : candidates) {
            List<Reason> itsVetoes = vetoes(candidate);
            vetoes.put(candidate.node(), itsVetoes);
            boolean unblocked = itsVetoes.isEmpty()
                    && (awaitsItsTurn(candidate)
                            || (candidate.exhaustedPdbs().isEmpty()
                                    && disruption
                                            .drainStarter()
                                            .lastReadyPodReasons(candidate)
                                            .isEmpty()));
            (unblocked ? eligible : vetoed).add(candidate);
        }
        // A node whose timer is running keeps its turn, so that two equal nodes do not reset each other's for ever.
        Comparator<Candidate> order = Comparator.comparing(
                        (Candidate candidate) -> candidate.group().observedOnly())
                .thenComparing(candidate -> candidate.group().isPrepaid(candidate.node()))
                .thenComparing(candidate -> !timers.wasRunning(timer(candidate.node())))
                .thenComparing(candidate -> !candidate.jobs().isEmpty())
                .thenComparing(candidate -> candidate.node().usable())
                .thenComparing(Candidate::hasOnlyReplica)
                .thenComparingDouble(UnneededSearch::evictionsForThePrice)
                .thenComparing(Candidate.CHEAPEST_TO_MOVE);
        simulation.useAsLastDestinations(
                eligible.stream().sorted(order).map(Candidate::node).toList());
        RemovalOrder queue = new RemovalOrder(eligible, order, simulation);
        while (queue.hasNext()) {
            tryToRemove(queue.next());
        }
        Function<NodeState, List<Reason>> lackOfRoom =
                simulation.lackOfRoomAmong(vetoed.stream().map(Candidate::node).toList());
        for (Candidate candidate : vetoed) {
            setStayingVerdict(candidate, vetoes.getOrDefault(candidate.node(), List.of()), withinStepLimit(() -> {
                List<Reason> noRoom = lackOfRoom.apply(candidate.node());
                return noRoom.isEmpty() && !candidate.aboveThreshold()
                        ? simulation.lastInZone(candidate.node())
                        : noRoom;
            }));
        }
    }

    /**
     * Whether the node was unneeded, and shares a workload with a drain that may be why its PDB is exhausted. It stays
     * unneeded meanwhile, or the nodes that were to take its pods would go in its place.
     */
    private boolean awaitsItsTurn(Candidate candidate) {
        return timers.wasRunning(timer(candidate.node()))
                && candidate.toEvict().stream().anyMatch(model.drainHistory()::recentlyMoved);
    }

    /** Ranks first the node that saves most for each pod that is moved, so that large nodes go while there is room. */
    private static double evictionsForThePrice(Candidate candidate) {
        return candidate.toEvict().isEmpty()
                ? 0
                : candidate.toEvict().size() / candidate.hourlyPrice().doubleValue();
    }

    private List<Reason> vetoes(Candidate candidate) {
        NodeState node = candidate.node();
        List<Reason> reasons = new ArrayList<>();
        if (candidate.aboveThreshold()) {
            String threshold = Words.percent(candidate.policy().utilizationThreshold());
            reasons.add(ReasonCode.ABOVE_THRESHOLD.about(
                    node.subject(),
                    "Node %s is %s requested, above the threshold of %s."
                            .formatted(node.name(), Words.percent(node.utilization()), threshold)));
        }
        reasons.addAll(candidate.vetoes(UnneededNode.TERMS, model.drainHistory()));
        reasons.addAll(plan.lookAheadRefusalOf(node));
        trackLookAheadBackoff(node).ifPresent(reasons::add);
        return reasons;
    }

    /** Keeps a node that the look-ahead has refused from being tried again in every pass. */
    private Optional<Reason> trackLookAheadBackoff(NodeState node) {
        // A refusal for the sake of its pods says nothing about the node once they have gone.
        Timer.Key backoff = (EvictionRules.toEvict(node.pods()).isEmpty()
                        ? Timer.EMPTY_LOOK_AHEAD_BACKOFF
                        : Timer.LOOK_AHEAD_BACKOFF)
                .of(node.uid());
        if ((plan.lookAheadRefusalOf(node).isEmpty() && !timers.wasRunning(backoff))
                || timers.hasRunFor(backoff, BACKOFF_AFTER_LOOK_AHEAD)) {
            return Optional.empty();
        }
        timers.startOrKeep(backoff);
        return Optional.of(ReasonCode.NO_ROOM_ELSEWHERE.about(
                node.subject(),
                "Tainting node %s would change where pods can go, and leave one without a place. That is checked again after %s."
                        .formatted(node.name(), Words.time(timers.since(backoff).plus(BACKOFF_AFTER_LOOK_AHEAD)))));
    }

    private void tryToRemove(Candidate candidate) {
        NodeState node = candidate.node();
        boolean groupCanSpare = simulation.atMinimumReason(node.group()).isEmpty()
                && simulation.zoneImbalanceWithout(node).isEmpty();
        Supplier<List<Reason>> reschedule = () -> simulation.reschedule(node, UnneededNode.TERMS);
        List<Reason> noRoom = withinStepLimit(
                groupCanSpare
                        ? reschedule
                        : () -> disruption.capacity().placement().tryAndRevert(reschedule));
        if (groupCanSpare && noRoom.isEmpty()) {
            simulation.markLeaving(node);
            drainWhenDue(candidate);
        } else {
            setStayingVerdict(candidate, List.of(), noRoom);
        }
    }

    private void drainWhenDue(Candidate candidate) {
        NodeState node = candidate.node();
        if (!node.usable()) {
            awaitRepair(node);
            return;
        }
        timers.startOrKeep(timer(node));
        Instant since = timers.since(timer(node));
        Duration wait = candidate.policy().unneededFor();
        String unneeded = "Node %s has been unneeded since %s".formatted(node.name(), Words.time(since));
        List<Reason> waits = new ArrayList<>();
        if (!timers.hasRunFor(timer(node), wait)) {
            waits.add(ReasonCode.NOT_UNNEEDED_LONG_ENOUGH.about(
                    node.subject(), unneeded + ", and goes after " + Durations.format(wait) + " of that."));
        }
        RecentScaleUp scaleUp = RecentScaleUp.of(node.group(), disruption.purchases(), model.now());
        scaleUp.reason().ifPresent(waits::add);
        Reason reason = candidate.jobs().isEmpty()
                ? ReasonCode.UNNEEDED.about(node.subject(), unneeded + ".")
                : ReasonCode.WAITING_FOR_JOBS.about(
                        node.subject(),
                        "Node %s is spare but for %s, so it takes no new pods and goes when it has no job left."
                                .formatted(
                                        node.name(),
                                        Words.count(candidate.jobs().size(), "job")));
        List<Reason> waitReasons = disruption.drainStarter().tryStart(candidate, reason, waits);
        if (!node.group().scaleDownBlockers().isEmpty()) {
            plan.setVerdict(node, Verdict.BLOCKED, waitReasons);
        } else if (!waitReasons.isEmpty()) {
            Instant dueAt = Collections.max(List.of(since.plus(wait), scaleUp.delayEndsAt()));
            plan.setVerdict(node, Verdict.UNNEEDED, waitReasons, dueAt);
        }
    }

    /** Gives a spare node that is unready its verdict. It is {@link UnhealthyNode} that removes it. */
    private void awaitRepair(NodeState node) {
        List<Reason> blockers = node.group().scaleDownBlockers();
        if (!blockers.isEmpty()) {
            plan.setVerdict(node, Verdict.BLOCKED, blockers);
            return;
        }
        NodeFault fault = node.fault().orElseThrow();
        Reason wait = ReasonCode.NOT_UNNEEDED_LONG_ENOUGH.about(
                node.subject(),
                "Node %s is unready and unneeded, and goes at %s."
                        .formatted(node.name(), Words.time(fault.repairAt())));
        plan.setVerdict(node, Verdict.UNNEEDED, List.of(wait), fault.repairAt());
        plan.addReasons(node, node.group().observeOnlyReasons());
    }

    private List<Reason> withinStepLimit(Supplier<List<Reason>> lackOfRoom) {
        StepLimit limit = disruption.capacity().scaleDownSteps();
        return limit.hasStepsLeft()
                ? lackOfRoom.get()
                : limit.cutShort().stream().toList();
    }

    private void setStayingVerdict(Candidate candidate, List<Reason> vetoes, List<Reason> noRoom) {
        NodeState node = candidate.node();
        List<Reason> reasons = new ArrayList<>(vetoes);
        simulation.atMinimumReason(node.group()).ifPresent(reasons::add);
        reasons.addAll(noRoom);
        // Each drain exhausts its PDBs, and leaves replicas unready, for a moment. That must not reset the next node's
        // timer.
        if (reasons.isEmpty() && node.usable()) {
            timers.keepIfRunning(timer(node));
        }
        reasons.addAll(candidate.exhaustedPdbs());
        if (!candidate.aboveThreshold()) {
            reasons.addAll(disruption.drainStarter().lastReadyPodReasons(candidate));
        }
        reasons.addAll(simulation.zoneImbalanceWithout(node));
        reasons.addAll(node.group().scaleDownBlockers());
        boolean needed = reasons.stream()
                .anyMatch(reason -> reason.code() == ReasonCode.ABOVE_THRESHOLD
                        || reason.code() == ReasonCode.NO_ROOM_ELSEWHERE
                        || reason.code() == ReasonCode.LAST_IN_ZONE);
        plan.setVerdict(node, needed ? Verdict.NEEDED : Verdict.BLOCKED, reasons);
    }

    /** An unready node keeps its turn by the timer of its repair. */
    private static Timer.Key timer(NodeState node) {
        return (node.usable() ? Timer.UNNEEDED : Timer.UNREADY).of(node.uid());
    }
}
