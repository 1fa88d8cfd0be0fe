package io.plimsoll.planning.disruption;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.memory.Replacement;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.ReplacementHistory;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Takes one replacement forward. The old nodes stay open until all the new nodes are usable, and meanwhile hold the free room that
 * their pods will need. Their drains start only if the pods of all of them then have room.
 */
final class RunningReplacement {
    private final Disruption disruption;
    private final ClusterModel model;
    private final Plan plan;
    private final RemovalSimulation simulation;
    private final ReplacementHistory history;
    private final Optional<Cause> cause;
    private final DrainTerms terms;
    private final Optional<SliceState> slice;
    private final List<NodeState> oldNodes;
    private Replacement replacement;

    RunningReplacement(Disruption disruption, Replacement replacement) {
        this.disruption = disruption;
        this.model = disruption.model();
        this.plan = disruption.plan();
        this.history = model.replacementHistory();
        this.simulation = disruption.simulation();
        this.cause = disruption.causes().of(replacement.cause().code());
        this.terms = cause.map(Cause::terms).orElse(DrainTerms.DEFAULT);
        this.replacement = replacement;
        this.slice = model.slices().stream()
                .filter(each -> each.actionTarget().equals(replacement.slice()))
                .findFirst();
        this.oldNodes = withUids(replacement.oldNodes()).stream()
                .filter(node ->
                        !node.machineDeleting() && node.operation().stream().allMatch(Operation::cancellable))
                .toList();
    }

    /** Returns its new nodes or, until it has them all, the usable ones that could be among them. */
    List<NodeState> newNodes() {
        if (replacement.newNodesUsable()) {
            return withUids(replacement.newNodes());
        }

        Set<String> taken = history.running().stream()
                .flatMap(other -> other.newNodes().stream())
                .collect(Collectors.toSet());
        return slice.stream()
                .flatMap(each -> each.nodes().stream())
                .filter(node -> createdSinceStart(node) && serves(node))
                .filter(node -> !taken.contains(node.uid()))
                .sorted(Comparator.comparingInt(node -> node.pods().size()))
                .toList();
    }

    void review() {
        if (oldNodes.isEmpty()) {
            history.end(replacement);
            slice.ifPresent(history::resetFailures);
            return;
        }
        if (!replacement.newNodesUsable() && slice.isPresent() && !scalingUp() && !claimNewNodes()) {
            undelivered(slice.get());
            return;
        }
        List<Candidate> waiting = oldNodes.stream()
                .filter(node -> node.managed() && node.operation().isEmpty() && !plan.hasVerdict(node))
                .map(disruption.candidateRules()::of)
                .toList();
        List<Reason> objections = objections(waiting);
        if (objections.isEmpty()) {
            objections = makeRoom(waiting);
        }
        if (!objections.isEmpty()) {
            giveUp(objections.get(0).message());
            return;
        }
        waiting.forEach(this::drainOrWait);
        for (NodeState node : newNodes()) {
            if (node.managed() && node.operation().isEmpty() && !plan.hasVerdict(node)) {
                plan.setVerdict(node, Verdict.NEEDED, List.of(replacement.cause()));
                plan.addReasons(node, disruption.candidateRules().of(node).blockers());
            }
        }
    }

    /** Whether its scale-up is still running. That has a deadline of its own. */
    private boolean scalingUp() {
        return !replacement.newNodesUsable()
                && slice.stream()
                        .flatMap(each -> each.scaleUps().stream())
                        .anyMatch(grow ->
                                grow.action().hasReason(replacement.cause().code()));
    }

    private boolean claimNewNodes() {
        List<String> uids = newNodes().stream()
                .limit(replacement.count())
                .map(NodeState::uid)
                .toList();
        if (uids.size() < replacement.count()) {
            return false;
        }
        Replacement delivered = replacement.withNewNodes(uids);
        history.update(replacement, delivered);
        replacement = delivered;
        return true;
    }

    /**
     * Ends a replacement whose nodes did not come. The old nodes may try another slice at once. The slice backs off,
     * unless a crash lost the request.
     */
    private void undelivered(SliceState asked) {
        history.end(replacement);
        boolean untouched = asked.openOperation(ActionType.GROW).isEmpty()
                && asked.unregistered().isEmpty()
                && asked.nodes().stream().noneMatch(this::createdSinceStart);
        asked.backoff()
                .map(backoff -> backoff.cause().message())
                .or(() -> untouched ? Optional.empty() : Optional.of("Its new nodes did not all become usable."))
                .ifPresent(why -> history.backOff(asked, why));
    }

    private boolean createdSinceStart(NodeState node) {
        return node.kubeNode().createdSince(replacement.startedAt());
    }

    private List<Reason> objections(List<Candidate> waiting) {
        List<Reason> reasons = new ArrayList<>();
        for (NodeState node : oldNodes) {
            reasons.addAll(plan.cancellationOf(node));
            reasons.addAll(plan.lookAheadRefusalOf(node));
            node.operation().ifPresent(drain -> reasons.addAll(drain.progress().cancellation()));
        }
        for (Candidate candidate : waiting) {
            reasons.addAll(candidate.group().observeOnlyReasons());
            cause.flatMap(known -> known.whyNoLongerWanted(candidate.node(), simulation))
                    .ifPresent(reasons::add);
            reasons.addAll(candidate.vetoesExceptMoveLimit(terms, model.drainHistory()));
        }
        Subject subject = replacement.cause().subject();
        if (replacement.newNodesUsable()
                && newNodes().stream().filter(this::serves).count() < replacement.count()) {
            reasons.add(ReasonCode.NODE_GONE.about(subject, "A new node is no longer usable."));
        }
        if (!scalingUp() && !anyDrains()) {
            Duration timeout = model.snapshot().policy().scaleDown().drain().timeout();
            Timer.Key stalled =
                    Timer.REPLACEMENT_STALLED.of(replacement.oldNodes().get(0));
            model.timers().startOrKeep(stalled);
            if (model.timers().hasRunFor(stalled, timeout)) {
                String message = "No drain could start within %s.".formatted(Durations.format(timeout));
                reasons.add(ReasonCode.DRAIN_TIMEOUT.about(subject, message));
            }
        }
        return reasons;
    }

    /**
     * Whether any replacement for this cause is draining. They share drain slots and PDBs, so one that waits for
     * another is not stuck.
     */
    private boolean anyDrains() {
        return model.snapshot().operations().stream()
                .anyMatch(operation -> operation.type() == ActionType.DRAIN
                        && operation.cancellable()
                        && disruption.causes().of(operation.action()).equals(cause));
    }

    /** Counts the nodes out of their groups and, once the new ones are there, moves their pods: all of them or none. */
    private List<Reason> makeRoom(List<Candidate> waiting) {
        try (Placement.Fork fork = disruption.capacity().placement().fork()) {
            List<Reason> reasons = new ArrayList<>();
            waiting.forEach(candidate -> reasons.addAll(simulation.tryToLeave(candidate.node())));
            if (replacement.newNodesUsable() && !waiting.isEmpty()) {
                reasons.addAll(simulation.zoneEmptiedWithout(
                        waiting.stream().map(Candidate::node).toList()));
                waiting.forEach(candidate -> reasons.addAll(simulation.reschedule(candidate.node(), terms)));
            } else if (!waiting.isEmpty()) {
                reserveFreeRoom(waiting);
            }
            if (reasons.isEmpty()) {
                fork.keep();
            }
            return reasons;
        }
    }

    /** Holds the free room that the replacement counts on, for the pods that the nodes on their way will not take. */
    private void reserveFreeRoom(List<Candidate> waiting) {
        Capacity capacity = disruption.capacity();
        List<Host> hosts =
                new ArrayList<>(newNodes().stream().map(capacity::host).toList());
        capacity.upcoming(/* withObserved= */ false).stream()
                .filter(host -> capacity.sliceIfUpcoming(host).equals(slice))
                .forEach(hosts::add);
        hosts.addAll(simulation.destinations());
        for (Candidate candidate : waiting) {
            simulation
                    .vacate(candidate.node())
                    .forEach(pod -> capacity.placement().placeOnFirst(pod, hosts));
        }
    }

    private void drainOrWait(Candidate candidate) {
        Reason reason = replacement.cause();
        List<Reason> holds = replacement.newNodesUsable()
                ? disruption.drainStarter().tryStart(candidate, reason, List.of())
                : List.of(ReasonCode.WAITING_FOR_ROOM.about(
                        reason.subject(), "The drain waits for the new nodes to be usable."));
        if (!holds.isEmpty()) {
            plan.setVerdict(candidate.node(), Verdict.BLOCKED, List.of(reason));
            plan.addReasons(candidate.node(), holds);
        }
    }

    private void giveUp(String why) {
        history.end(replacement);
        slice.ifPresent(each -> history.backOff(each, why));
        oldNodes.forEach(node -> history.backOff(node, why));
    }

    private boolean serves(NodeState node) {
        return node.usable() && !node.leaving() && !plan.isDraining(node);
    }

    private List<NodeState> withUids(List<String> uids) {

        return model.nodes().stream()
                .filter(node -> uids.contains(node.uid()))
                .sorted(Comparator.comparingInt(node -> uids.indexOf(node.uid())))
                .toList();
    }
}
