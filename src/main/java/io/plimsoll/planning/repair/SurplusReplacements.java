package io.plimsoll.planning.repair;

import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.memory.Interruption;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Gives back the machine that a group launches for an interrupted one, if nothing needs it. That happens when the cloud
 * takes a machine before we have deleted it, and its pods have already been given room.
 */
public final class SurplusReplacements {
    /** An older machine may join at any moment. It goes as any unneeded node does. */
    private static final Duration STILL_BOOTING_FOR = Duration.ofMinutes(1);

    /** A trim that loses the race with the launch has no effect, and holds up the group's writes until that is certain. */
    private static final Duration USUALLY_LAUNCHED_WITHIN = Duration.ofSeconds(15);

    /** A node that is bought for anything else, such as a rollout, is wanted even though no pod is planned onto it. */
    private static final Set<ReasonCode> FOR_PODS_OR_SIZE = EnumSet.of(
            ReasonCode.INTERRUPTED, ReasonCode.PODS_PENDING, ReasonCode.BELOW_MIN_SIZE, ReasonCode.HEADROOM_SHORT);

    private SurplusReplacements() {}

    /** Runs after every stage that places pods or headroom on upcoming nodes. */
    public static void giveBack(Disruption disruption) {
        for (GroupState group : disruption.model().groups()) {
            // One slice of a group at a time, so that the next sees what the group can still spare.
            group.slices().stream()
                    .filter(slice -> !slice.interruptions().refilled().isEmpty() && mayShrink(slice, disruption))
                    .map(slice -> actions(slice, disruption))
                    .filter(actions -> !actions.isEmpty())
                    .findFirst()
                    .ifPresent(actions -> actions.forEach(disruption.plan()::add));
        }
    }

    private static boolean mayShrink(SliceState slice, Disruption disruption) {
        GroupState group = slice.group();
        return !group.observedOnly()
                && group.scaleDownBlockers().isEmpty()
                && group.hazards(Hazard.Stops.UNEVEN_REMOVAL).isEmpty()
                && disruption.purchases().count(group) == 0
                && slice.listed().launchFailure() == null
                && slice.listed().surge() == 0
                && slice.scaleUps().stream()
                        .flatMap(grow -> grow.action().reasons().stream())
                        .map(Reason::code)
                        .allMatch(FOR_PODS_OR_SIZE::contains)
                && group.slices().stream()
                        .allMatch(each -> each.requestedButUnlisted() == 0
                                && each.openOperation(ActionType.TRIM).isEmpty()
                                && each.openOperation(ActionType.DELETE).isEmpty());
    }

    private static List<Action> actions(SliceState slice, Disruption disruption) {
        ClusterModel model = disruption.model();
        List<Interruption> refilled = slice.interruptions().refilled().stream()
                .filter(each -> listedSinceLoss(slice, each))
                .toList();
        int surplus = Collections.min(
                List.of(refilled.size(), spare(slice.group(), disruption), unusedUpcoming(slice, disruption)));
        if (surplus <= 0) {
            return List.of();
        }
        ActionTarget lost = refilled.get(0).target();
        Reason reason = ReasonCode.SURPLUS_REPLACEMENT.about(
                slice.group().subject(),
                "The cloud has taken %s, and is launching another machine of %s that no pod needs."
                        .formatted(Objects.requireNonNullElse(lost.node(), lost.machine()), slice.displayName()));
        int unfilled = slice.listed().unfilled();
        Instant launchedBy = Objects.requireNonNull(refilled.get(0).lostAt()).plus(USUALLY_LAUNCHED_WITHIN);
        if (unfilled > 0
                && unfilled <= surplus
                && slice.group().cloud().listedAt().isAfter(launchedBy)) {
            return List.of(Action.trim(slice.actionTarget(), unfilled, reason));
        }
        return model.upcoming().listedSince(slice, model.now().minus(STILL_BOOTING_FOR)).stream()
                .filter(machine -> machine.lock() == null
                        && model.ambiguityOf(slice, machine).isEmpty())
                .limit(surplus)
                .map(machine -> Action.delete(slice.actionTarget().machine(machine), reason))
                .toList();
    }

    /** A node may be deleted before the next listing shows what has become of its machine. */
    private static boolean listedSinceLoss(SliceState slice, Interruption lost) {
        CloudView cloud = slice.group().cloud();
        return cloud.listedAt().isAfter(Objects.requireNonNull(lost.lostAt()))
                || !Objects.requireNonNull(cloud.listing())
                        .hasLiveMachine(Objects.toString(lost.target().machine(), ""));
    }

    /** Counts the machines above the group's minimum, once the nodes that this pass has chosen have gone. */
    private static int spare(GroupState group, Disruption disruption) {
        int expected = group.slices().stream()
                .mapToInt(disruption.model().upcoming()::expectedCount)
                .sum();
        return disruption.simulation().staying(group)
                + expected
                - group.bounds().minSize();
    }

    /** Counts the slice's upcoming nodes that hold nothing. A pod that the scheduler has yet to try may need one. */
    private static int unusedUpcoming(SliceState slice, Disruption disruption) {
        Capacity capacity = disruption.capacity();
        List<Host> unused = capacity.upcoming(/* withObserved= */ false).stream()
                .filter(host -> capacity.sliceIfUpcoming(host).orElseThrow().equals(slice))
                .filter(host -> host.pods().stream().allMatch(pod -> pod.shape().role() == PodShape.Role.DAEMON))
                .toList();
        boolean undecided = !unused.isEmpty()
                && disruption.model().unboundPods().stream()
                        .anyMatch(pod -> pod.status().phase() == PodStatus.Phase.QUEUED
                                && !pod.daemonOrStatic()
                                && disruption.model().whyNotSimulated(pod).isEmpty()
                                && capacity.placement().fits(pod, unused.get(0)));
        return undecided ? 0 : unused.size();
    }
}
