package io.plimsoll.model.group;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a group that is sized on its own.
 *
 * @param name the cloud's name for it
 * @param target how many machines the cloud is keeping or trying to launch
 * @param launchFailure why the cloud is failing to reach the target, while it is
 */
public record Slice(
        String name,
        int target,
        List<Machine> machines,
        SliceDefinition definition,
        @Nullable CloudFailure launchFailure) {

    /** How many of the target have no machine. */
    public int unfilled() {
        return Math.max(
                0,
                target
                        - (int) machines.stream()
                                .filter(machine -> !machine.deleting())
                                .count());
    }
}
