package io.plimsoll.registry;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** The directory, read from PostgreSQL. */
@Component
final class StoredDirectory implements Directory {
    private final ClusterRows clusters;
    private final GroupRows groups;

    StoredDirectory(ClusterRows clusters, GroupRows groups) {
        this.clusters = clusters;
        this.groups = groups;
    }

    @Override
    public Optional<ClusterSettings> find(String name) {
        return clusters.live(name).map(ClusterRow::settings);
    }

    @Override
    public List<GroupSettings> groups(UUID clusterId) {
        return groups.liveOf(clusterId).stream()
                .map(row -> row.registered().settings())
                .toList();
    }
}
