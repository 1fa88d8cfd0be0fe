package io.plimsoll.engine.commit;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.ReasonDates;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Copies what each requested removal waits for from its node's verdict to its operation, which is what its caller follows. */
final class RequestWaits {
    private RequestWaits() {}

    /** Returns the requests whose waits have changed, other than those that the decision admits or cancels. */
    static List<Operation> changed(Snapshot snapshot, Decision decision) {
        List<Operation> requests = snapshot.operations().stream()
                .filter(request -> request.step() == Step.REQUESTED && !request.cancelRequested())
                .toList();
        if (requests.isEmpty() || snapshot.cluster().unread()) {
            return List.of();
        }
        Set<UUID> decided = decision.actions().stream()
                .flatMap(action -> Stream.ofNullable(action.operationId()))
                .collect(Collectors.toSet());
        Map<String, NodeVerdict> verdicts = decision.report().nodesByName();
        List<Operation> changed = new ArrayList<>();
        for (Operation request : requests) {
            NodeVerdict verdict = verdicts.get(request.target().node());
            if (verdict == null || decided.contains(request.id())) {
                continue;
            }
            List<Reason> reasons =
                    verdict.verdict() == Verdict.BLOCKED ? verdict.reasons() : missingListing(request, decision);
            if (reasons.isEmpty()) {
                continue;
            }
            List<Reason> before = request.progress().waitingFor();
            List<Reason> waits = ReasonDates.carryOver(
                    before,
                    reasons.stream()
                            .filter(reason -> reason.code() != ReasonCode.REQUESTED)
                            .toList(),
                    snapshot.now());
            if (!waits.equals(before)) {
                changed.add(request.withWaitingFor(waits));
            }
        }
        return changed;
    }

    /** A node is in no group until that has been listed, so only the group's conditions tell what is missing. */
    private static List<Reason> missingListing(Operation request, Decision decision) {
        return decision.report().summary().nodeGroups().stream()
                .filter(group -> group.id().equals(request.target().nodeGroupId()))
                .flatMap(group -> group.conditions().stream()
                        .filter(condition -> condition.reason() == ReasonCode.LISTING_FAILED)
                        .map(condition ->
                                ReasonCode.LISTING_FAILED.about(Subject.nodeGroup(group.name()), condition.message())))
                .limit(1)
                .toList();
    }
}
