package io.plimsoll.whatif;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeGroup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A snapshot as it would be under some suppositions.
 *
 * @param warnings what had to be assumed on the way
 */
public record Premise(Snapshot snapshot, List<String> warnings) {
    /** The planner models each node that it buys, so a slip of the finger could fill the heap that the engine runs in. */
    private static final int LARGEST_MIN_SIZE = 10_000;

    public Premise warning(List<String> further) {
        return new Premise(
                snapshot,
                Stream.concat(warnings.stream(), further.stream()).distinct().toList());
    }

    Premise with(Snapshot other) {
        return new Premise(other, warnings);
    }

    public Premise withAddedPods(List<Pod> added) {
        ClusterState cluster = snapshot.cluster();
        return with(snapshot.withCluster(cluster.with(
                cluster.nodes(),
                Stream.concat(cluster.pods().stream(), added.stream()).toList())));
    }

    /**
     * The same cluster under another registration. Operations of groups that are not in it are dropped.
     *
     * @param unlisted what to take for the cloud of a group that the snapshot has no listing of, by group id
     */
    public Premise registeredAs(ClusterSettings cluster, List<GroupSettings> groups, Map<UUID, CloudView> unlisted) {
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
                snapshot.observedUntil()));
    }

    public boolean lists(UUID groupId) {
        return snapshot.groups().stream()
                .anyMatch(group ->
                        group.settings().id().equals(groupId) && group.cloud().listing() != null);
    }

    /** The groups that are too large to simulate, by name, each with a sentence that says so. */
    public Map<String, String> tooLarge() {
        Map<String, String> found = new TreeMap<>();
        snapshot.groups().stream()
                .map(NodeGroup::settings)
                .filter(group -> group.boundsWithin(null).minSize() > LARGEST_MIN_SIZE)
                .forEach(group -> found.put(
                        group.name(),
                        "Group %s is not simulated, because its minSize is above %d."
                                .formatted(group.name(), LARGEST_MIN_SIZE)));
        return found;
    }
}
