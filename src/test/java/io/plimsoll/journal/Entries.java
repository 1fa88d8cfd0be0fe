package io.plimsoll.journal;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.decision.Action;
import io.plimsoll.model.decision.Memory;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Summary;
import io.plimsoll.model.decision.Target;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Small journal entries for tests. */
public final class Entries {
    public static final Instant NOW = Instant.parse("2025-03-01T12:00:00.123456789Z");

    private Entries() {}

    public static ClusterSettings cluster(String name, Map<String, String> labels) {
        return new ClusterSettings(UUID.randomUUID(), name, labels, 1, Mode.ACTIVE, Policy.DEFAULT);
    }

    public static Standing standing(Instant plannedAt, NodeVerdict... nodes) {
        Summary summary = new Summary(plannedAt, plannedAt.minusSeconds(1), 1, List.of(), List.of());
        return new Standing(new Report(summary, List.of(nodes), List.of()), Memory.EMPTY, List.of());
    }

    public static NodeVerdict verdict(String node, String group, Verdict verdict, Reason... reasons) {
        return new NodeVerdict(node, group, verdict, 0.25, List.of(reasons), null, null);
    }

    public static Action drain(String group, String node) {
        return Action.drain(
                new Target(UUID.randomUUID(), group, "zone-a", node, "uid-" + node, "machine-" + node),
                ReasonCode.UNNEEDED.about(Subject.cluster("any"), "It is empty."));
    }

    public static Action grow(String group, int count) {
        return Action.grow(
                Target.slice(UUID.randomUUID(), group, "zone-a"),
                count,
                NodeTemplate.UNKNOWN,
                List.of(ReasonCode.PODS_PENDING.about(Subject.cluster("any"), "Pods wait.")));
    }

    public static Operation planned(Action action) {
        return Operation.planned(UUID.randomUUID(), UUID.randomUUID(), action, NOW);
    }

    public static DecisionRecord decision(Instant at, Action... actions) {
        return new DecisionRecord(
                UUID.randomUUID(), at, Mode.ACTIVE, List.of(actions), List.of(), List.of(), List.of());
    }
}
