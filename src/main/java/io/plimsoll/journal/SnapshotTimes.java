package io.plimsoll.journal;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.NodeGroup;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The timestamps of a snapshot, which change with every pass even when nothing else does.
 *
 * @param listedAt by group id
 */
public record SnapshotTimes(Instant now, Instant heardAt, Instant watchedUntil, Map<UUID, Instant> listedAt) {
    public static SnapshotTimes of(Snapshot snapshot) {
        return new SnapshotTimes(
                snapshot.now(),
                snapshot.cluster().heardAt(),
                snapshot.watchedUntil(),
                snapshot.groups().stream()
                        .collect(Collectors.toMap(
                                group -> group.settings().id(),
                                group -> group.cloud().listedAt())));
    }

    public Snapshot applyTo(Snapshot snapshot) {
        return new Snapshot(
                now,
                snapshot.settings(),
                snapshot.cluster().withHeardAt(heardAt),
                snapshot.problems(),
                snapshot.groups().stream().map(this::applyTo).toList(),
                snapshot.operations(),
                snapshot.memory(),
                watchedUntil,
                snapshot.allowances(),
                snapshot.rollouts(),
                snapshot.prices());
    }

    private NodeGroup applyTo(NodeGroup group) {
        CloudView cloud = group.cloud();
        Instant listed = listedAt.getOrDefault(group.settings().id(), cloud.listedAt());
        return new NodeGroup(group.settings(), new CloudView(cloud.listing(), listed, cloud.failure()));
    }
}
