package io.plimsoll.engine.commit;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.memory.Interruption;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.state.InterruptionMarks;
import io.plimsoll.planning.state.Interruptions;
import io.plimsoll.planning.state.Safeguards;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the interruptions that a pass is the first to know of. The planner's memory of them is committed with the entry
 * in history, so each is recorded once.
 */
final class NewInterruptions {
    private NewInterruptions() {}

    /** @param marked nodes that the watch has shown with a mark, which may have been deleted before the snapshot */
    static List<Action> of(Snapshot snapshot, Decision decision, List<Node> marked) {
        if (!Safeguards.staleDataReasons(snapshot).isEmpty()) {
            return List.of();
        }
        List<Action> actions = new ArrayList<>();
        Set<Interruption> begun = new LinkedHashSet<>(decision.memory().interruptions());
        begun.removeIf(each -> !each.noticedAt().equals(snapshot.now()));
        Set<String> known = new HashSet<>();
        snapshot.memory().interruptions().forEach(each -> known.add(key(each.target())));
        begun.stream()
                .filter(each -> known.add(key(each.target())))
                .forEach(each -> actions.add(entry(each, snapshot)));
        if (!marked.isEmpty()) {
            snapshot.cluster().nodes().forEach(node -> known.add(node.uid()));
        }
        for (Node node : marked) {
            if (known.add(node.uid())) {
                InterruptionMarks.on(node, snapshot.policy().interruptions())
                        .map(notice -> new Interruption(
                                Interruptions.formerTarget(node, snapshot),
                                notice,
                                snapshot.now(),
                                snapshot.now(),
                                0,
                                false))
                        .filter(vanished -> begun.stream().noneMatch(other -> onSameMachine(other, vanished)))
                        .ifPresent(vanished -> actions.add(entry(vanished, snapshot)));
            }
        }
        return actions;
    }

    private static String key(ActionTarget target) {
        return Objects.requireNonNullElse(target.nodeUid(), target.nodeGroupId() + "/" + target.machine());
    }

    private static boolean onSameMachine(Interruption one, Interruption other) {
        return one.target().machine() != null
                && one.target().machine().equals(other.target().machine());
    }

    private static Action entry(Interruption interruption, Snapshot snapshot) {
        boolean imminent = Interruptions.isImminent(interruption.notice(), snapshot.policy(), snapshot.now());
        return Action.interruption(
                interruption.target(),
                interruption.reason(imminent ? ReasonCode.INTERRUPTED : ReasonCode.INTERRUPTION_SCHEDULED));
    }
}
