package io.plimsoll.whatif.dump;

import io.plimsoll.kubernetes.dump.Dump;
import io.plimsoll.model.cluster.Storage;
import io.plimsoll.model.cluster.VolumeClaim;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what a dump lacks of the objects that its pods' volumes need. */
final class StorageGaps {
    private static final String HELD = ", so their pods are neither moved nor given a new node";

    private StorageGaps() {}

    static List<String> of(Dump dump) {
        Storage storage = dump.state().storage();
        List<String> used = dump.state().pods().stream()
                .flatMap(pod -> pod.demands().claims().stream().map(claim -> pod.namespace() + "/" + claim))
                .toList();
        List<VolumeClaim> claims = used.stream()
                .flatMap(name -> Stream.ofNullable(storage.claims().get(name)))
                .toList();
        List<String> volumes = claims.stream()
                .filter(claim -> claim.state() == VolumeClaim.State.BOUND)
                .map(VolumeClaim::volume)
                .toList();
        List<String> classes = claims.stream()
                .filter(claim -> claim.state() == VolumeClaim.State.PENDING)
                .map(claim -> claim.traits().storageClass())
                .filter(name -> !name.isEmpty())
                .toList();
        boolean provisions = classes.stream().anyMatch(storage.classes()::containsKey);
        return Stream.of(
                        missing("PersistentVolumeClaims", "pvc,pv -A", used, storage.claims()),
                        missing("PersistentVolumes", "pv", volumes, storage.volumes()),
                        missing("StorageClasses", "sc", classes, storage.classes()),
                        lacks(dump, "CSINode", !claims.isEmpty(), "no node has a limit on attached volumes"),
                        lacks(dump, "CSIDriver", provisions, "there is room for any new volume"),
                        lacks(
                                dump,
                                "CSIStorageCapacity",
                                provisions
                                        && !storage.driversPublishingCapacity().isEmpty(),
                                "drivers that publish their capacity have none left"))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> missing(String kinds, String resources, List<String> needed, Map<String, ?> known) {
        return Gaps.naming(
                        kinds + " that are in use are not in the dump" + HELD + ": ",
                        needed.stream().filter(name -> !known.containsKey(name)))
                .map(warning -> warning + " Add: kubectl get " + resources + " -o json");
    }

    private static Optional<String> lacks(Dump dump, String kind, boolean needed, String assumption) {
        return needed && !dump.kinds().contains(kind)
                ? Optional.of("The dump has no " + kind + " objects, so it is assumed that " + assumption + ".")
                : Optional.empty();
    }
}
