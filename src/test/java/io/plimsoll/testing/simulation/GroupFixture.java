package io.plimsoll.testing.simulation;

import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.cloud.kwok.KwokSettings;
import io.plimsoll.model.calendar.WeeklyWindow;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.Headroom;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Schedule;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.price.Offering;
import io.plimsoll.registry.Registration;
import io.plimsoll.sandbox.SandboxAccount;
import io.plimsoll.sandbox.SandboxCloud;
import io.plimsoll.sandbox.SandboxSlice;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A node group in a {@link ClusterFixture}. Its nodes have 4 CPUs and 16 GiB, and are named {@code <group>-1} onwards. */
public final class GroupFixture {
    public static final NodeTemplate NODE = node(4, 16);

    private final UUID id;
    private final String name;
    private final ClusterFixture cluster;
    private final List<SandboxSlice> slices = new ArrayList<>();
    private ProviderSettings settings;
    private boolean priceSetByTeam;
    private NodeTemplate registered = NodeTemplate.UNKNOWN;
    private int minSize;
    private int maxSize;
    private int priority;
    private int prepaidNodes;
    private BigDecimal price;
    private Mode mode;
    private Instant backoffClearedAt;
    private Instant removedAt;
    private Headroom headroom = Headroom.NONE;
    private final List<Schedule> schedules = new ArrayList<>();

    GroupFixture(UUID id, String name, ClusterFixture cluster, SandboxCloud cloud) {
        this.id = id;
        this.name = name;
        this.cluster = cluster;
        this.slices.add(cluster.newSlice(name, NODE));
        this.settings = cloud.addGroup(cluster.name() + "/" + name, slices);
    }

    GroupFixture(UUID id, String name, ClusterFixture cluster, ProviderSettings settings) {
        this.id = id;
        this.name = name;
        this.cluster = cluster;
        this.settings = settings;
        // Only a real cloud knows the size of its machines.
        this.registered = settings instanceof KwokSettings ? NODE : NodeTemplate.UNKNOWN;
    }

    public static NodeTemplate node(double cpu, double memoryGib) {
        Resources allocatable = Resources.NONE
                .with(Resources.CPU, Math.round(cpu * 1000))
                .with(Resources.MEMORY, Math.round(memoryGib * (1 << 30)))
                .with(Resources.PODS, 110);
        return new NodeTemplate(allocatable, Map.of(), List.of());
    }

    public static NodeTemplate labelled(NodeTemplate node, String key, String value) {
        return node.overriddenBy(new NodeTemplate(Resources.NONE, Map.of(key, value), null));
    }

    public static NodeTemplate tainted(NodeTemplate node, String key) {
        return new NodeTemplate(node.allocatable(), node.labels(), List.of(new Taint(key, "true", Taint.NO_SCHEDULE)));
    }

    public GroupFixture bounds(int min, int max) {
        minSize = min;
        maxSize = max;
        return changed();
    }

    /** Adds running nodes to each slice. */
    public GroupFixture size(int count) {
        slices.forEach(slice -> slice.addRunning(count));
        return this;
    }

    /** Sets the node that the cloud declares and launches. */
    public GroupFixture of(NodeTemplate template) {
        slice().define(new SliceDefinition(template, template.toString(), false, List.of()));
        return this;
    }

    /** Replaces the only slice with one for each zone, named {@code <group>-<zone>}. */
    public GroupFixture inZones(String... zones) {
        slices.clear();
        for (String zone : zones) {
            slices.add(cluster.newSlice(name + "-" + zone, labelled(NODE, Node.ZONE_LABEL, zone)));
        }
        return this;
    }

    public GroupFixture registeredAs(NodeTemplate template) {
        registered = template;
        return changed();
    }

    public GroupFixture headroom(int slots, double cpu) {
        return headroom(slots, Resources.NONE.with(Resources.CPU, Math.round(cpu * 1000)));
    }

    public GroupFixture headroom(int slots, Resources requests) {
        headroom = new Headroom(slots, requests);
        return changed();
    }

    public GroupFixture schedule(String called, WeeklyWindow window, Integer min, Integer max) {
        schedules.add(new Schedule(called, window, min, max));
        return changed();
    }

    public GroupFixture priority(int value) {
        priority = value;
        return changed();
    }

    public GroupFixture price(double hourly) {
        price = BigDecimal.valueOf(hourly);
        return changed();
    }

    /** Puts the group in the simulation's {@link SandboxAccount}, and has its first slice launch these. */
    public GroupFixture launching(Offering... offerings) {
        slice().offer(List.of(offerings));
        if (settings instanceof SandboxCloud.Settings inCloud) {
            settings = new SandboxAccount.Group(inCloud);
        }
        return changed();
    }

    public GroupFixture priceFromTeam(double hourly) {
        priceSetByTeam = true;
        return price(hourly);
    }

    public GroupFixture prepaid(int nodes) {
        prepaidNodes = nodes;
        return changed();
    }

    public GroupFixture mode(Mode own) {
        mode = own;
        return changed();
    }

    public void clearBackoff() {
        backoffClearedAt = cluster.now();
        changed();
    }

    public void remove() {
        removedAt = cluster.now();
        changed();
    }

    public ProviderSettings settings() {
        return settings;
    }

    /** Returns the group's settings in an active cluster with the default policy. */
    public GroupSettings registered() {
        return registration(Mode.ACTIVE, Policy.DEFAULT).settings();
    }

    public UUID id() {
        return id;
    }

    public String name() {
        return name;
    }

    public SandboxSlice slice() {
        return slices.get(0);
    }

    public List<SandboxSlice> slices() {
        return slices;
    }

    public Bounds bounds() {
        return new Bounds(minSize, maxSize);
    }

    /** Returns the bounds with the schedules applied. */
    public Bounds boundsAt(Instant time) {
        return registration(Mode.ACTIVE, Policy.DEFAULT).settings().boundsWithin(null, time);
    }

    public Headroom headroom() {
        return headroom;
    }

    /** Returns the group's target size in the cloud. */
    public int target() {
        return slices.stream().mapToInt(slice -> slice.listing().target()).sum();
    }

    Registration.Group registration(Mode clusterMode, Policy policy) {
        Mode effective = mode == null ? clusterMode : mode;
        return new Registration.Group(
                new GroupSettings(
                        id,
                        name,
                        1,
                        effective,
                        minSize,
                        maxSize,
                        priority,
                        price,
                        registered,
                        policy,
                        ScaleDownOptions.NONE,
                        backoffClearedAt,
                        headroom,
                        List.copyOf(schedules),
                        prepaidNodes),
                settings,
                false,
                removedAt,
                priceSetByTeam);
    }

    private GroupFixture changed() {
        cluster.publish();
        return this;
    }
}
