package io.plimsoll.cloud.azure;

import io.plimsoll.model.group.Machine;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds a scale set and its instances, read in that order. */
record ScaleSetMembers(ScaleSet set, List<ScaleSetInstance> instances) {
    /** Counts the instances that are not being deleted, failed ones included. */
    int staying() {
        return (int) instances.stream().filter(instance -> !instance.deleting()).count();
    }

    /**
     * Returns the size that the scale set is heading for. Its capacity may still count instances that are being
     * deleted. Once no operation is under way, capacity above the instances is ignored: it will not be filled, and has
     * no id to delete.
     */
    int target() {
        int deleting = instances.size() - staying();
        return set.busy() ? Math.max(staying(), set.capacity() - deleting) : staying();
    }

    /**
     * Returns whether the capacity may still count deleted instances, so that a new capacity would add an unknown
     * number.
     */
    boolean mayCountDeletions() {
        return instances.size() > staying() && set.capacity() > staying();
    }

    boolean idle() {
        return set.is("Succeeded")
                && set.capacity() == instances.size()
                && instances.stream().allMatch(ScaleSetInstance::provisioned);
    }

    List<ScaleSetInstance> failed() {
        return instances.stream().filter(instance -> instance.failure() != null).toList();
    }

    List<Machine> machines() {
        return instances.stream()
                .filter(instance -> instance.failure() == null)
                .map(instance -> instance.machine().withDrift(instance.model().driftFrom(set)))
                .toList();
    }

    Set<String> ids() {
        return instances.stream().map(ScaleSetInstance::id).collect(Collectors.toSet());
    }
}
