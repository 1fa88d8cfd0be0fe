package io.plimsoll.cloud.openstack;

import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.openstack.client.KeystoneLogin;
import io.plimsoll.cloud.openstack.client.Neutron;
import io.plimsoll.cloud.openstack.client.NeutronPort;
import io.plimsoll.cloud.openstack.client.Nova;
import io.plimsoll.cloud.openstack.client.NovaServer;
import io.plimsoll.cloud.openstack.client.OpenstackSession;
import io.plimsoll.cloud.openstack.settings.OpenstackAccount;
import io.plimsoll.cloud.openstack.settings.OpenstackServers;
import io.plimsoll.cloud.transport.CloudHttpClient;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.Slice;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/**
 * Lists and resizes the node groups of one project in one region. Nova has no target size, so a group's is its live
 * servers plus its {@link UnfilledServers}.
 */
final class OpenstackCloud implements Cloud {
    private final String name;
    private final String region;
    private final OpenstackSession session;
    private final ServerInventoryReader inventories;
    private final Neutron neutron;
    private final OpenstackLookups lookups;
    private final UnfilledServers unfilledServers;
    private final ServerDrift drift;
    private final ServerLauncher launcher;
    private final ServerRemover remover;

    OpenstackCloud(String name, OpenstackAccount account, CloudHttpClient http, Clock clock) {
        this.name = name;
        this.region = requireNonNull(account.region());
        this.session = new OpenstackSession(account, http, clock);
        Nova nova = new Nova(session);
        this.neutron = new Neutron(session);
        this.inventories = new ServerInventoryReader(session, nova, neutron);
        this.lookups = new OpenstackLookups(session, nova, neutron, clock);
        this.unfilledServers = new UnfilledServers(nova, clock);
        this.drift = new ServerDrift(lookups, clock);
        this.launcher = new ServerLauncher(nova, neutron, unfilledServers);
        this.remover = new ServerRemover(nova, neutron);
    }

    @Override
    public String identity() {
        KeystoneLogin login = session.login();
        // A wrong region would otherwise show only once a group is listed.
        List.of("compute", "network", "image").forEach(login::endpoint);
        return login.identity();
    }

    @Override
    public List<DiscoveredGroup> discover() {
        return new OpenstackDiscovery(name, inventories.read(), neutron).groups();
    }

    @Override
    public GroupListing list(Set<GroupRef> groups) {
        ServerInventory inventory = inventories.read();
        List<NeutronPort> unattached = neutron.portsOf("");
        GroupListing.Builder listing = new GroupListing.Builder();
        for (GroupRef group : groups) {
            listing.attempt(
                    List.of(group),
                    () -> inventory
                            .members(settings(group))
                            .ifPresent(members -> listing.add(group, describe(members, unattached))));
        }
        return listing.build();
    }

    @Override
    public void grow(GroupRef group, GrowRequest request) {
        GroupServers members = members(group)
                .orElseThrow(() -> CloudException.refused(
                        "The project has no server group '" + settings(group).serverGroup() + "'."));
        launcher.grow(members, ServerSpec.of(members, lookups), request, remover.deleteOrphanedPorts(members));
    }

    @Override
    public void remove(GroupRef group, String machineId, UUID requestId) {
        members(group)
                .ifPresent(members -> members.servers().stream()
                        .filter(server -> server.id().equals(machineId))
                        .forEach(server -> remover.delete(members, server, remover.deleteOrphanedPorts(members))));
    }

    @Override
    public void trimUnfilled(GroupRef group, String slice) {
        members(group).ifPresent(members -> {
            List<NeutronPort> unattached = remover.deleteOrphanedPorts(members);
            members.inState(NovaServer.State.FAILED).forEach(server -> remover.delete(members, server, unattached));
            unfilledServers.clearRefusal(members);
        });
    }

    @Override
    public void close() {
        session.close();
    }

    private CloudGroup describe(GroupServers members, List<NeutronPort> unattached) {
        List<Hazard> hazards = new ArrayList<>(OpenstackHazards.of(members));
        OpenstackDefinitions.Derived derived = OpenstackDefinitions.UNKNOWN;
        Function<String, Drift> driftOf;
        try {
            ServerSpec spec = ServerSpec.of(members, lookups);
            derived = OpenstackDefinitions.of(members, spec, region);
            Map<String, Drift> drifts = drift.of(members, spec);
            driftOf = id -> drifts.getOrDefault(id, Drift.UNSTATED);
        } catch (CloudException failed) {
            if (!failed.isRefusal()) {
                throw failed;
            }
            // A group whose image has been withdrawn can still shrink.
            hazards.add(OpenstackHazards.cannotLaunch(failed.failure()));
            driftOf = id -> ServerDrift.unreadable(failed);
        }
        UnfilledServers.Unfilled unfilled = unfilledServers.of(members, unattached);
        int target = members.inState(NovaServer.State.LIVE).size() + unfilled.count();
        List<Machine> machines = new ArrayList<>();
        for (Machine machine : members.machines()) {
            machines.add(machine.withDrift(driftOf.apply(machine.id())));
        }
        Slice slice = new Slice(
                members.name(), members.id(), target, List.copyOf(machines), derived.definition(), unfilled.failure());
        return new CloudGroup(List.of(slice), null, null, hazards, derived.options());
    }

    private Optional<GroupServers> members(GroupRef group) {
        return inventories.read().members(settings(group));
    }

    private static OpenstackServers settings(GroupRef group) {
        return (OpenstackServers) group.settings();
    }
}
