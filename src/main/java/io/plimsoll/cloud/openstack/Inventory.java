package io.plimsoll.cloud.openstack;

import io.plimsoll.cloud.CloudException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One reading of a project's servers and server groups. */
record Inventory(String project, List<Server> servers, List<ServerGroup> serverGroups) {

    /** Empty if there is no such group. */
    Optional<Members> members(OpenstackServers settings) {
        ServerGroup placed = serverGroup(settings.serverGroup()).orElse(null);
        OpenstackServers.Kops kops = settings.kops();
        List<Server> members = servers.stream()
                .filter(server -> kops == null
                        ? placed != null && placed.members().contains(server.id())
                        : KopsNames.groupOf(server).filter(kops::equals).isPresent())
                .toList();
        // An instance group without servers leaves no trace but its server group.
        boolean missing = settings.serverGroup() != null && placed == null && members.isEmpty();
        return missing ? Optional.empty() : Optional.of(new Members(project, settings, placed, members));
    }

    private Optional<ServerGroup> serverGroup(@Nullable String name) {
        List<ServerGroup> found = serverGroups.stream()
                .filter(group -> group.id().equals(name) || group.name().equals(name))
                .toList();
        if (found.size() > 1) {
            throw CloudException.refused("More than one server group is named '" + name + "'. Give its id.");
        }
        return found.stream().findFirst();
    }
}
