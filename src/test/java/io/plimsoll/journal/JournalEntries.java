package io.plimsoll.journal;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** Builds small journal entries for tests. */
public final class JournalEntries {
    public static final Instant NOW = Instant.parse("2025-03-01T12:00:00.123456789Z");

    private JournalEntries() {}

    public static ClusterSettings cluster(String name, Map<String, String> labels) {
        return new ClusterSettings(UUID.randomUUID(), name, labels, 1, Mode.ACTIVE, Policy.DEFAULT);
    }

    public static LastPass lastPass(Instant plannedAt, NodeVerdict... nodes) {
        ReportSummary summary = new ReportSummary(plannedAt, plannedAt.minusSeconds(1), 1, List.of(), List.of());
        return new LastPass(new Report(summary, List.of(nodes), List.of()), PlannerMemory.EMPTY, List.of());
    }

    public static NodeVerdict verdict(String node, String group, Verdict verdict, Reason... reasons) {
        return new NodeVerdict(node, group, verdict, 0.25, List.of(reasons), null, null, null, null, null);
    }

    public static Action drain(String group, String node) {
        return Action.drain(
                new ActionTarget(UUID.randomUUID(), group, "zone-a", node, "uid-" + node, "machine-" + node),
                ReasonCode.UNNEEDED.about(Subject.cluster("any"), "It is empty."));
    }

    public static Action grow(String group, int count) {
        return Action.grow(
                ActionTarget.slice(UUID.randomUUID(), group, "zone-a"),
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

    /**
     * Returns a connected cluster whose group {@code web} has this many nodes, at an estimated 0.25 each. Half its
     * pending pods are unplaced.
     */
    public static LastPass sized(Instant at, int nodes, int pendingPods) {
        SliceStatus slice = new SliceStatus(
                "zone-a", nodes, NodeTemplate.UNKNOWN, Resources.NONE, new BigDecimal("0.25"), true, null, null, null);
        GroupStatus web = new GroupStatus(
                new UUID(0, 1),
                "web",
                1,
                Mode.ACTIVE,
                ScaleDownOptions.NONE,
                new Bounds(0, 9),
                new Sizes(nodes, nodes, 0, 0, 0),
                null,
                null,
                List.of(slice),
                List.of(),
                List.of(),
                null,
                null);
        ReportSummary summary = new ReportSummary(
                at, at, 1, List.of(Condition.of("Connected", "Watched.", List.of(), at)), List.of(web));
        List<NodeVerdict> verdicts = IntStream.range(0, nodes)
                .mapToObj(n -> verdict("n" + n, "web", Verdict.NEEDED))
                .toList();
        PendingPods pending = new PendingPods(
                new Subject("Job", "shop", "batch"),
                Resources.NONE,
                pendingPods,
                List.of(),
                pendingPods / 2,
                List.of());
        return new LastPass(new Report(summary, verdicts, List.of(pending)), PlannerMemory.EMPTY, List.of());
    }
}
