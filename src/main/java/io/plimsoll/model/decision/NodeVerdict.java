package io.plimsoll.model.decision;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.reason.Reason;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a node stays, with all the reasons.
 *
 * @param operationId the drain that is removing it
 * @param drift null for a node that is in no group
 * @param price null if nothing tells what the node costs
 */
public record NodeVerdict(
        String name,
        @Nullable String nodeGroup,
        Verdict verdict,
        double utilization,
        List<Reason> reasons,
        @Nullable Instant earliestRemovalAt,
        @Nullable UUID operationId,
        @AddedLater @Nullable Drift drift,
        @AddedLater @Nullable NodePrice price,
        @AddedLater @Nullable InterruptionNotice interruption) {

    public NodeVerdict withOperation(UUID id) {
        return new NodeVerdict(
                name, nodeGroup, verdict, utilization, reasons, earliestRemovalAt, id, drift, price, interruption);
    }

    public NodeVerdict withReasons(List<Reason> others) {
        return new NodeVerdict(
                name,
                nodeGroup,
                verdict,
                utilization,
                others,
                earliestRemovalAt,
                operationId,
                drift,
                price,
                interruption);
    }
}
