package io.plimsoll.sandbox;

import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.reason.ReasonCode;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Simulates one slice: its target size, and the machines that launch to fill it and then join a cluster. */
public final class SandboxSlice {
    /** How long Kubernetes takes to notice that a kubelet has stopped. Here it deletes the node's pods at once. */
    private static final Duration NOT_READY_AFTER = Duration.ofSeconds(40);

    private final String name;
    private final SandboxCluster cluster;
    private final Clock clock;

    /** When each machine joins the cluster. Its node is named after its id. */
    private final Map<String, Instant> machines = new LinkedHashMap<>();

    private final Set<String> joined = new HashSet<>();
    private final Set<String> protectedMachines = new HashSet<>();
    private final Set<String> hidden = new HashSet<>();
    /** The version of the definition that each machine was launched from. */
    private final Map<String, Integer> versions = new HashMap<>();

    private final Map<String, Drift> statedDrift = new HashMap<>();
    private final Map<String, InterruptionNotice> notices = new HashMap<>();
    private InterruptionNotice.GroupReplacement replacement = InterruptionNotice.GroupReplacement.AFTERWARDS;
    private int version = 1;
    private boolean updating;
    private UnaryOperator<String> nodeProviderId = id -> "sandbox:" + id;
    private Consumer<String> onJoin = node -> {};
    private boolean leavesNodeObjects;
    private boolean choosesVictims;
    private List<Hazard> hazards = List.of();
    private ScaleDownOptions options = ScaleDownOptions.NONE;
    private SliceDefinition definition;
    private NodeTemplate actualTemplate;
    private Supplier<Duration> bootTime = () -> Duration.ofSeconds(30);
    private @Nullable CloudFailure launchFailure;
    private int target;
    private int launched;
    private Instant launchesFrom = Instant.MIN;
    private @Nullable Bounds bounds;

    public SandboxSlice(String name, NodeTemplate template, SandboxCluster cluster, Clock clock) {
        this.name = name;
        this.cluster = cluster;
        this.clock = clock;
        this.actualTemplate = template;
        this.definition = new SliceDefinition(template, template.toString(), false, List.of());
    }

    /** Changes what the cloud says it launches, and what it does launch. */
    public void define(SliceDefinition other) {
        definition = other;
        actualTemplate = other.template();
    }

    /** Gives the definition a new version, as a new image does. The machines launched so far become outdated. */
    public void changeImage() {
        version++;
        definition = new SliceDefinition(
                definition.template(),
                definition.fingerprint() + "+",
                definition.spot(),
                definition.quotas(),
                definition.capacityPools(),
                definition.zones(),
                definition.attachLimits(),
                definition.offerings());
    }

    /** Lists the machine with this drift, whatever it was launched from. The machine need not exist yet. */
    public void stateDrift(String machine, Drift drift) {
        statedDrift.put(machine, drift);
    }

    /**
     * Announces that the machine will go. At the notice's time it is {@link #reclaim reclaimed}. If the group replaces
     * it ahead, another is launched at the next tick, as surge.
     */
    public void giveNotice(String machine, InterruptionNotice notice) {
        notices.put(machine, notice);
    }

    /** Withdraws a notice. A machine that was launched ahead stays, and the target grows to include it. */
    public void withdrawNotice(String machine) {
        int surge = surge();
        notices.remove(machine);
        target += surge - surge();
    }

    /** Begins the cloud's own update, which is listed as a hazard until {@link #finishUpdate}. */
    public void startUpdate() {
        updating = true;
    }

    /** Ends the cloud's own update. If it succeeded, the outdated machines go without a drain, and others follow. */
    public void finishUpdate(boolean succeeded) {
        updating = false;
        if (succeeded) {
            machines.keySet().stream()
                    .filter(id -> !versions.get(id).equals(version))
                    .toList()
                    .forEach(this::reclaim);
        }
    }

    /** Has the cloud state what it launches. Later nodes are labelled as the first of these. */
    public void offer(List<Offering> offerings) {
        definition = definition.withOfferings(offerings);
        actualTemplate = actualTemplate.overriddenBy(new NodeTemplate(
                Resources.NONE,
                Map.of("node.kubernetes.io/instance-type", offerings.get(0).machineType()),
                null));
        if (!offerings.get(0).zone().isEmpty()) {
            actualTemplate = actualTemplate.overriddenBy(new NodeTemplate(
                    Resources.NONE, Map.of(Node.ZONE_LABEL, offerings.get(0).zone()), null));
        }
    }

    /** Makes later nodes differ from the definition. */
    public void bootAs(NodeTemplate template) {
        actualTemplate = template;
    }

    /** Gives later nodes another provider id than their machines have, made from the machine's id. */
    public void joinAs(UnaryOperator<String> providerId) {
        nodeProviderId = providerId;
    }

    /** Acts on each later node, by its name, before anyone else can see it. */
    public void onJoin(Consumer<String> action) {
        onJoin = action;
    }

    /** From now on nothing deletes the Node object of a machine that goes. */
    public void leaveNodeObjects() {
        leavesNodeObjects = true;
    }

    /** Leaves the machines out of the listing and of its target, though they run on. */
    public void hide(String... ids) {
        hidden.clear();
        hidden.addAll(List.of(ids));
    }

    public void bootIn(Duration time) {
        bootTime = () -> time;
    }

    /** Gives each later machine a boot time of its own. */
    public void bootIn(Supplier<Duration> times) {
        bootTime = times;
    }

    /** Launches nothing for so long, and reports no failure. */
    public void launchAfter(Duration delay) {
        launchesFrom = clock.instant().plus(delay);
    }

    /** Makes launches fail, or work again if the failure is null. */
    public void failLaunches(@Nullable CloudFailure failure) {
        launchFailure = failure;
    }

    /** Adds machines that are Ready nodes at once, named after the slice and numbered from 1. */
    public void addRunning(int count) {
        for (int i = 0; i < count; i++) {
            target++;
            join(launch(Duration.ZERO));
        }
    }

    /** Raises the target. As in a real cloud, nothing stops a repeated request from raising it again. */
    public void raise(int count) {
        target += count;
    }

    /** Deletes a machine and lowers the target with it. */
    public void delete(String machine) {
        if (machines.remove(machine) != null) {
            target--;
            shutDown(machine);
        }
    }

    /** Takes a machine away, as a spot market does. The target stays, so another is launched. */
    public void reclaim(String machine) {
        machines.remove(machine);
        shutDown(machine);
    }

    /** Sets the target, as a person does. The oldest unprotected machines go; protected ones still count in it. */
    public void resize(int size) {
        machines.keySet().stream()
                .filter(id -> !protectedMachines.contains(id))
                .limit(Math.max(0, machines.size() - size))
                .toList()
                .forEach(this::reclaim);
        target = Math.max(size, machines.size());
    }

    public Slice listing() {
        List<Machine> listed = machines.keySet().stream()
                .filter(id -> !hidden.contains(id))
                .map(id -> new Machine(
                                id, "sandbox:" + id, null, false, choosesVictims && !protectedMachines.contains(id))
                        .withDrift(drift(id))
                        .withNotice(notices.get(id)))
                .toList();
        return new Slice(
                name,
                cluster.uid() + "/" + name,
                target - (machines.size() - listed.size()),
                listed,
                definition,
                machines.size() < target ? launchFailure : null,
                null,
                surge());
    }

    private Drift drift(String id) {
        int launchedFrom = versions.get(id);
        return statedDrift.getOrDefault(
                id,
                launchedFrom == version
                        ? Drift.CURRENT
                        : Drift.outdated("It was launched from version %d, and the group has version %d."
                                .formatted(launchedFrom, version)));
    }

    private int replacedAhead() {
        return (int) notices.entrySet().stream()
                .filter(notice -> machines.containsKey(notice.getKey())
                        && notice.getValue().replacement() == InterruptionNotice.GroupReplacement.AHEAD)
                .count();
    }

    private int surge() {
        return Math.max(0, Math.min(replacedAhead(), machines.size() - target));
    }

    /** Makes the cloud pick machines to delete when the target is lowered, unless they are protected. */
    public void requireScaleInProtection() {
        choosesVictims = true;
    }

    public void protect(List<String> ids, boolean on) {
        if (on) {
            protectedMachines.addAll(ids);
        } else {
            ids.forEach(protectedMachines::remove);
        }
    }

    /** Sets the hazards that the group lists. Only those of its first slice count. */
    public void show(Hazard... found) {
        hazards = List.of(found);
    }

    public void show(ScaleDownOptions tagged) {
        options = tagged;
    }

    List<Hazard> hazards() {
        Hazard update =
                Hazard.of(ReasonCode.UPGRADE_IN_PROGRESS, Hazard.Stops.REMOVAL, "The cloud is updating " + name + ".");
        return updating ? Stream.concat(hazards.stream(), Stream.of(update)).toList() : hazards;
    }

    /** Gives the group bounds of its own in the cloud. Only those of its first slice count. */
    public void bounds(Bounds inCloud) {
        bounds = inCloud;
    }

    @Nullable
    Bounds bounds() {
        return bounds;
    }

    /** Has the group's listing say how it replaces an interrupted machine. Only that of its first slice counts. */
    public void show(InterruptionNotice.GroupReplacement how) {
        replacement = how;
    }

    InterruptionNotice.GroupReplacement replacement() {
        return replacement;
    }

    ScaleDownOptions options() {
        return options;
    }

    void trimUnfilled() {
        target = Math.min(target, machines.size());
    }

    void tick() {
        Map.copyOf(notices).forEach((id, notice) -> {
            if (notice.goesAt() != null && !clock.instant().isBefore(notice.goesAt())) {
                carryOut(id, notice);
            }
        });
        while (launchFailure == null
                && !clock.instant().isBefore(launchesFrom)
                && machines.size() < target + replacedAhead()) {
            launch(bootTime.get());
        }
        machines.forEach((id, joinsAt) -> {
            if (!joined.contains(id) && !clock.instant().isBefore(joinsAt)) {
                join(id);
            }
        });
    }

    private void carryOut(String id, InterruptionNotice notice) {
        notices.remove(id);
        if (notice.replacement() == InterruptionNotice.GroupReplacement.NEVER) {
            delete(id);
        } else if (machines.containsKey(id)) {
            reclaim(id);
        }
    }

    private String launch(Duration delay) {
        String id = name + "-" + ++launched;
        versions.put(id, version);
        machines.put(id, clock.instant().plus(delay));
        return id;
    }

    private void join(String id) {
        joined.add(id);
        cluster.nodes().add(id, nodeProviderId.apply(id), actualTemplate, Duration.ZERO);
        onJoin.accept(id);
    }

    private void shutDown(String id) {
        SandboxNodes nodes = cluster.nodes();
        if (leavesNodeObjects) {
            nodes.runLater(id, NOT_READY_AFTER, () -> {
                nodes.setReady(id, false);
                cluster.pods().all().stream()
                        .filter(pod -> id.equals(pod.status().node()) && !pod.daemonOrStatic())
                        .forEach(cluster.pods()::terminate);
            });
        } else {
            nodes.remove(id);
        }
    }
}
