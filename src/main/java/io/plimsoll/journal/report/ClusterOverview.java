package io.plimsoll.journal.report;

import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a cluster's report that the fleet summary shows. Its size does not grow with the cluster.
 *
 * @param failingConditions the types of the cluster's conditions that are not true
 * @param failingNodeGroups how many groups have a condition that is not true, other than an advisory one
 */
public record ClusterOverview(
        Instant plannedAt,
        Instant observedAt,
        List<String> failingConditions,
        int failingNodeGroups,
        Map<Verdict, Long> nodes,
        int pendingPods,
        int unplacedPods,
        HourlyCost cost,
        HourlyCost unneededCost,
        HourlyCost blockedCost) {

    public static ClusterOverview of(Report report) {
        ReportSummary summary = report.summary();
        ClusterFigures figures = ClusterFigures.of(report);
        return new ClusterOverview(
                summary.plannedAt(),
                summary.observedAt(),
                notTrue(summary.conditions()).map(Condition::type).toList(),
                (int) summary.nodeGroups().stream()
                        .filter(group -> fails(group, report))
                        .count(),
                report.nodes().stream().collect(Collectors.groupingBy(NodeVerdict::verdict, Collectors.counting())),
                figures.pendingPods(),
                figures.unplacedPods(),
                figures.cost(),
                unneededCost(report),
                blockedCost(report));
    }

    private static boolean fails(GroupStatus group, Report report) {
        return notTrue(group.conditions())
                .anyMatch(condition -> condition.reason() != ReasonCode.AT_MAX_SIZE || wantsToGrow(group, report));
    }

    /** A group whose bounds fix its size is meant to be at its maximum, unless pods wait for it. */
    private static boolean wantsToGrow(GroupStatus group, Report report) {
        Bounds bounds = group.effectiveBounds();
        Subject subject = Subject.nodeGroup(group.name());
        return bounds == null
                || bounds.minSize() != bounds.maxSize()
                || report.pendingPods().stream()
                        .filter(pods -> pods.unplaced() > 0)
                        .flatMap(pods -> pods.reasons().stream())
                        .anyMatch(reason -> reason.code() == ReasonCode.AT_MAX_SIZE
                                && reason.subject().equals(subject));
    }

    private static HourlyCost unneededCost(Report report) {
        Map<String, Long> unneeded = countByGroup(Verdict.UNNEEDED, report);
        return HourlyCost.sum(report.summary().nodeGroups().stream()
                .map(group -> HourlyCost.of(group, unneeded.getOrDefault(group.name(), 0L))));
    }

    /** Returns what removing the blocked nodes would save. Nodes that a group needs for its minimum do not count. */
    private static HourlyCost blockedCost(Report report) {
        Map<String, Long> unneeded = countByGroup(Verdict.UNNEEDED, report);
        Map<String, Long> blocked = countByGroup(Verdict.BLOCKED, report);
        return HourlyCost.sum(report.summary().nodeGroups().stream().map(group -> {
            long spare = Math.max(0, aboveMinimum(group) - unneeded.getOrDefault(group.name(), 0L));
            return HourlyCost.of(group, Math.min(spare, blocked.getOrDefault(group.name(), 0L)));
        }));
    }

    private static int aboveMinimum(GroupStatus group) {
        Sizes sizes = group.sizes();
        Bounds bounds = group.effectiveBounds();
        return sizes == null || bounds == null ? 0 : sizes.target() - sizes.draining() - bounds.minSize();
    }

    private static Map<String, Long> countByGroup(Verdict verdict, Report report) {
        return report.nodes().stream()
                .filter(node -> node.verdict() == verdict)
                .flatMap(node -> Stream.ofNullable(node.nodeGroup()))
                .collect(Collectors.groupingBy(group -> group, Collectors.counting()));
    }

    private static Stream<Condition> notTrue(List<Condition> conditions) {
        return conditions.stream()
                .filter(condition -> !condition.advisory()
                        && !onlyNotesKarpenter(condition)
                        && !condition.status().equals(Condition.TRUE));
    }

    /** Running beside Karpenter is no fault. Any other cause of the condition would be given as its reason. */
    private static boolean onlyNotesKarpenter(Condition condition) {
        return condition.reason() == ReasonCode.KARPENTER_OVERLAP;
    }

    /** Returns whether the cluster has ever been read. Until then its counts are unknown, and show as zero. */
    public boolean clusterWasRead() {
        return observedAt.isAfter(Instant.EPOCH);
    }
}
