package io.plimsoll.whatif.simulation;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutProgress;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.planning.Planner;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A rollout as it would be just before its first node: which nodes it selects, in what order, and what blocks them.
 *
 * @param warnings what had to be assumed
 */
public record RolloutPreview(Rollout rollout, List<String> warnings) {

    /** Plans the rollout on the snapshot, with the group's present settings. An observed group is taken to be active. */
    public static RolloutPreview of(SimulationInput latest, GroupSettings group, RolloutRequest request) {
        Snapshot snapshot = latest.snapshot();
        List<String> warnings = new ArrayList<>(latest.warnings());
        if (group.mode() != Mode.ACTIVE) {
            warnings.add(
                    "The group is in OBSERVE mode, so no rollout can be started. This is what one would do in ACTIVE mode.");
        }
        List<NodeGroup> groups = snapshot.groups().stream()
                .map(each -> each.settings().id().equals(group.id())
                        ? new NodeGroup(group.with(Mode.ACTIVE, group.policy()), each.cloud())
                        : each)
                .toList();
        // Dated at the epoch, it selects on the listing that there is, and does not wait for the next.
        Rollout trial = Rollout.begin(UUID.randomUUID(), group, request, Instant.EPOCH);
        List<Rollout> open = Stream.concat(
                        snapshot.rollouts().stream()
                                .filter(other -> !other.nodeGroupId().equals(group.id())),
                        Stream.of(trial))
                .toList();
        RolloutProgress planned = Planner.plan(snapshot.withGroups(groups).withRollouts(open)).rollouts().stream()
                .filter(rollout -> rollout.id().equals(trial.id()))
                .map(Rollout::progress)
                .findFirst()
                .orElse(RolloutProgress.NONE);
        if (!planned.selected()) {
            warnings.add("The cluster or the group's cloud has not been read lately, so no node could be selected.");
        }
        List<RolloutNode> nodes = planned.nodes().stream()
                .map(node -> node.state().underWay() ? node.with(RolloutNode.State.WAITING, List.of()) : node)
                .toList();
        return new RolloutPreview(
                Rollout.begin(trial.id(), group, request, snapshot.now())
                        .with(RolloutProgress.beforeFirstNode(planned.selected(), nodes, planned.reasons())),
                warnings);
    }
}
