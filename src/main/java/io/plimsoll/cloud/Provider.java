package io.plimsoll.cloud;

import io.plimsoll.model.group.Machine;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Lists and resizes node groups. Every method blocks, gives up within {@link #DEADLINE} and throws {@link
 * CloudException}. A write that is not idempotent is sent once, and never retried by the provider or its SDK.
 */
public interface Provider {
    Duration DEADLINE = Duration.ofSeconds(30);

    /**
     * Lists the groups in as few calls as it can, each whole or not at all. Sizes never come from a cache. Members
     * may, but only while the group is seen to be unchanged.
     */
    GroupListing list(Set<GroupRef> groups);

    /** Raises a slice's target. It never lowers it, even if someone else has raised it meanwhile. */
    void grow(GroupRef group, GrowRequest request);

    /** Deletes the machine with this id, and lowers the target with it. Does nothing if it is not a live member. */
    void remove(GroupRef group, String machineId, UUID requestId);

    /**
     * Deletes the machine of a group that is at the cloud's minimum. A cloud that enforces its minimum keeps the target,
     * and launches another machine. Any other does as {@link #remove} does.
     */
    default void removeAtMinimum(GroupRef group, String machineId, UUID requestId) {
        remove(group, machineId, requestId);
    }

    /** Lowers a slice's target to its machines, or as near as the cloud's minimum allows, endangering none. */
    void trimUnfilled(GroupRef group, String slice);

    /** Turns scale-in protection on or off. It is needed only where {@link Machine#unprotected} can be true. */
    default void protect(GroupRef group, String slice, List<String> machineIds, boolean on) {
        throw CloudException.refused("This cloud cannot protect machines.");
    }
}
