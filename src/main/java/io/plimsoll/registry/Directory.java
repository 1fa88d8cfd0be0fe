package io.plimsoll.registry;

import io.plimsoll.access.Caller;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Looks up what is registered now. Removed clusters and groups are not seen. */
public interface Directory {
    Optional<ClusterSettings> find(String name);

    /** If no cluster has that name, throws a {@link RegistryException} that the API answers with 404. */
    default ClusterSettings cluster(String name) {
        return find(name).orElseThrow(() -> RegistryException.noCluster(name));
    }

    /** The same, and a cluster out of the caller's scope is as good as missing. */
    default ClusterSettings cluster(String name, Caller caller) {
        return find(name)
                .filter(found -> caller.sees(found.labels()))
                .orElseThrow(() -> RegistryException.noCluster(name));
    }

    /** In the order of their names. */
    List<GroupSettings> groups(UUID clusterId);
}
