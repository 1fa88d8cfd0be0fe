package io.plimsoll.whatif.simulation;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.pod.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A snapshot with hypothetical changes, as the input of a simulation.
 *
 * @param warnings what had to be assumed in making it
 */
public record SimulationInput(Snapshot snapshot, List<String> warnings) {

    public SimulationInput withWarnings(List<String> further) {
        return new SimulationInput(
                snapshot,
                Stream.concat(warnings.stream(), further.stream()).distinct().toList());
    }

    SimulationInput with(Snapshot other) {
        return new SimulationInput(other, warnings);
    }

    public SimulationInput withAddedPods(List<Pod> added) {
        ClusterState cluster = snapshot.cluster();
        return with(snapshot.withCluster(cluster.with(
                cluster.nodes(),
                Stream.concat(cluster.pods().stream(), added.stream()).toList())));
    }

    /**
     * Replaces the settings of the cluster and its groups. Operations of groups that are left out are dropped.
     *
     * @param unlisted the cloud's view to use for a group that the snapshot has no listing of, by group id
     */
    public SimulationInput withSettings(
            ClusterSettings cluster, List<GroupSettings> groups, Map<UUID, CloudView> unlisted) {
        Map<UUID, CloudView> clouds = new HashMap<>(unlisted);
        snapshot.groups()
                .forEach(group -> clouds.merge(
                        group.settings().id(), group.cloud(), (given, seen) -> seen.listing() == null ? given : seen));
        Set<UUID> ids = groups.stream().map(GroupSettings::id).collect(Collectors.toSet());
        return with(new Snapshot(
                snapshot.now(),
                cluster,
                snapshot.cluster(),
                snapshot.problems(),
                groups.stream()
                        .map(group -> new NodeGroup(group, clouds.getOrDefault(group.id(), CloudView.UNREAD)))
                        .toList(),
                snapshot.operations().stream()
                        .filter(operation -> ids.contains(operation.target().nodeGroupId()))
                        .toList(),
                snapshot.memory(),
                snapshot.watchedUntil(),
                snapshot.allowances(),
                snapshot.rollouts(),
                snapshot.prices()));
    }

    public boolean hasListingOf(UUID groupId) {
        return snapshot.groups().stream()
                .anyMatch(group ->
                        group.settings().id().equals(groupId) && group.cloud().listing() != null);
    }
}
