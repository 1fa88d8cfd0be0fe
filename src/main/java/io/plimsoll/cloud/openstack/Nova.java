package io.plimsoll.cloud.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calls to the compute service. */
final class Nova {
    private final Session session;
    private final Api api;

    Nova(Session session) {
        this.session = session;
        // The oldest that has tags at creation, extra specs in flavors and one policy for a server group.
        this.api = Api.compute(session, "2.64");
    }

    /** All of the project's: Nova ignores a filter on metadata without a word. */
    Inventory inventory() {
        List<Server> servers = api.list("/servers/detail", "servers", Map.of()).stream()
                .map(Server::of)
                .toList();
        // Read second, so that they name every server that was listed.
        return new Inventory(session.login().project(), servers, serverGroups());
    }

    /** A listing has the faults of only one of Nova's cells, so a missing one is asked for. */
    Server withFault(Server listed) {
        if (!listed.fault().isEmpty()) {
            return listed;
        }
        Optional<JsonNode> shown = api.find("/servers/" + listed.id());
        return shown.map(json -> Server.of(json.path("server"))).orElse(listed);
    }

    List<Flavor> flavors() {
        // Without the filter, an administrator sees only the public ones.
        return api.list("/flavors/detail", "flavors", Map.of("is_public", "none")).stream()
                .map(Flavor::of)
                .toList();
    }

    void create(JsonNode body) {
        // A volume type needs a newer Nova, which is not demanded of those who set none.
        Api able = body.findPath("volume_type").isMissingNode() ? api : Api.compute(session, "2.67");
        able.create("/servers", "server", body);
    }

    void delete(Server server) {
        session.find(client -> client.compute().servers().delete(server.id()));
    }

    /** This listing has no links, and the cloud may cut its pages shorter than asked without saying so. */
    private List<ServerGroup> serverGroups() {
        List<ServerGroup> all = new ArrayList<>();
        List<JsonNode> page;
        do {
            page = api.page("/os-server-groups", "server_groups", Map.of("offset", String.valueOf(all.size())));
            page.forEach(group -> all.add(ServerGroup.of(group)));
        } while (!page.isEmpty());
        return all;
    }
}
