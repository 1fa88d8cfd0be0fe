package io.plimsoll.model.decision;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.Condition;
import java.time.Instant;
import java.util.List;

/**
 * The part of a report that covers the cluster and its groups, without the nodes and pods.
 *
 * @param observedAt until when the cluster was last known to be watched; the epoch if never
 */
public record ReportSummary(
        Instant plannedAt,
        Instant observedAt,
        long observedGeneration,
        List<Condition> conditions,
        List<GroupStatus> nodeGroups) {

    /** Returns whether the planner, under these very settings, only observes the group, as it does beside another autoscaler. */
    public boolean onlyObserves(ClusterSettings cluster, GroupSettings group) {
        return observedGeneration == cluster.generation()
                && nodeGroups.stream()
                        .anyMatch(status -> status.id().equals(group.id())
                                && status.observedGeneration() == group.generation()
                                && status.effectiveMode() != Mode.ACTIVE);
    }
}
