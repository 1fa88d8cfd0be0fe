package io.plimsoll.cloud;

import io.plimsoll.model.group.Machine;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A group that could be registered.
 *
 * @param name the cloud's own
 * @param tags its tags, labels or metadata in the cloud
 * @param clusters the names by which the cloud says which cluster it is for, among them any {@link ManagedCluster#key}
 * @param machines those that are known without further calls
 * @param missing the fields of its settings that the cloud cannot tell
 */
public record DiscoveredGroup(
        String name,
        AccountGroup settings,
        Map<String, String> tags,
        Set<String> clusters,
        List<Machine> machines,
        List<String> missing) {}
