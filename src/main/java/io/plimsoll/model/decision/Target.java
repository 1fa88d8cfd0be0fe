package io.plimsoll.model.decision;

import io.plimsoll.model.cluster.Node;
import io.plimsoll.model.group.Machine;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What an action works on. A grow has a group and a slice; a drain or restore has everything. */
public record Target(
        @Nullable UUID nodeGroupId,
        @Nullable String nodeGroup,
        @Nullable String slice,
        @Nullable String node,
        @Nullable String nodeUid,
        @Nullable String machine) {

    public static Target slice(UUID nodeGroupId, String nodeGroup, String slice) {
        return new Target(nodeGroupId, nodeGroup, slice, null, null, null);
    }

    /** A machine of this slice that has no node. */
    public Target machine(Machine nodeless) {
        return new Target(nodeGroupId, nodeGroup, slice, null, null, nodeless.id());
    }

    /** A member of this slice. */
    public Target member(Node member, Machine itsMachine) {
        return new Target(nodeGroupId, nodeGroup, slice, member.name(), member.uid(), itsMachine.id());
    }
}
