package io.plimsoll.engine.commit;

import static java.util.Objects.requireNonNull;

import io.plimsoll.engine.budget.BudgetReservation;
import io.plimsoll.engine.cost.CostMeter;
import io.plimsoll.engine.ownership.FencedJournal;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.LastPass;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.ReasonDates;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.registry.Registration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Commits the planner's decision in one transaction: its operations, its report and its entry in history. */
public record PassCommitter(
        FencedJournal journal,
        BudgetReservation budgets,
        SnapshotWriter snapshots,
        CostMeter costs,
        Supplier<UUID> ids) {

    /**
     * Reserves what the decision spends, commits it, and stores its snapshot in the background.
     *
     * @param marked the nodes on which an interruption has been announced since the last pass
     * @return empty, with nothing committed, if another cluster has meanwhile used up a budget that the decision needs
     */
    public Optional<PassRecord> reserveAndCommit(
            Registration registration, Snapshot snapshot, Decision decision, List<Node> marked) {
        if (!budgets.tryReserve(registration, decision.usageChange())) {
            return Optional.empty();
        }
        PassRecord pass = commit(snapshot, decision, marked);
        DecisionRecord historyEntry = pass.decision();
        if (historyEntry != null && !historyEntry.actions().isEmpty()) {
            snapshots.storeForDecision(historyEntry.id(), snapshot);
        }
        snapshots.storeAsLatest(snapshot);
        return Optional.of(pass);
    }

    /** Commits a decision that spends nothing, and stores no snapshot. */
    public PassRecord commit(Snapshot snapshot, Decision decision, List<Node> marked) {
        PassRecord pass =
                buildPassRecord(snapshot, decision, marked, journal.lastPass().orElse(null));
        journal.commit(pass);
        return pass;
    }

    /** Creates an operation for each new action. An action that names an open operation cancels or admits it. */
    private PassRecord buildPassRecord(
            Snapshot snapshot, Decision decision, List<Node> marked, @Nullable LastPass previous) {
        Instant now = snapshot.now();
        UUID decisionId = ids.get();
        Map<UUID, Operation> open =
                snapshot.operations().stream().collect(Collectors.toMap(Operation::id, Function.identity()));
        List<Action> actions = new ArrayList<>();
        List<Operation> operations = new ArrayList<>();
        for (Action action : decision.actions()) {
            Operation existing = open.get(action.operationId());
            if (action.observedOnly()) {
                actions.add(action);
            } else if (existing == null) {
                Operation started = Operation.planned(ids.get(), decisionId, action, now);
                operations.add(started);
                actions.add(started.action());
            } else {
                operations.add(
                        action.type() == ActionType.CANCEL
                                ? existing.withCancelRequest(ReasonDates.datedAt(now, action.reasons()))
                                : existing.asAdmitted(decisionId, action, now));
                actions.add(action);
            }
        }
        operations.addAll(RequestWaits.changed(snapshot, decision));
        for (UUID scaleUpId : decision.completedScaleUps()) {
            operations.add(requireNonNull(open.get(scaleUpId)).moveTo(Step.SUCCEEDED, now, "The nodes are usable."));
        }

        Report report = withOperationIds(decision.report(), actions);
        if (previous != null) {
            report = carryOver(report, previous.report(), snapshot.cluster().unread());
        }
        ExternalResizes external = ExternalResizes.of(snapshot, decision);
        LastPass current = new LastPass(
                ReasonDates.date(report, previous == null ? null : previous.report()),
                decision.memory().withObservedSlices(external.observedSlices()),
                actions.stream().filter(Action::observedOnly).toList());
        actions.addAll(external.actions());
        actions.addAll(NewInterruptions.of(snapshot, decision, marked));
        DecisionRecord historyEntry = new PassDiff(previous == null ? PassDiff.NO_PASS : previous, current)
                .historyEntry(decisionId, snapshot.settings().mode(), actions)
                .orElse(null);
        return new PassRecord(snapshot.settings(), current, previous, historyEntry, operations, decision.rollouts());
    }

    /** Links each node's verdict to its new operation, whose id the planner cannot know. */
    private static Report withOperationIds(Report report, List<Action> actions) {
        Map<String, UUID> byNode = new HashMap<>();
        for (Action action : actions) {
            if (action.target().node() != null && action.operationId() != null) {
                byNode.put(action.target().node(), action.operationId());
            }
        }
        List<NodeVerdict> nodes = report.nodes().stream()
                .map(node -> Optional.ofNullable(byNode.get(node.name()))
                        .map(node::withOperation)
                        .orElse(node))
                .toList();
        return new Report(report.summary(), nodes, report.pendingPods());
    }

    /** Keeps unchanged conditions' transition times, and the last verdicts while the cluster cannot be read. */
    private static Report carryOver(Report report, Report earlier, boolean unread) {
        ReportSummary summary = report.summary();
        Map<UUID, List<Condition>> earlierOfGroup = earlier.summary().nodeGroups().stream()
                .collect(Collectors.toMap(GroupStatus::id, GroupStatus::conditions));
        List<GroupStatus> groups = summary.nodeGroups().stream()
                .map(group -> group.withConditions(
                        keepTransitionTimes(group.conditions(), earlierOfGroup.getOrDefault(group.id(), List.of()))))
                .toList();
        Report verdicts = unread ? earlier : report;
        return new Report(
                new ReportSummary(
                        summary.plannedAt(),
                        summary.observedAt(),
                        summary.observedGeneration(),
                        keepTransitionTimes(
                                summary.conditions(), earlier.summary().conditions()),
                        groups),
                verdicts.nodes(),
                verdicts.pendingPods());
    }

    private static List<Condition> keepTransitionTimes(List<Condition> conditions, List<Condition> earlier) {
        return conditions.stream()
                .map(condition -> condition.keepingSince(earlier))
                .toList();
    }
}
