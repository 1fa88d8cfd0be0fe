package io.plimsoll.model.group;

import io.plimsoll.model.AddedLater;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a group that is sized on its own.
 *
 * @param name the cloud's name for it
 * @param id the same through whichever account or kind of group it is reached, such as an ARN; empty if there is none
 * @param target how many machines the cloud is keeping or trying to launch
 * @param launchFailure why the cloud is failing to reach the target, while it is
 * @param shortage filled in by the engine, not by providers
 * @param surge how many machines the cloud has launched beyond the target, to delete as many others afterwards
 */
public record Slice(
        String name,
        String id,
        int target,
        List<Machine> machines,
        SliceDefinition definition,
        @Nullable CloudFailure launchFailure,
        @Nullable CapacityShortage shortage,
        @AddedLater int surge) {

    public Slice(
            String name,
            String id,
            int target,
            List<Machine> machines,
            SliceDefinition definition,
            @Nullable CloudFailure launchFailure) {
        this(name, id, target, machines, definition, launchFailure, null, 0);
    }

    /** Creates a slice without an id, for one that cannot be registered in two ways. */
    public Slice(
            String name,
            int target,
            List<Machine> machines,
            SliceDefinition definition,
            @Nullable CloudFailure launchFailure) {
        this(name, "", target, machines, definition, launchFailure);
    }

    /** Returns how many machines are missing from the target size. */
    public int unfilled() {
        return Math.max(
                0,
                target
                        + surge
                        - (int) machines.stream()
                                .filter(machine -> !machine.deleting())
                                .count());
    }

    public Slice withMachines(List<Machine> others) {
        return new Slice(name, id, target, others, definition, launchFailure, shortage, surge);
    }

    public Slice withShortage(@Nullable CapacityShortage other) {
        return new Slice(name, id, target, machines, definition, launchFailure, other, surge);
    }
}
