package io.plimsoll.planning.disruption;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.scheduling.Host;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Handles one proposal of a cause: chooses its nodes, finds or buys room for their pods, and starts their drains. */
public final class Removal {
    private final Disruption disruption;
    private final ClusterModel model;
    private final Plan plan;
    private final RemovalSimulation simulation;
    private final Reason reason;
    private final DrainTerms terms;
    private final RoomFinder roomFinder;

    /** The nodes that go, each with the room that it waits for. */
    private final Map<Candidate, List<Reason>> chosen = new LinkedHashMap<>();

    /** The nodes that were passed over, each with why. */
    private final Map<Candidate, List<Reason>> passedOver = new LinkedHashMap<>();

    private final List<Reason> delayReasons = new ArrayList<>();
    private List<Reason> causesWaits = List.of();
    private Set<Host> avoided = Set.of();

    Removal(Disruption disruption, Reason reason, DrainTerms terms, int maxSurge) {
        this.disruption = disruption;
        this.model = disruption.model();
        this.plan = disruption.plan();
        this.simulation = disruption.simulation();
        this.reason = reason;
        this.terms = terms;
        this.roomFinder = new RoomFinder(disruption, terms, reason, maxSurge);
    }

    /** Makes {@link #remove} buy room rather than plan pods onto these hosts. */
    public Removal avoiding(Set<Host> hosts) {
        avoided = hosts;
        return this;
    }

    /** Removes the node. Returns why it cannot go; empty if it goes, now or after a wait. */
    public List<Reason> remove(Candidate proposed) {
        if (plan.hasVerdict(proposed.node())) {
            return List.of();
        }
        Candidate candidate = withoutAwaitedJobs(proposed);
        trackExhaustedPdbs(candidate);
        List<Reason> refusals =
                vetoes(candidate).isEmpty() && groupObjections(candidate).isEmpty()
                        ? choose(candidate, avoided)
                        : objections(proposed);
        if (!refusals.isEmpty()) {
            block(candidate, refusals);
        }
        startDrains();
        plan.addReasons(proposed.node(), terms.withoutWaived(proposed.blockers()));
        return refusals;
    }

    /** Removes the node like {@link #remove(Candidate)}, but starts no drain while there is a reason to wait. */
    public List<Reason> remove(Candidate proposed, List<Reason> waits) {
        causesWaits = waits;
        return remove(proposed);
    }

    /**
     * Buys a node like this one, whether or not its pods need it, and chooses it to go later. Returns why its pods would
     * have no room, and then buys nothing. The caller has checked {@link #vetoesOf} and {@link #purchaseBlockers}.
     */
    public List<Reason> buyNewNodeFor(Candidate candidate) {
        NodeState node = candidate.node();
        RoomFinder.Result room = roomFinder.findBesideNewNode(node);
        if (!room.found()) {
            return room.reasons();
        }
        simulation.markLeaving(node);
        block(candidate, List.of(DrainStarter.waitingForRoomReason(node.slice())));
        plan.addReasons(node, node.group().observeOnlyReasons());
        plan.addReasons(node, candidate.blockers());
        return List.of();
    }

    /** Returns why the node's pods would have no room even with a new node like it. It changes nothing. */
    public List<Reason> lackOfRoomBesideNewNode(NodeState node) {
        RoomFinder.Result room =
                disruption.capacity().placement().tryAndRevert(() -> roomFinder.findBesideNewNode(node));
        return room.found() ? List.of() : room.reasons();
    }

    /** Returns why no node like this one can be bought now, within the surge. */
    public List<Reason> purchaseBlockers(NodeState node) {
        return roomFinder.purchaseBlockers(node);
    }

    /** Returns what keeps the node whatever room there is. */
    public List<Reason> vetoesOf(Candidate proposed) {
        return vetoes(withoutAwaitedJobs(proposed));
    }

    /** Returns why {@link #remove} would refuse the node if only a node like it could be bought. It changes nothing. */
    public List<Reason> objections(Candidate proposed) {
        Candidate candidate = withoutAwaitedJobs(proposed);
        List<Reason> reasons = vetoes(candidate);
        reasons.addAll(groupObjections(candidate));
        boolean roomCanBeBought = terms.has(DrainTerms.Term.SURGES)
                && purchaseBlockers(candidate.node()).isEmpty();
        if (!roomCanBeBought && !terms.mayStrandPods(candidate.policy().drain())) {
            reasons.addAll(simulation.lackOfRoom(candidate.node()));
        }
        return reasons;
    }

    /** Removes the {@code count} nodes whose pods are easiest to move. Returns what blocks or delays that. */
    public List<Reason> removeCheapest(List<Candidate> proposed, int count) {
        List<Candidate> undecided =
                proposed.stream().filter(each -> !plan.hasVerdict(each.node())).toList();
        List<Candidate> eligible = new ArrayList<>();
        for (Candidate candidate :
                undecided.stream().map(this::withoutAwaitedJobs).toList()) {
            trackExhaustedPdbs(candidate);
            if (!passOver(candidate, vetoes(candidate))) {
                eligible.add(candidate);
            }
        }
        // Pods should not be planned onto the nodes that are next to go.
        Set<Host> nextToGo = eligible.stream()
                .sorted(Candidate.CHEAPEST_TO_MOVE)
                .limit(count)
                .map(candidate -> disruption.capacity().host(candidate.node()))
                .collect(Collectors.toSet());
        RemovalOrder order = new RemovalOrder(eligible, Candidate.CHEAPEST_TO_MOVE, simulation);
        while (chosen.size() < count && order.hasNext()) {
            Candidate candidate = order.next();
            if (!passOver(candidate, groupObjections(candidate))) {
                passOver(candidate, choose(candidate, nextToGo));
            }
        }
        if (chosen.size() < count) {
            passedOver.forEach(this::blockWithAllReasons);
        }
        startDrains();
        undecided.forEach(candidate -> plan.addReasons(candidate.node(), terms.withoutWaived(candidate.blockers())));
        explainWaitForDisruptionBudget();
        return delayReasons;
    }

    private boolean passOver(Candidate candidate, List<Reason> reasons) {
        if (!reasons.isEmpty()) {
            passedOver.put(candidate, reasons);
        }
        return !reasons.isEmpty();
    }

    private Candidate withoutAwaitedJobs(Candidate candidate) {
        return terms.has(DrainTerms.Term.IGNORES_JOBS)
                ? candidate
                : disruption
                        .candidateRules()
                        .withoutJobsIfWorthWaiting(candidate)
                        .orElse(candidate);
    }

    private List<Reason> vetoes(Candidate candidate) {
        List<Reason> vetoes = candidate.vetoes(terms, model.drainHistory());
        // A closed window is a veto and not a wait, or room would be bought now and stand idle until it opens.
        if (!terms.has(DrainTerms.Term.IGNORES_WINDOWS)) {
            model.evictionWindows().closedWindowReasonFor(candidate.node()).ifPresent(vetoes::add);
        }

        // A PDB is a veto too once it has been exhausted for a drain's whole timeout, as with crash-looping pods.
        Duration timeout = candidate.policy().drain().timeout();
        if (terms.buysRoom() && model.timers().hasRunFor(exhaustedPdbTimer(candidate), timeout)) {
            vetoes.addAll(candidate.exhaustedPdbs());
        }
        return vetoes;
    }

    private void trackExhaustedPdbs(Candidate candidate) {
        if (terms.buysRoom() && !candidate.exhaustedPdbs().isEmpty()) {
            model.timers().startOrKeep(exhaustedPdbTimer(candidate));
        }
    }

    static Timer.Key exhaustedPdbTimer(Candidate candidate) {
        return Timer.DISRUPTION_BUDGET_EXHAUSTED.of(candidate.node().uid());
    }

    /** Returns why the node's group cannot spare it. */
    private List<Reason> groupObjections(Candidate candidate) {
        List<Reason> reasons = new ArrayList<>();
        GroupState group = candidate.group();
        // Only conflicting bounds put a group at its minimum and above its maximum. That conflict holds a drain that
        // would buy room, and is the better reason to give.
        boolean heldByConflict =
                terms.buysRoom() && simulation.staying(group) > group.bounds().maxSize();
        if (terms.room() != DrainTerms.Room.BUY_IN_ANY_GROUP
                && !terms.has(DrainTerms.Term.FAILING_NODE)
                && !heldByConflict) {
            simulation.atMinimumReason(group).ifPresent(reasons::add);
        }
        reasons.addAll(simulation.zoneImbalanceWithout(candidate.node()));
        return reasons;
    }

    /** Chooses the node, or returns why its pods have nowhere to go. */
    private List<Reason> choose(Candidate candidate, Set<Host> nextToGo) {
        RoomFinder.Result room = roomFinder.find(candidate.node(), nextToGo);
        if (!room.found()) {
            return room.reasons();
        }
        simulation.markLeaving(candidate.node());
        if (terms.has(DrainTerms.Term.SURGES)) {
            plan.addOutOfBoundsReasons(candidate.group(), List.of(reason));
        }
        chosen.put(candidate, room.reasons());
        return List.of();
    }

    private void startDrains() {
        // While any room is still on its way, the scheduler could give the room that exists to the wrong pods.
        List<Reason> awaitedRoom =
                chosen.values().stream().flatMap(List::stream).distinct().toList();
        for (Candidate candidate : chosen.keySet()) {
            List<Reason> waits = new ArrayList<>(causesWaits);
            waits.addAll(roomFinder.minimumSizeWaits(candidate.node()));
            if (!candidate.toEvict().isEmpty() || !candidate.jobs().isEmpty()) {
                waits.addAll(awaitedRoom);
            }
            List<Reason> allWaits = disruption.drainStarter().tryStart(candidate, reason, waits);
            if (!allWaits.isEmpty()) {
                block(candidate, allWaits);
            }
        }
    }

    /** While a chosen node waits for a PDB, any other could go in its place. So each says why it does not. */
    private void explainWaitForDisruptionBudget() {
        chosen.keySet().stream()
                .filter(candidate -> !candidate.exhaustedPdbs().isEmpty())
                .findFirst()
                .ifPresent(waiting -> {
                    passedOver.values().forEach(delayReasons::addAll);
                    waiting.group().nodes().forEach(node -> plan.addTrailingReasonUnlessDrained(node, reason));
                });
    }

    private void blockWithAllReasons(Candidate candidate, List<Reason> refusals) {
        List<Reason> all = new ArrayList<>(refusals);
        all.addAll(candidate.exhaustedPdbs());
        if (refusals.stream().noneMatch(refusal -> refusal.code() == ReasonCode.NO_ROOM_ELSEWHERE)) {
            all.addAll(simulation.lackOfRoom(candidate.node()));
        }
        block(candidate, all);
    }

    private void block(Candidate candidate, List<Reason> reasons) {
        delayReasons.addAll(reasons);
        plan.setVerdict(candidate.node(), Verdict.BLOCKED, List.of(reason));
        plan.addReasons(candidate.node(), reasons);
    }
}
