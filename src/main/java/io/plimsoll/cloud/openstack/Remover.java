package io.plimsoll.cloud.openstack;

import io.plimsoll.cloud.CloudException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Deletes servers with what was made for them.
 *
 * <p>The server goes last. As long as anything is left, the server is still listed, and so the removal is asked for again.
 */
final class Remover {
    private final Nova nova;
    private final Neutron neutron;

    Remover(Nova nova, Neutron neutron) {
        this.nova = nova;
        this.neutron = neutron;
    }

    /** @param unattached the project's unattached ports, among which are those of a server that is not built */
    void delete(Members group, Server server, List<Port> unattached) {
        if (server.locked()) {
            throw CloudException.refused("Server " + server.name() + " is locked, and cannot be deleted.");
        }
        // A port that Nova attaches between the two readings is in both.
        Stream.concat(
                        unattached.stream().filter(port -> port.slot().equals(server.slot())),
                        neutron.portsOf(server.id()).stream())
                .filter(group::made)
                .forEach(neutron::delete);
        nova.delete(server);
    }

    /** Deletes the group's strays, and returns the other unattached ports. */
    List<Port> sweep(Members group) {
        List<Port> unattached = new ArrayList<>(neutron.portsOf(""));
        List<Port> strays = group.strays(unattached);
        strays.forEach(neutron::delete);
        unattached.removeAll(strays);
        return unattached;
    }
}
