package io.plimsoll.testing.simulation;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.selector.NodeSelectorTerm;
import io.plimsoll.model.volume.ClusterStorage;
import io.plimsoll.model.volume.PersistentVolume;
import io.plimsoll.model.volume.StorageCapacity;
import io.plimsoll.model.volume.StorageClass;
import io.plimsoll.model.volume.VolumeClaim;
import io.plimsoll.model.volume.VolumeTraits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds the claims and volumes of a {@link ClusterFixture}, in the default namespace. */
public final class StorageFixture {

    public static final String DRIVER = "disks.example.com";

    private final ClusterFixture cluster;
    private final List<VolumeClaim> claims = new ArrayList<>();
    private final List<PersistentVolume> volumes = new ArrayList<>();
    private final List<StorageClass> classes = new ArrayList<>();
    private final List<StorageCapacity> capacities = new ArrayList<>();
    private boolean publishing;

    public StorageFixture(ClusterFixture cluster) {
        this.cluster = cluster;
    }

    /** Adds a claim whose volume any node can attach. */
    public StorageFixture bound(String claim, String accessMode) {
        return bound(claim, accessMode, List.of());
    }

    /** Adds a claim whose volume only nodes with this label can attach. */
    public StorageFixture boundWhere(String claim, String label, String value) {
        return bound(claim, "ReadWriteOnce", where(label, value));
    }

    /** Adds the claim of a running pod's ephemeral volume, which is in this zone. */
    public StorageFixture ephemeral(String claim, Pod pod, String storageClass, String zone) {
        VolumeTraits traits = traits(storageClass, "ReadWriteOnce");
        claims.add(new VolumeClaim(
                "default", claim, VolumeClaim.State.BOUND, claim, traits, LabelSelector.EVERYTHING, null, pod.uid()));
        volumes.add(new PersistentVolume(claim, Map.of(), traits, where(Node.ZONE_LABEL, zone), DRIVER, claim, false));
        return published();
    }

    /** Adds a claim that waits for its first consumer. */
    public StorageFixture waiting(String claim, String storageClass) {
        claims.add(new VolumeClaim(
                "default",
                claim,
                VolumeClaim.State.PENDING,
                "",
                traits(storageClass, "ReadWriteOnce"),
                LabelSelector.EVERYTHING,
                null,
                null));
        return published();
    }

    /** Adds a class that provisions volumes in these zones, or anywhere if none is given. */
    public StorageFixture provisioning(String storageClass, String zoneLabel, String... zones) {
        classes.add(new StorageClass(
                storageClass,
                DRIVER,
                true,
                Stream.of(zones)
                        .map(zone -> LabelSelector.of(Map.of(zoneLabel, zone)))
                        .toList()));
        return published();
    }

    /** Adds a class that provisions nothing, and a free volume of it on each of the nodes. */
    public StorageFixture localDisks(String storageClass, String... nodes) {
        classes.add(new StorageClass(storageClass, "", true, List.of()));
        for (String node : nodes) {
            String name = "disk-" + volumes.size();
            volumes.add(new PersistentVolume(
                    name,
                    Map.of(),
                    traits(storageClass, "ReadWriteOnce"),
                    where(Node.HOSTNAME_LABEL, node),
                    "",
                    name,
                    true));
        }
        return published();
    }

    /** Adds a class whose driver provisions only where it has published capacity. */
    public StorageFixture publishing(String storageClass) {
        publishing = true;
        return provisioning(storageClass, "");
    }

    /** Starts the driver on the node, which labels the node and publishes its capacity. */
    public StorageFixture capacityOn(String node, String storageClass, double gibibytes) {
        String key = DRIVER + "/node";
        cluster.sandbox().nodes().updateTemplate(node, shape -> GroupFixture.labelled(shape, key, node));
        capacities.add(new StorageCapacity(
                storageClass, LabelSelector.of(Map.of(key, node)), Math.round(gibibytes * (1 << 30))));
        return published();
    }

    public StorageFixture attachLimit(String node, int count) {
        cluster.sandbox().nodes().updateStatus(node, status -> status.withAttachLimits(Map.of(DRIVER, count)));
        return this;
    }

    private StorageFixture bound(String claim, String accessMode, List<NodeSelectorTerm> affinity) {
        VolumeTraits traits = traits("", accessMode);
        claims.add(new VolumeClaim(
                "default", claim, VolumeClaim.State.BOUND, claim, traits, LabelSelector.EVERYTHING, null, null));
        volumes.add(new PersistentVolume(claim, Map.of(), traits, affinity, DRIVER, claim, false));
        return published();
    }

    private static List<NodeSelectorTerm> where(String label, String value) {
        return List.of(new NodeSelectorTerm(LabelSelector.of(Map.of(label, value)), List.of()));
    }

    private static VolumeTraits traits(String storageClass, String accessMode) {
        return new VolumeTraits(storageClass, 1L << 30, List.of(accessMode), false, "");
    }

    private StorageFixture published() {
        cluster.sandbox()
                .setStorage(ClusterStorage.of(
                        claims, volumes, classes, publishing ? List.of(DRIVER) : List.of(), List.copyOf(capacities)));
        return this;
    }
}
