package io.plimsoll.engine.commit;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.LastPass;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Compares a pass with the one before, to decide whether it belongs in history. It does if it acts, if what it would
 * do in OBSERVE mode has changed, or if there is a new verdict, or a new pair of reason code and subject. Figures and
 * wording do not count.
 */
record PassDiff(LastPass before, LastPass after) {
    /** Stands for the pass before a cluster's first. */
    static final LastPass NO_PASS = new LastPass(
            new Report(new ReportSummary(Instant.EPOCH, Instant.EPOCH, 0, List.of(), List.of()), List.of(), List.of()),
            PlannerMemory.EMPTY,
            List.of());

    private record ReasonKey(ReasonCode code, Subject subject) {
        static ReasonKey of(Reason reason) {
            return new ReasonKey(reason.code(), reason.subject());
        }
    }

    private record OutcomeKey(Object subject, Object outcome, Set<ReasonKey> reasons) {
        static OutcomeKey of(Object subject, Object outcome, List<Reason> reasons) {
            return new OutcomeKey(
                    subject, outcome, reasons.stream().map(ReasonKey::of).collect(Collectors.toSet()));
        }
    }

    /** Returns an entry with the actions and with what is new, or nothing if the pass does not belong in history. */
    Optional<DecisionRecord> historyEntry(UUID id, Mode mode, List<Action> actions) {
        List<NodeVerdict> nodes = added(
                before.report().nodesNotIn(after.report()),
                after.report().nodesNotIn(before.report()),
                node -> OutcomeKey.of(node.name(), node.verdict(), node.reasons()));
        List<PendingPods> pods = added(
                before.report().pendingPods(),
                after.report().pendingPods(),
                pending -> OutcomeKey.of(pending.workload(), pending.requests(), pending.reasons()));
        List<Reason> reasons = added(groupReasons(before), groupReasons(after), ReasonKey::of);
        boolean acts = actions.stream().anyMatch(action -> !action.observedOnly() || action.doneByOthers());
        if (!acts
                && nodes.isEmpty()
                && pods.isEmpty()
                && reasons.isEmpty()
                && observedActions(before).equals(observedActions(after))) {
            return Optional.empty();
        }
        return Optional.of(
                new DecisionRecord(id, after.report().summary().plannedAt(), mode, actions, nodes, pods, reasons));
    }

    private static <T> List<T> added(List<T> earlier, List<T> later, Function<T, Object> key) {
        Set<Object> known = earlier.stream().map(key).collect(Collectors.toSet());
        return later.stream().filter(item -> !known.contains(key.apply(item))).toList();
    }

    private static List<Reason> groupReasons(LastPass pass) {
        return pass.report().summary().nodeGroups().stream()
                .flatMap(group -> group.reasons().stream())
                .distinct()
                .toList();
    }

    private static Set<OutcomeKey> observedActions(LastPass pass) {
        return pass.observedActions().stream()
                .map(action -> OutcomeKey.of(action.target(), List.of(action.type(), action.count()), action.reasons()))
                .collect(Collectors.toSet());
    }
}
