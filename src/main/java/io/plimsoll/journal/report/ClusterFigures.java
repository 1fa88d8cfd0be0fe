package io.plimsoll.journal.report;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.reason.Condition;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The numbers from a cluster's report that its timeline shows.
 *
 * @param connected false while the other numbers are only the last ones seen
 * @param unplacedPods the pending pods for which no node exists or is on its way
 * @param nodeGroups the groups that their cloud has listed
 * @param partial whether the cluster has not been read, or a group has not been listed
 * @param unmanagedCost of the unmanaged nodes that have a price; null in the figures of an earlier release
 */
public record ClusterFigures(
        boolean connected,
        int nodes,
        int pendingPods,
        int unplacedPods,
        List<Group> nodeGroups,
        @AddedLater int unpricedUnmanagedNodes,
        @AddedLater boolean partial,
        @AddedLater @Nullable BigDecimal unmanagedCost) {
    public record Group(String name, Sizes sizes, HourlyCost cost) {}

    public static ClusterFigures of(Report report) {
        List<Group> groups = new ArrayList<>();
        for (GroupStatus group : report.summary().nodeGroups()) {
            if (group.sizes() != null) {
                groups.add(new Group(group.name(), group.sizes(), HourlyCost.of(group)));
            }
        }
        boolean connected = report.summary().conditions().stream()
                .anyMatch(condition -> condition.type().equals("Connected")
                        && condition.status().equals(Condition.TRUE));
        List<NodeVerdict> unmanaged = report.nodes().stream()
                .filter(node -> node.verdict() == Verdict.UNMANAGED)
                .toList();
        return new ClusterFigures(
                connected,
                report.nodes().size(),
                report.pendingPods().stream().mapToInt(PendingPods::count).sum(),
                report.pendingPods().stream().mapToInt(PendingPods::unplaced).sum(),
                List.copyOf(groups),
                (int) unmanaged.stream().filter(node -> node.price() == null).count(),
                groups.size() < report.summary().nodeGroups().size()
                        || (!connected && report.nodes().isEmpty()),
                unmanaged.stream()
                        .flatMap(node -> Stream.ofNullable(node.price()))
                        .map(NodePrice::hourly)
                        .reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    public HourlyCost cost() {
        return nodeGroups.stream()
                .map(Group::cost)
                .reduce(
                        new HourlyCost(
                                requireNonNullElse(unmanagedCost, BigDecimal.ZERO),
                                BigDecimal.ZERO,
                                unpricedUnmanagedNodes,
                                partial),
                        HourlyCost::plus);
    }
}
