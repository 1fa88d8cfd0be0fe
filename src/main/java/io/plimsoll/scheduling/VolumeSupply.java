package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.LabelSelector;
import io.plimsoll.model.cluster.PersistentVolume;
import io.plimsoll.model.cluster.Storage;
import io.plimsoll.model.cluster.StorageCapacity;
import io.plimsoll.model.cluster.StorageClass;
import io.plimsoll.model.cluster.VolumeClaim;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Where a claim can get a volume: among those that are free, or from its class. */
final class VolumeSupply {

    private static final Comparator<PersistentVolume> SMALLEST_FIRST = Comparator.comparingLong(
                    (PersistentVolume volume) -> volume.traits().bytes())
            .thenComparing(PersistentVolume::name);

    private final List<String> driversPublishingCapacity;
    private final NodeLabelIndex<PersistentVolume> free = new NodeLabelIndex<>();
    private final NodeLabelIndex<StorageCapacity> capacities = new NodeLabelIndex<>();

    VolumeSupply(Storage storage) {
        driversPublishingCapacity = storage.driversPublishingCapacity();
        storage.capacities().forEach(capacity -> capacities.add(capacity, capacity.nodes()));
        storage.volumes().values().stream().filter(PersistentVolume::free).forEach(volume -> {
            if (volume.affinity().isEmpty()) {
                free.add(volume, LabelSelector.EVERYTHING);
            }
            volume.affinity().forEach(term -> free.add(volume, term.labels()));
        });
    }

    /** The one that the scheduler would pick. */
    Optional<PersistentVolume> freeVolume(VolumeClaim claim, NodeFacts node, Predicate<PersistentVolume> taken) {
        return free.candidates(node)
                .filter(volume -> volume.traits().satisfy(claim.traits())
                        && claim.selector().matches(volume.labels())
                        && volume.reaches(node.name(), node.labels())
                        && !taken.test(volume))
                .min(SMALLEST_FIRST);
    }

    /** Why the class makes no volume for the node. It completes "Class ...". */
    Optional<String> refusal(StorageClass storageClass, VolumeClaim claim, NodeFacts node) {
        if (storageClass.driver().isEmpty()) {
            return Optional.of("makes no volumes");
        }
        List<LabelSelector> allowed = storageClass.allowedTopologies();
        if (!allowed.isEmpty() && allowed.stream().noneMatch(topology -> topology.matches(node.labels()))) {
            return Optional.of("does not allow that topology");
        }
        long bytes = claim.traits().bytes();
        boolean hasRoom = !driversPublishingCapacity.contains(storageClass.driver())
                || capacities
                        .candidates(node)
                        .anyMatch(capacity -> capacity.storageClass().equals(storageClass.name())
                                && capacity.largestBytes() >= bytes
                                && capacity.nodes().matches(node.labels()));
        return hasRoom ? Optional.empty() : Optional.of("has published too little capacity there");
    }
}
