package io.plimsoll.cloud.gcp;

import io.plimsoll.cloud.gcp.client.ComputeRef;
import io.plimsoll.model.group.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Fakes a managed instance group. VMs appear and disappear only in {@link #settle}, and failed ones are retried for
 * ever.
 */
final class FakeMig {
    static final String API = "https://www.googleapis.com/compute/v1/projects/" + FakeGoogle.PROJECT;

    private static final AtomicLong IDS = new AtomicLong(1_000_000_000_000L);

    final String name;
    final String location;
    final List<Entry> entries = new ArrayList<>();

    /** The fields of the group that do not follow from its entries. */
    final ObjectNode settings = JsonMapper.shared().createObjectNode();

    /** The error, with its code and message, that launches fail with. */
    Map<String, String> launchError;

    boolean slowDeletions;
    int launched;

    static final class Entry {
        final String name;
        String zone;
        String action = "CREATING";
        String status;
        long id;
        Map<String, String> error;
        boolean standby;
        String template;

        Entry(String name, String zone) {
            this.name = name;
            this.zone = zone;
        }

        String url() {
            return API + "/zones/" + zone + "/instances/" + name;
        }

        boolean leaving() {
            return action.equals("DELETING");
        }
    }

    FakeMig(String name, String location, String template) {
        this.name = name;
        this.location = location;
        settings.put("name", name)
                .put("id", Long.toString(IDS.incrementAndGet()))
                .put("selfLink", url())
                .put("baseInstanceName", name.replaceFirst("-grp$", ""))
                .put("instanceTemplate", API + "/global/instanceTemplates/" + template);
        if (!ComputeRef.isZone(location)) {
            settings.putObject("updatePolicy").put("instanceRedistributionType", "NONE");
            ArrayNode zones = settings.putObject("distributionPolicy")
                    .put("targetShape", "EVEN")
                    .putArray("zones");
            zones().forEach(zone -> zones.addObject().put("zone", API + "/zones/" + zone));
        }
    }

    String url() {
        return API + (ComputeRef.isZone(location) ? "/zones/" : "/regions/") + location + "/instanceGroupManagers/"
                + name;
    }

    /** Merges fields, written as YAML, into its settings. */
    FakeMig with(String yaml) {
        settings.setAll(FakeCompute.yaml(yaml));
        return this;
    }

    void useTemplate(String template) {
        settings.put("instanceTemplate", API + "/global/instanceTemplates/" + template);
    }

    FakeMig running(int count) {
        for (int i = 0; i < count; i++) {
            launch(add());
        }
        return this;
    }

    Entry add() {
        return add(settings.get("baseInstanceName").asString() + "-" + Long.toString(IDS.incrementAndGet(), 36));
    }

    Entry add(String vm) {
        Entry entry = new Entry(vm, zones().get(entries.size() % zones().size()));
        entries.add(entry);
        return entry;
    }

    void launch(Entry entry) {
        entry.action = "NONE";
        entry.status = "RUNNING";
        entry.id = IDS.incrementAndGet();
        entry.error = null;
        entry.template = settings.get("instanceTemplate").asString();
        launched++;
    }

    void settle() {
        entries.removeIf(entry -> entry.leaving() && !slowDeletions);
        for (Entry entry : entries) {
            if (entry.action.endsWith("CREATING")) {
                if (launchError == null) {
                    launch(entry);
                } else {
                    entry.error = launchError;
                }
            }
        }
    }

    List<Machine> machines() {
        return entries.stream()
                .filter(entry -> "RUNNING".equals(entry.status) && !entry.leaving())
                .map(entry -> new Machine(
                        entry.name, "gce://" + FakeGoogle.PROJECT + "/" + entry.zone + "/" + entry.name, null, false))
                .toList();
    }

    int target() {
        return (int) entries.stream()
                .filter(entry -> !entry.leaving() && !entry.standby)
                .count();
    }

    ObjectNode describe() {
        ObjectNode mig = settings.deepCopy().put("targetSize", target());
        mig.withObjectProperty("status")
                .put("isStable", entries.stream().allMatch(entry -> entry.action.equals("NONE")));
        return mig;
    }

    List<ObjectNode> describeEntries() {
        return entries.stream().map(FakeMig::describe).toList();
    }

    private static ObjectNode describe(Entry entry) {
        ObjectNode member =
                JsonMapper.shared().createObjectNode().put("name", entry.name).put("currentAction", entry.action);
        if (entry.zone != null) {
            member.put("instance", entry.url());
        }
        if (entry.status != null) {
            member.put("instanceStatus", entry.status).put("id", Long.toString(entry.id));
        }
        if (entry.template != null && !entry.leaving()) {
            member.putObject("version").put("instanceTemplate", entry.template);
        }
        if (entry.error != null) {
            member.putObject("lastAttempt")
                    .putObject("errors")
                    .putArray("errors")
                    .addPOJO(entry.error);
        }
        return member;
    }

    private List<String> zones() {
        return ComputeRef.isZone(location)
                ? List.of(location)
                : List.of(location + "-b", location + "-c", location + "-d");
    }
}
