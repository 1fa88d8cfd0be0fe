package io.plimsoll.planning.state;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.policy.InterruptionPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.memory.Timer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the policy's own marks that are on too many nodes to be believed. A taint or condition that was listed by
 * mistake would otherwise have the whole cluster drained at once. It stays ignored until no node has it, or the last
 * few nodes would be drained for it after all.
 */
final class CommonMarks {
    private final InterruptionPolicy believed;
    private final InterruptionPolicy ignored;

    CommonMarks(ClusterModel model) {
        InterruptionPolicy policy = model.snapshot().policy().interruptions();
        Map<Boolean, List<String>> taints = policy.taints().stream()
                .collect(Collectors.partitioningBy(key -> trackTooCommon(
                        model,
                        Timer.MARK_TOO_COMMON.of("taint", key),
                        node -> node.marks().taints().stream()
                                .anyMatch(taint -> taint.key().equals(key)))));
        Map<Boolean, List<String>> conditions = policy.conditions().stream()
                .collect(Collectors.partitioningBy(type -> trackTooCommon(
                        model,
                        Timer.MARK_TOO_COMMON.of("condition", type),
                        node -> node.status()
                                .condition(type)
                                .filter(NodeCondition::isTrue)
                                .isPresent())));
        this.believed = new InterruptionPolicy(
                policy.enabled(), taints.getOrDefault(false, List.of()), conditions.getOrDefault(false, List.of()));
        this.ignored = new InterruptionPolicy(
                policy.enabled(), taints.getOrDefault(true, List.of()), conditions.getOrDefault(true, List.of()));
    }

    /** Returns the policy without those marks. */
    InterruptionPolicy believed() {
        return believed;
    }

    /** Returns why a mark of this node, which has no interruption, is not taken for a notice. */
    Optional<Reason> whyIgnoredOn(NodeState node) {
        if (ignored.taints().isEmpty() && ignored.conditions().isEmpty()) {
            return Optional.empty();
        }
        return InterruptionMarks.on(
                        node.kubeNode(),
                        ignored,
                        node.managed() ? node.slice().declared().knownTaints() : List.of())
                .map(notice -> ReasonCode.MARK_TOO_COMMON.about(
                        node.subject(),
                        "Node %s is not taken to be interrupted, since too many nodes have had its mark at once. %s"
                                .formatted(node.name(), notice.message())));
    }

    private static boolean trackTooCommon(ClusterModel model, Timer.Key timer, Predicate<Node> hasMark) {
        List<NodeState> nodes = model.liveNodes();
        long marked = nodes.stream().map(NodeState::kubeNode).filter(hasMark).count();
        boolean tooCommon = Safeguards.tooManyUnready(marked, nodes.size())
                || (marked > 0 && model.timers().wasRunning(timer));
        if (tooCommon) {
            model.timers().startOrKeep(timer);
        }
        return tooCommon;
    }
}
