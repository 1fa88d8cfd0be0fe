package io.plimsoll.planning.disruption;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.DetachedPod;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.eviction.EvictionRules;
import io.plimsoll.planning.disruption.eviction.LastReadyPods;
import io.plimsoll.planning.disruption.eviction.StartFirst;
import io.plimsoll.planning.disruption.eviction.StartFirstDrain;
import io.plimsoll.planning.disruption.eviction.WorkloadReplicas;
import io.plimsoll.planning.memory.StartFirstBackoffs;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.Readiness;
import io.plimsoll.planning.state.Safeguards;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Plans every removal of a node, whatever its {@link Cause}: finds or buys room for the node's pods, waits until that
 * is usable, and starts the drain.
 *
 * <p>No drain starts past a blocker, an exhausted PDB or a hold, and nothing is bought beyond a bound, a limit or a
 * budget. Each pass works the room out anew, so waiting for it needs no stored state.
 */
public final class Disruption {
    private final ClusterModel model;
    private final Plan plan;
    private final Capacity capacity;
    private final NodePurchases purchases;
    private final CauseList causes;
    private final StartFirst startFirst;
    private final CandidateRules candidateRules;
    private final RemovalSimulation simulation;
    private final DrainStarter drainStarter;
    private final List<Candidate> candidates;
    private final JobWaits jobWaits;
    private final NodeReplacements replacements;

    public Disruption(ClusterModel model, Plan plan, Capacity capacity, NodePurchases purchases, CauseList causes) {
        this.model = model;
        this.plan = plan;
        this.capacity = capacity;
        this.purchases = purchases;
        this.causes = causes;
        EvictionRules evictions = new EvictionRules(model.snapshot());
        DrainPolicy policy = model.snapshot().policy().scaleDown().drain();
        capacity.placement()
                .protectFromPreemption(pod ->
                        !pod.terminating() && !evictions.objections(pod, policy).isEmpty());
        WorkloadReplicas replicas =
                new WorkloadReplicas(model.snapshot().cluster().pods(), model.now());
        LastReadyPods lastReady = new LastReadyPods(model.snapshot(), replicas);
        this.startFirst = new StartFirst(model.snapshot(), evictions, replicas, lastReady);
        this.candidateRules = new CandidateRules(model, evictions, lastReady, startFirst);
        this.simulation = new RemovalSimulation(model, plan, capacity, replicas, startFirst);
        this.drainStarter = new DrainStarter(model, plan, capacity, causes, evictions, startFirst);
        this.candidates = model.nodes().stream()
                .filter(NodeState::removalCandidate)
                .map(candidateRules::of)
                .toList();
        this.jobWaits = new JobWaits(model, plan, causes, candidateRules, simulation, drainStarter);
        this.replacements = new NodeReplacements(this);
        // The new nodes of a replacement are the first to be offered pods, as they were when it was priced.
        Set<NodeState> bought = replacements.newNodes();
        simulation.useAsLastDestinations(candidates.stream()
                .sorted(Candidate.CHEAPEST_TO_MOVE)
                .map(Candidate::node)
                .filter(node -> !bought.contains(node))
                .toList());
    }

    /** Cancels the running drains that are no longer safe or wanted, and holds room for the pods of the others. */
    public void reviewRunningDrains() {
        for (NodeState node : model.nodes()) {
            Optional<Operation> open = node.operation()
                    .filter(operation -> operation.type() == ActionType.DRAIN && operation.step() != Step.REQUESTED);
            if (open.isEmpty()) {
                continue;
            }
            Operation drain = open.get();
            if (plan.hasCancellableDrain(node)) {
                recheck(node, drain);
            }
            // A deletion that the cloud refuses stops its own group, and must not hold a slot against the others.
            if (plan.leaving(node) && !drain.deletionRefused()) {
                drainStarter.countRunning(node);
            }
            List<Reason> reasons = Stream.of(
                            drain.action().reasons(),
                            drain.progress().waitingFor(),
                            drain.progress().cancellation(),
                            plan.cancellationOf(node))
                    .flatMap(List::stream)
                    .toList();
            plan.setVerdict(node, Verdict.DRAINING, reasons);
            if (node.managed() && plan.termsOf(drain).has(DrainTerms.Term.SURGES)) {
                plan.addOutOfBoundsReasons(node.group(), drain.action().reasons());
            }
        }
    }

    /** Lets the causes that do not merely save money propose nodes. They get room and drain slots first. */
    public void proposeRequiredRemovals() {
        // A PDB's timer runs on while no cause wants the node, or room would be bought again each time one does.
        candidates.stream()
                .filter(candidate -> !candidate.exhaustedPdbs().isEmpty())
                .forEach(candidate -> model.timers().keepIfRunning(Removal.exhaustedPdbTimer(candidate)));
        causes.all().stream()
                .filter(cause -> !cause.terms().savesMoney())
                .forEach(cause -> cause.propose(candidates, this));
    }

    public void reviewJobWaits() {
        jobWaits.review();
    }

    /** Lets each cause that saves money propose from the nodes without a verdict, and then runs {@code afterEach}. */
    public void proposeSavings(Runnable afterEach) {
        List<Candidate> undecided = candidates.stream()
                .filter(candidate ->
                        !plan.hasVerdict(candidate.node()) && !candidate.node().is(Readiness.State.STARTING))
                .toList();
        for (Cause cause : causes.all()) {
            if (cause.terms().savesMoney()) {
                cause.propose(undecided, this);
                afterEach.run();
            }
        }
    }

    /** Begins one proposal, on the terms of the reason's cause. */
    public Removal newRemoval(Reason reason) {
        return newRemoval(reason, 1);
    }

    /** Begins a proposal for a cause that surges, and by which a group may exceed its maximum by that many nodes. */
    public Removal newRemoval(Reason reason, int maxSurge) {
        return new Removal(this, reason, causes.of(reason.code()).orElseThrow().terms(), maxSurge);
    }

    /** Begins the removal that an operation asks for, on that operation's terms. */
    public Removal newRemoval(Operation request) {
        return new Removal(this, request.action().reasons().get(0), plan.termsOf(request), 1);
    }

    public ClusterModel model() {
        return model;
    }

    public Plan plan() {
        return plan;
    }

    public Capacity capacity() {
        return capacity;
    }

    public NodePurchases purchases() {
        return purchases;
    }

    public List<Candidate> candidates() {
        return candidates;
    }

    public CandidateRules candidateRules() {
        return candidateRules;
    }

    public RemovalSimulation simulation() {
        return simulation;
    }

    public DrainStarter drainStarter() {
        return drainStarter;
    }

    public NodeReplacements replacements() {
        return replacements;
    }

    public CauseList causes() {
        return causes;
    }

    JobWaits jobWaits() {
        return jobWaits;
    }

    private void recheck(NodeState node, Operation drain) {
        DrainTerms terms = plan.termsOf(drain);
        List<Reason> unwanted = noLongerWanted(node, drain, terms);
        if (!unwanted.isEmpty() && handBack(drain, terms)) {
            return;
        }
        List<Reason> reasons = new ArrayList<>(reviewDetachedPods(node, drain, terms));
        reasons.addAll(unwanted);
        Candidate candidate = node.waitsForJobs() ? candidateRules.withoutJobs(node) : candidateRules.of(node);
        reasons.addAll(terms.withoutWaived(candidate.blockers()));
        reasons.addAll(candidate.returningPodReasons(terms));
        reasons.addAll(candidate.outageReasons(terms));
        model.massUnreadiness().ifPresent(reasons::add);
        reasons.addAll(node.group().hazards(Hazard.Stops.REMOVAL, Hazard.Stops.EVERYTHING));
        if (reasons.isEmpty()) {
            List<Reason> noRoom = simulation.reschedule(node, terms);
            boolean nothingToLose = terms.has(DrainTerms.Term.FAILING_NODE) && node.servesNothing();
            reasons.addAll(
                    nothingToLose || terms.mayStrandPods(candidate.policy().drain()) ? List.of() : noRoom);
        }
        if (!reasons.isEmpty()) {
            simulation.cancelDrain(node, reasons);
        }
        if (!unwanted.isEmpty()) {
            model.drainHistory().skipBackoff(node.kubeNode());
        }
    }

    /** Remembers how the replacements that the drain started first have fared, and returns the failures. */
    private List<Reason> reviewDetachedPods(NodeState node, Operation drain, DrainTerms terms) {
        StartFirstBackoffs backoffs = model.drainHistory().startFirstBackoffs();
        StartFirstDrain progress = new StartFirstDrain(
                model.snapshot(),
                startFirst,
                drain,
                terms,
                node.group().policy().scaleDown().drain());
        List<Reason> failures = new ArrayList<>();
        for (Pod pod : node.pods()) {
            if (drain.progress().findDetached(pod).filter(DetachedPod::replaced).isPresent()) {
                backoffs.recordSuccess(pod);
            }
            progress.failure(pod).ifPresent(failure -> {
                backoffs.recordFailure(pod, failure);
                failures.add(failure);
            });
            progress.lostZone(pod).ifPresent(lost -> {
                model.drainHistory().recordLeftZone(pod);
                failures.add(lost);
            });
        }
        return failures;
    }

    /** Returns an urgent drain to the cause from which it was taken over, if there is one. */
    private boolean handBack(Operation drain, DrainTerms terms) {
        List<Reason> reasons = drain.action().reasons();
        Action earlier = drain.action().withReasons(reasons.subList(1, reasons.size()));
        boolean takenOver =
                terms.has(DrainTerms.Term.URGENT) && causes.of(earlier).isPresent();
        if (takenOver) {
            plan.add(earlier);
        }
        return takenOver;
    }

    private List<Reason> noLongerWanted(NodeState node, Operation drain, DrainTerms terms) {
        List<Reason> reasons = new ArrayList<>(node.group().observeOnlyReasons());
        reasons.addAll(Safeguards.problems(model.snapshot(), ReasonCode.REMOVAL_HELD));
        if (terms.needsScaleDownEnabled()) {
            node.group().scaleDownDisabledReason().ifPresent(reasons::add);
        }
        causes.of(drain.action())
                .flatMap(cause -> cause.whyNoLongerWanted(node, simulation))
                .ifPresent(reasons::add);
        return reasons;
    }
}
