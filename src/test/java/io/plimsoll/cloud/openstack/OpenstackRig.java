package io.plimsoll.cloud.openstack;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.openstack.FakeCall.Answer;
import io.plimsoll.cloud.openstack.FakeNova.Instance;
import io.plimsoll.cloud.openstack.client.OpenstackJson;
import io.plimsoll.cloud.openstack.settings.OpenstackServers;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Machine;
import io.plimsoll.testing.cloud.CloudRig;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Adapts {@link FakeOpenstack} to the provider contract tests. Each group has a server group of the same name. */
final class OpenstackRig implements CloudRig {
    final FakeOpenstack fake;

    private final Clock clock;
    private final boolean kops;
    private final List<Cloud> opened = new ArrayList<>();
    private volatile boolean lost;

    /** With kOps, the groups are instance groups whose servers have floating IPs. */
    OpenstackRig(Clock clock, boolean kops) {
        this.fake = new FakeOpenstack(clock);
        this.clock = clock;
        this.kops = kops;
    }

    @Override
    public Cloud open() {
        return open("'applicationCredential': {'id': '37ab', 'secret': '" + FakeOpenstack.SECRET + "'}");
    }

    @Override
    public Cloud openWithWrongCredentials() {
        return open("'username': 'demo', 'password': 'wrong-secret', 'projectName': 'demo'");
    }

    Cloud open(String fields) {
        opened.add(OpenstackFixtures.open(
                OpenstackFixtures.account("'authUrl': '" + fake.url() + "/identity'", fields), Networks.DIRECT, clock));
        return opened.get(opened.size() - 1);
    }

    @Override
    public OpenstackServers addGroup(String name, int running) {
        fake.nova.addServerGroup(name, "soft-anti-affinity");
        for (int i = 0; i < running; i++) {
            fake.nova.boot(addServer(name));
        }
        return settings(name);
    }

    @Override
    public AccountGroup missingGroup() {
        return settings("missing");
    }

    @Override
    public List<Machine> running(String group) {
        return servers(group)
                .filter(server -> server.is("ACTIVE") && !server.deleting())
                .map(server -> new Machine(server.id(), "openstack:///" + server.id(), null, false))
                .toList();
    }

    @Override
    public int launched(String group) {
        return (int) servers(group).count();
    }

    @Override
    public void settle() {
        fake.nova.settle();
    }

    @Override
    public GroupRef changeDefinition(GroupRef group) {
        return new GroupRef(group.name(), settings(group.name(), "'userData': '#!/bin/sh\\njoin --version=2'"));
    }

    @Override
    public boolean startOwnUpdate(String group) {
        return false;
    }

    @Override
    public void destroy(String group, String machineId) {
        servers(group).filter(server -> server.id().equals(machineId)).forEach(fake.nova::destroy);
    }

    @Override
    public void loseReplyToWrite(int nth) {
        AtomicInteger writes = new AtomicInteger();
        fake.loses = call -> {
            boolean now = call.writes() && writes.incrementAndGet() == nth;
            lost |= now;
            return now;
        };
    }

    @Override
    public boolean lostAReply() {
        return lost;
    }

    @Override
    public void failReads(boolean failing) {
        fake.before =
                call -> failing && call.is("GET") ? Answer.error(500, "computeFault", "Unexpected API Error.") : null;
    }

    @Override
    public List<String> leftovers() {
        return Stream.of(
                        fake.nova.servers().stream()
                                .filter(server -> server.is("ERROR") && !server.deleting())
                                .map(Instance::json),
                        fake.neutron.ports.values().stream()
                                .filter(port ->
                                        OpenstackJson.text(port, "device_id").isEmpty()),
                        fake.neutron.floatingIps.values().stream()
                                .filter(address ->
                                        OpenstackJson.text(address, "port_id").isEmpty()))
                .flatMap(things -> things.map(Object::toString))
                .toList();
    }

    @Override
    public String failLaunches(String group, CloudFailure.Kind kind) {
        switch (kind) {
            case STOCK_OUT -> fake.nova.faults.put(group, FakeNova.NO_HOST);
            case QUOTA -> fake.nova.refusals.put(group, FakeNova.overQuota(10));
            default -> fake.nova.refusals.put(group, Answer.error(400, "badRequest", "Invalid key_name provided."));
        }
        return switch (kind) {
            case STOCK_OUT -> "No valid host was found.";
            case QUOTA -> "already used 10 of 10 instances";
            default -> "Invalid key_name provided.";
        };
    }

    @Override
    public void allowLaunches(String group) {
        fake.nova.faults.remove(group);
        fake.nova.refusals.remove(group);
    }

    @Override
    public void addFailedLaunches(String group, int count) {
        for (int i = 0; i < count; i++) {
            fake.nova.fail(addServer(group), FakeNova.NO_HOST);
        }
    }

    /** A failed build never recovers, so the one that succeeds is another, which was still being built. */
    @Override
    public void launchJustBeforeShrinking(String group) {
        Instance late = addServer(group);
        fake.before = call -> {
            if (call.writes()) {
                fake.nova.boot(late);
            }
            return null;
        };
    }

    @Override
    public void slowDeletions(boolean slow) {
        fake.nova.slowDeletions = slow;
    }

    @Override
    public void throttle(boolean throttling) {
        fake.before = call -> throttling ? Answer.of(429, "<html><h1>429 Too Many Requests</h1></html>") : null;
    }

    @Override
    public void close() {
        opened.forEach(Cloud::close);
        fake.close();
    }

    /** Adds a server: with a port and a floating IP as kOps would, or without them for a plain server group. */
    Instance addServer(String group) {
        int index = launched(group) + 1;
        if (!kops) {
            return fake.nova.add(group + "-" + index, group, List.of());
        }
        String slot = group + "-" + index + "-prod-k8s-local";
        var port = fake.neutron.addPort("port-" + slot, "");
        fake.neutron.addFloatingIp("fip-" + slot, port);
        Instance server = fake.nova.add(group + "-first" + index, group, List.of(OpenstackJson.text(port, "id")));
        server.metadata()
                .put("k8s", "prod.k8s.local")
                .put("KopsInstanceGroup", group)
                .put("KopsRole", "Node")
                .put("KopsName", slot);
        return server;
    }

    private OpenstackServers settings(String name) {
        return settings(name, "'account': 'main'");
    }

    private OpenstackServers settings(String name, String further) {
        return kops
                ? OpenstackFixtures.servers(
                        OpenstackFixtures.kops(name),
                        "'networks': [{'network': 'private', 'floatingNetwork': 'public'}]",
                        further)
                : OpenstackFixtures.servers("'serverGroup': '" + name + "'", further);
    }

    private Stream<Instance> servers(String group) {
        return fake.nova.all.stream().filter(server -> server.serverGroup().equals(group));
    }
}
