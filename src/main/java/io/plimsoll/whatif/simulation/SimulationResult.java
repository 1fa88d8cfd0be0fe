package io.plimsoll.whatif.simulation;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.ReasonDates;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.memory.Replacement;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.Planner;
import io.plimsoll.planning.state.Safeguards;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the planner would decide if all its delays had passed, whatever the mode. Nothing in it is carried out.
 *
 * @param nodes a node that would be removed is {@code UNNEEDED}; only a real operation makes one {@code DRAINING}
 * @param replacements the node replacements that are under way or would begin
 * @param staleDataReasons why the snapshot may not show the cluster as it is; while there is one, there are no actions
 */
public record SimulationResult(
        List<NodeVerdict> nodes,
        List<PendingPods> pendingPods,
        List<Action> actions,
        List<GroupStatus> nodeGroups,
        List<Replacement> replacements,
        List<Reason> staleDataReasons) {

    public static SimulationResult of(Snapshot snapshot) {
        return of(snapshot, null);
    }

    /** Runs the planner. A reason that is also in the cluster's real report keeps its date from there. */
    public static SimulationResult of(Snapshot snapshot, @Nullable Report real) {
        Decision decision = Planner.plan(UndelayedSnapshot.of(snapshot));
        Set<String> drained = decision.actions().stream()
                .filter(action -> action.type() == ActionType.DRAIN
                        && !Planner.CAUSES.termsOf(action).has(DrainTerms.Term.KEEPS_SIZE))
                .map(action -> action.target().node())
                .collect(Collectors.toSet());
        Report report = ReasonDates.date(decision.report(), real);
        return new SimulationResult(
                report.nodes().stream()
                        .map(node -> drained.contains(node.name()) || onlyAwaitsRoom(node) ? unneeded(node) : node)
                        .toList(),
                report.pendingPods(),
                decision.actions().stream()
                        .map(action -> action.withObservedOnly(true))
                        .toList(),
                report.summary().nodeGroups(),
                decision.memory().savings().replacements(),
                Safeguards.staleDataReasons(snapshot));
    }

    /** Returns the nodes that would be removed, by name. Some have no action yet, as they wait for another drain. */
    public List<NodeVerdict> freed() {
        return nodes.stream().filter(node -> node.verdict() == Verdict.UNNEEDED).toList();
    }

    /** Returns why the simulation cannot tell which nodes would be removed. */
    public Optional<Reason> inconclusive() {
        return missingPods().or(() -> staleDataReasons.stream().findFirst());
    }

    public Optional<Reason> missingPods() {
        return nodeGroups.stream()
                .flatMap(group -> group.reasons().stream())
                .filter(reason -> reason.code() == ReasonCode.DUMP_LACKS_PODS)
                .findFirst();
    }

    /** Whether the node is above its group's maximum, and waits only for the nodes that were bought for its pods. */
    private static boolean onlyAwaitsRoom(NodeVerdict node) {
        List<ReasonCode> codes =
                node.reasons().stream().map(Reason::code).distinct().toList();
        return node.verdict() == Verdict.BLOCKED
                && codes.size() == 2
                && codes.contains(ReasonCode.WAITING_FOR_ROOM)
                && codes.stream().anyMatch(Planner.CAUSES::requiresRoom);
    }

    private static NodeVerdict unneeded(NodeVerdict node) {
        return new NodeVerdict(
                node.name(),
                node.nodeGroup(),
                Verdict.UNNEEDED,
                node.utilization(),
                node.reasons(),
                null,
                node.operationId(),
                node.drift(),
                node.price(),
                node.interruption());
    }
}
