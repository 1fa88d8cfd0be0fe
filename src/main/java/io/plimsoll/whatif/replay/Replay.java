package io.plimsoll.whatif.replay;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.ReasonDates;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.Planner;
import io.plimsoll.registry.policy.GroupPolicySpec;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.whatif.simulation.SimulationInput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A past decision, planned again from its stored snapshot.
 *
 * @param actions an action that the recorded decision also had keeps its operation id
 * @param identical whether this agrees with everything that history has recorded of the decision
 */
public record Replay(List<Action> actions, Report report, boolean identical) {
    public static Replay of(DecisionRecord recorded, Snapshot snapshot) {
        Decision decision = Planner.plan(snapshot);
        Map<Action, Action> originals = new HashMap<>();
        recorded.actions().forEach(action -> originals.put(asPlanned(action), action));
        // What others did is recorded with a decision but is not planned, so it is copied over.
        List<Action> actions = Stream.concat(
                        decision.actions().stream().map(action -> originals.getOrDefault(asPlanned(action), action)),
                        recorded.actions().stream().filter(Action::doneByOthers))
                .toList();
        Report undated = decision.report();
        Report report =
                ReasonDates.date(undated, new Report(undated.summary(), recorded.nodes(), recorded.pendingPods()));
        boolean identical = actions.equals(recorded.actions())
                && allIn(recorded.nodes(), report.nodes(), Replay::asPlanned)
                && allIn(recorded.pendingPods(), report.pendingPods(), Replay::asPlanned)
                && allIn(recorded.reasons(), groupReasons(undated), reason -> reason.withSince(null));
        return new Replay(actions, report, identical);
    }

    /** Replays a decision under another cluster policy. Each group keeps the values that it overrode. */
    public static Replay under(Policy policy, DecisionRecord recorded, Snapshot snapshot) {
        Replay same = of(recorded, snapshot);
        if (policy.equals(snapshot.policy())) {
            return same;
        }
        List<GroupSettings> groups = snapshot.groups().stream()
                .map(NodeGroup::settings)
                .map(group -> group.with(
                        group.mode(),
                        GroupPolicySpec.difference(group.policy(), snapshot.policy())
                                .over(policy, FieldChecks.ignored())))
                .toList();
        Snapshot changed = new SimulationInput(snapshot, List.of())
                .withSettings(snapshot.settings().with(snapshot.settings().mode(), policy), groups, Map.of())
                .snapshot()
                .withOperations(snapshot.operations());
        Replay other = of(recorded, changed);
        // History has only the verdicts that the decision changed, so the rest come from the unchanged replay.
        boolean sameVerdicts = other.report.nodes().equals(same.report.nodes())
                && other.report.pendingPods().equals(same.report.pendingPods());
        return new Replay(other.actions, other.report, other.identical && sameVerdicts);
    }

    public List<Reason> groupReasons() {
        return groupReasons(report);
    }

    private static List<Reason> groupReasons(Report report) {
        return report.summary().nodeGroups().stream()
                .flatMap(group -> group.reasons().stream())
                .distinct()
                .toList();
    }

    private static <T> boolean allIn(List<T> some, List<T> all, UnaryOperator<T> normalise) {
        Set<T> known = all.stream().map(normalise).collect(Collectors.toSet());
        return some.stream().map(normalise).allMatch(known::contains);
    }

    // The engine adds operation ids and the dates of reasons after planning, so comparisons leave them out. They also
    // leave out cost changes, prices and drift, which older decisions lack. What follows from those is in the reasons.

    private static Action asPlanned(Action action) {
        return new Action(
                action.type(),
                action.target(),
                action.count(),
                undated(action.reasons()),
                action.pods(),
                action.machines(),
                action.template(),
                action.type() == ActionType.CANCEL ? action.operationId() : null,
                action.observedOnly(),
                action.resize(),
                action.surge(),
                null);
    }

    private static NodeVerdict asPlanned(NodeVerdict node) {
        return new NodeVerdict(
                node.name(),
                node.nodeGroup(),
                node.verdict(),
                node.utilization(),
                undated(node.reasons()),
                node.earliestRemovalAt(),
                null,
                null,
                null,
                node.interruption());
    }

    private static PendingPods asPlanned(PendingPods pods) {
        return pods.withReasons(undated(pods.reasons()));
    }

    private static List<Reason> undated(List<Reason> reasons) {
        return reasons.stream().map(reason -> reason.withSince(null)).toList();
    }
}
