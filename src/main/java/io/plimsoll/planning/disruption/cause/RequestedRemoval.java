package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.Removal;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.scheduling.Host;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Admits or refuses the removals that people asked for through the API, and buys room for them first. */
public final class RequestedRemoval implements Cause {
    /** A refusal with one of these ends by itself, so the request waits. */
    private static final Set<ReasonCode> PASSING = Set.of(
            ReasonCode.WAITING_FOR_ROOM,
            ReasonCode.SURGE_LIMIT_REACHED,
            ReasonCode.LISTING_FAILED,
            ReasonCode.PLAN_CUT_SHORT);

    /** The API server dates a node, and Plimsoll a request. */
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(30);

    @Override
    public Set<ReasonCode> codes() {
        return Set.of(ReasonCode.REQUESTED);
    }

    @Override
    public DrainTerms terms() {
        return DrainTerms.of(
                DrainTerms.Room.BUY_IN_ANY_GROUP,
                DrainTerms.Term.MANDATORY,
                DrainTerms.Term.IGNORES_WINDOWS,
                DrainTerms.Term.SURGES);
    }

    @Override
    public void propose(List<Candidate> candidates, Disruption disruption) {
        List<Operation> requests = disruption.model().snapshot().operations().stream()
                .filter(request -> request.step() == Step.REQUESTED && !request.cancelRequested())
                .toList();
        if (requests.isEmpty()) {
            return;
        }
        Map<UUID, Candidate> requested = new HashMap<>();
        Set<UUID> ofDoomedNodes = new HashSet<>();
        for (NodeState node : disruption.model().nodes()) {
            if (node.managed() && node.doomed()) {
                node.operation().ifPresent(request -> ofDoomedNodes.add(request.id()));
                continue;
            }
            node.operation()
                    .filter(request ->
                            request.step() == Step.REQUESTED && !request.cancelRequested() && isTarget(node, request))
                    .ifPresent(request -> requested.put(
                            request.id(), disruption.candidateRules().of(node)));
        }
        // Pods that moved to another of these nodes would have to move again.
        Set<Host> nextToGo = requested.values().stream()
                .filter(candidate -> candidate.blockers().isEmpty())
                .map(candidate -> disruption.capacity().host(candidate.node()))
                .collect(Collectors.toSet());
        for (Operation request : requests) {
            WaitingRequest waiting = new WaitingRequest(request, disruption);
            waiting.keepTimers();
            // The urgent drain of such a node carries the request out.
            if (ofDoomedNodes.contains(request.id())) {
                continue;
            }
            Candidate candidate = requested.get(request.id());
            List<Reason> refusals = candidate == null ? withoutNode(waiting) : admit(candidate, waiting, nextToGo);
            if (!refusals.isEmpty()) {
                disruption.plan().cancel(request, refusals);
            }
        }
    }

    /** A request can wait for long, so a node that has since taken the name is not the one that was meant. */
    private static boolean isTarget(NodeState node, Operation request) {
        return node.managed()
                && !node.machineDeleting()
                && node.group().settings().id().equals(request.target().nodeGroupId())
                && !node.kubeNode().createdSince(request.startedAt().plus(CLOCK_SKEW));
    }

    /** After a restart no node is in a group until that has been listed, so the request waits for the listing. */
    private static List<Reason> withoutNode(WaitingRequest waiting) {
        ActionTarget target = waiting.request().target();
        String name = Objects.requireNonNull(target.node());
        return waiting.disruption().model().groups().stream()
                .filter(group -> group.settings().id().equals(target.nodeGroupId())
                        && group.cloud().listing() == null)
                .findFirst()
                .map(unlisted -> waiting.awaitListing(unlisted.policy()))
                .orElseGet(() -> List.of(ReasonCode.NODE_GONE.about(
                        Subject.node(name), "Group %s does not list a node %s.".formatted(target.nodeGroup(), name))));
    }

    /** Returns why the request is refused. A refused request is over, so it is not among the node's reasons. */
    private static List<Reason> admit(Candidate candidate, WaitingRequest waiting, Set<Host> nextToGo) {
        NodeState node = candidate.node();
        Plan plan = waiting.disruption().plan();
        Removal removal = waiting.disruption().newRemoval(waiting.request()).avoiding(nextToGo);
        List<Reason> refusals = new ArrayList<>(node.group().observeOnlyReasons());
        if (!refusals.isEmpty()) {
            refusals.addAll(removal.objections(candidate));
        }
        refusals.addAll(waiting.timedOut(node.group().policy()));
        if (refusals.isEmpty()) {
            refusals.addAll(waiting.limitingPurchases(() -> removal.remove(candidate)));
            if (refusals.isEmpty() || refusals.stream().anyMatch(reason -> PASSING.contains(reason.code()))) {
                plan.verdictOf(node).ifPresent(verdict -> waiting.waitsFor(verdict.reasons()));
                return List.of();
            }
        }
        plan.setVerdict(node, Verdict.BLOCKED, refusals);
        plan.addReasons(node, candidate.blockers());
        return refusals;
    }
}
