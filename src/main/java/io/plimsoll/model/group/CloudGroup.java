package io.plimsoll.model.group;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One complete listing of a group.
 *
 * @param bounds the cloud's own, where it has any
 * @param managedBy the cloud's own autoscaler, when that is attached
 */
public record CloudGroup(
        List<Slice> slices,
        @Nullable Bounds bounds,
        @Nullable String managedBy) {
    public Optional<Slice> slice(String name) {
        return slices.stream().filter(slice -> slice.name().equals(name)).findFirst();
    }

    /** Whether the machine is a member that the cloud is not already deleting. */
    public boolean keeps(String machineId) {
        return slices.stream()
                .flatMap(slice -> slice.machines().stream())
                .anyMatch(machine -> machine.id().equals(machineId) && !machine.deleting());
    }

    public int size() {
        return slices.stream().mapToInt(Slice::target).sum();
    }
}
