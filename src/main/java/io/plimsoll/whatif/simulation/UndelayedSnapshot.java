package io.plimsoll.whatif.simulation;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.calendar.EvictionWindows;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.policy.CountOrPercent;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.RepairPolicy;
import io.plimsoll.model.policy.ScaleDownPolicy;
import io.plimsoll.model.reason.ReasonCode;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Removes from a snapshot whatever only delays scale-down or decides who may act: waits, windows, modes and holds. */
final class UndelayedSnapshot {
    private static final CountOrPercent NO_LIMIT = new CountOrPercent(Integer.MAX_VALUE, false);
    private static final Set<ReasonCode> RIGHT_TO_ACT_CODES = EnumSet.of(
            ReasonCode.DUPLICATE_CLUSTER,
            ReasonCode.DUPLICATE_GROUP,
            ReasonCode.MISSING_PERMISSION,
            ReasonCode.REMOVAL_HELD,
            ReasonCode.GROWTH_HELD);

    private UndelayedSnapshot() {}

    static Snapshot of(Snapshot snapshot) {
        ClusterSettings settings = snapshot.settings();
        PlannerMemory memory = snapshot.memory();
        return new Snapshot(
                snapshot.now(),
                settings.with(Mode.ACTIVE, withoutDelays(settings.policy())),
                snapshot.cluster().withoutOtherAutoscaler(),
                snapshot.problems().stream()
                        .filter(problem -> !RIGHT_TO_ACT_CODES.contains(problem.code()))
                        .toList(),
                snapshot.groups().stream().map(UndelayedSnapshot::active).toList(),
                snapshot.operations(),
                new PlannerMemory(
                                memory.timers(),
                                memory.slices(),
                                Map.of(),
                                memory.moves(),
                                memory.savings().withoutMoveCounts())
                        .withStartFirstBackoffs(memory.startFirstBackoffs())
                        .withInterruptions(memory.interruptions()),
                snapshot.watchedUntil(),
                snapshot.allowances(),
                snapshot.rollouts(),
                snapshot.prices());
    }

    private static NodeGroup active(NodeGroup group) {
        CloudView cloud = group.cloud();
        CloudGroup listing = cloud.listing();
        return new NodeGroup(
                group.settings()
                        .with(Mode.ACTIVE, withoutDelays(group.policy()))
                        .ignoringCloudOptions(),
                listing == null
                        ? cloud
                        : new CloudView(listing.withoutCloudAutoscaler(), cloud.listedAt(), cloud.failure()));
    }

    private static Policy withoutDelays(Policy policy) {
        ScaleDownPolicy down = policy.scaleDown();
        DrainPolicy drain = down.drain();
        RepairPolicy repair = new RepairPolicy(policy.repair().conditions().stream()
                .map(condition -> new RepairPolicy.BadCondition(condition.type(), condition.status(), Duration.ZERO))
                .toList());
        return policy.with(policy.scaleUp().withoutWaitForKarpenter())
                .with(repair)
                .with(new ScaleDownPolicy(
                        down.enabled(),
                        down.utilizationThreshold(),
                        Duration.ZERO,
                        Duration.ZERO,
                        Duration.ZERO,
                        new DrainPolicy(
                                NO_LIMIT,
                                drain.timeout(),
                                drain.systemPodsMovableAfter(),
                                drain.evictLocalStorage(),
                                drain.strandPods(),
                                drain.pods(),
                                drain.startFirst()),
                        EvictionWindows.ALWAYS,
                        // A Job may never end, so its node counts as freed only if the Job may be evicted after the
                        // wait.
                        down.savings().waitingForNoJobs()));
    }
}
