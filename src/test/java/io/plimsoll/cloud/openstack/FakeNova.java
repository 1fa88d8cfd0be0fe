package io.plimsoll.cloud.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.cloud.openstack.FakeCall.Answer;
import io.plimsoll.cloud.openstack.client.OpenstackJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Fakes Nova's servers, server groups and flavors. Like Nova, it deduplicates nothing and leaves a deleted server's
 * ports.
 */
final class FakeNova {
    static final String LAUNCHED = "OS-SRV-USG:launched_at";
    static final String TASK = "OS-EXT-STS:task_state";
    static final String NO_HOST = "No valid host was found. ";
    private static final Answer CELL_DOWN = Answer.error(500, "computeFault", "Unexpected API Error.");

    /** Every server that there has been, oldest first. */
    final List<Instance> all = new CopyOnWriteArrayList<>();

    final List<ObjectNode> serverGroups = new CopyOnWriteArrayList<>();
    final Map<String, String> extraSpecs = new ConcurrentHashMap<>();

    /** By the server group's name: the answer to a request for a server, and the fault of one that is built. */
    final Map<String, Answer> refusals = new ConcurrentHashMap<>();

    final Map<String, String> faults = new ConcurrentHashMap<>();
    /** The servers whose cell's database does not answer. */
    final Set<String> unreachable = ConcurrentHashMap.newKeySet();

    /** The minor part of the newest microversion. */
    volatile int newestVersion = 93;

    volatile int mostServers = Integer.MAX_VALUE;
    volatile int pageSize = 1000;
    volatile boolean slowDeletions;

    private final FakeNeutron neutron;

    record Instance(ObjectNode json, String serverGroup, List<String> ports) {
        String id() {
            return OpenstackJson.text(json, "id");
        }

        boolean is(String status) {
            return OpenstackJson.text(json, "status").equals(status);
        }

        boolean deleting() {
            return OpenstackJson.text(json, TASK).equals("deleting");
        }

        ObjectNode metadata() {
            return json.withObjectProperty("metadata");
        }
    }

    FakeNova(FakeNeutron neutron) {
        this.neutron = neutron;
    }

    String addServerGroup(String name, String policy) {
        String id = UUID.randomUUID().toString();
        serverGroups.add(OpenstackJson.object().put("id", id).put("name", name).put("policy", policy));
        return id;
    }

    /** Adds a server in the state BUILD. */
    Instance add(String name, String serverGroup, List<String> ports) {
        ObjectNode json = (ObjectNode) OpenstackJson.parse("""
                {"id": "%s", "name": "%s", "status": "BUILD", "metadata": {}, "image": {"id": "%s"},
                 "flavor": {"vcpus": 4, "original_name": "m1.large"}, "created": "%s", "locked": false,
                 "OS-EXT-AZ:availability_zone": "nova", "config_drive": "", "key_name": null,
                 "OS-SRV-USG:launched_at": null, "OS-EXT-STS:task_state": "scheduling"}""".formatted(
                        new UUID(7, all.size()), name, FakeOpenstack.IMAGE, Instant.EPOCH.plusSeconds(all.size())));
        Instance server = new Instance(json, serverGroup, ports);
        all.add(server);
        return server;
    }

    List<Instance> servers() {
        return all.stream().filter(server -> !server.is("DELETED")).toList();
    }

    synchronized void settle() {
        for (Instance server : servers()) {
            if (server.deleting()) {
                if (!slowDeletions) {
                    destroy(server);
                }
            } else if (server.is("BUILD")) {
                build(server);
            }
        }
    }

    void boot(Instance server) {
        server.json()
                .put("status", "ACTIVE")
                .put(LAUNCHED, "2030-01-07T08:00:00.788133")
                .putNull(TASK)
                .remove("fault");
        server.ports().stream()
                .map(neutron.ports::get)
                .filter(Objects::nonNull)
                .forEach(port -> port.put("device_id", server.id()).put("device_owner", "compute:nova"));
    }

    void fail(Instance server, String fault) {
        server.json()
                .put("status", "ERROR")
                .putNull(TASK)
                .putObject("fault")
                .put("code", 500)
                .put("message", fault);
    }

    void destroy(Instance server) {
        server.json().put("status", "DELETED");
        neutron.ports.values().stream()
                .filter(port -> OpenstackJson.text(port, "device_id").equals(server.id()))
                .forEach(port -> port.put("device_id", "").put("device_owner", ""));
    }

    Answer answer(FakeCall call) {
        if (call.method().equals("DELETE")) {
            return delete(call.id());
        }
        String version = String.valueOf(call.headers().getFirst("OpenStack-API-Version"));
        int minor = Integer.parseInt(version.substring("compute 2.".length()));
        if (minor > newestVersion) {
            return Answer.error(406, "computeFault", "Version " + version + " is not supported by the API.");
        }
        if (minor < (call.body().findPath("volume_type").isMissingNode() ? 64 : 67)) {
            return Answer.error(400, "badRequest", "Additional properties are not allowed in " + version);
        }
        if (call.path().matches(".*/servers/(?!detail).+")) {
            return show(call.id(), minor);
        }
        return switch (call.path().substring("/compute/v2.1/".length())) {
            case "servers" -> create(call.body());
            case "servers/detail" -> listing(call, minor);
            case "flavors/detail" ->
                call.page("flavors", List.of(flavor("m1.small", 1), flavor("m1.large", 4)), pageSize);
            default -> serverGroups(Integer.parseInt(call.query().getOrDefault("offset", "0")));
        };
    }

    private Answer show(String id, int version) {
        if (unreachable.contains(id)) {
            return version < 69 ? CELL_DOWN : Answer.one(200, "server", stub(id));
        }
        return servers().stream()
                .filter(server -> server.id().equals(id))
                .findFirst()
                .map(server -> Answer.one(200, "server", server.json()))
                .orElse(Answer.error(404, "itemNotFound", "Instance " + id + " could not be found."));
    }

    /** An unreachable server is left out. From 2.69 it is a stub, in what room the first page has left. */
    private Answer listing(FakeCall call, int version) {
        List<ObjectNode> listed = new ArrayList<>();
        servers().stream()
                .filter(server -> !unreachable.contains(server.id()))
                .forEach(server -> listed.add(server.json().deepCopy().without("fault")));
        if (version >= 69 && call.query().isEmpty()) {
            unreachable.stream().limit(Math.max(0, pageSize - listed.size())).forEach(id -> listed.add(0, stub(id)));
        }
        return call.page("servers", listed, pageSize);
    }

    private static ObjectNode stub(String id) {
        return OpenstackJson.object().put("id", id).put("status", "UNKNOWN");
    }

    private void build(Instance server) {
        if (!neutron.ports.keySet().containsAll(server.ports())) {
            fail(server, "Build of instance aborted: Failed to allocate the network(s), not rescheduling.");
        } else if (faults.containsKey(server.serverGroup())) {
            fail(server, faults.get(server.serverGroup()));
        } else {
            boot(server);
        }
    }

    private Answer create(JsonNode body) {
        String group = serverGroups.stream()
                .filter(each -> each.get("id").equals(body.at("/os:scheduler_hints/group")))
                .map(each -> OpenstackJson.text(each, "name"))
                .findFirst()
                .orElse("");
        if (refusals.containsKey(group)) {
            return refusals.get(group);
        }
        if (servers().size() >= mostServers) {
            return overQuota(mostServers);
        }
        JsonNode wanted = body.path("server");
        Instance server = add(
                OpenstackJson.text(wanted, "name"),
                group,
                wanted.path("networks").findValuesAsText("port"));
        server.json().set("metadata", wanted.path("metadata").deepCopy());
        server.json().set("tags", wanted.path("tags").deepCopy());
        return Answer.one(
                202, "server", OpenstackJson.object().put("id", server.id()).put("adminPass", "generated"));
    }

    static Answer overQuota(int most) {
        return Answer.error(
                403,
                "forbidden",
                "Quota exceeded for instances: Requested 1, but already used %d of %d instances".formatted(most, most));
    }

    private Answer delete(String id) {
        Optional<Instance> server =
                servers().stream().filter(each -> each.id().equals(id)).findFirst();
        server.ifPresent(found -> found.json().put(TASK, "deleting"));
        return server.isPresent()
                ? Answer.of(204, "")
                : Answer.error(404, "itemNotFound", "Instance " + id + " could not be found.");
    }

    private Answer serverGroups(int offset) {
        // Nova asks each member's cell whether it has been deleted.
        if (!serverGroups.isEmpty() && !unreachable.isEmpty()) {
            return CELL_DOWN;
        }
        ObjectNode page = OpenstackJson.object();
        var listed = page.putArray("server_groups");
        serverGroups.stream().skip(offset).limit(pageSize).forEach(group -> {
            var members = listed.addObject().<ObjectNode>setAll(group).putArray("members");
            servers().stream()
                    .filter(server -> server.serverGroup().equals(OpenstackJson.text(group, "name")))
                    .forEach(server -> members.add(server.id()));
        });
        return Answer.of(200, page);
    }

    private ObjectNode flavor(String name, int cpus) {
        ObjectNode flavor = OpenstackJson.object()
                .put("id", "flavor-" + cpus)
                .put("name", name)
                .put("vcpus", cpus)
                .put("ram", cpus * 4096)
                .put("disk", 40)
                .put("swap", "");
        extraSpecs.forEach(flavor.putObject("extra_specs")::put);
        return flavor;
    }
}
