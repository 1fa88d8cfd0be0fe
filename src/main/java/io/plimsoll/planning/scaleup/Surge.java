package io.plimsoll.planning.scaleup;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudBoundSettings;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.SliceState;
import java.time.Instant;
import java.util.Optional;

/**
 * Lets a slice take its group past the maximum size, by a node that replaces one which is about to leave. Each node
 * beyond the maximum needs a leaving node of its own, so the group is back within it once those have gone.
 *
 * @param maxSurge the most nodes by which the group may exceed its maximum
 * @param alreadyLeaving how many other nodes of the group are leaving, and still count towards its size
 */
public record Surge(SliceState slice, int maxSurge, int alreadyLeaving) {

    int maxSize(Instant now) {
        return maxSize(Math.min(maxSurge, alreadyLeaving + 1), now);
    }

    /** Returns why a group of this size has no room, unless it is simply above its own maximum. */
    Optional<Reason> whyNoRoomAt(int size, Instant now) {
        GroupState group = slice.group();
        if (alreadyLeaving > 0 && size - alreadyLeaving < maxSize(1, now)) {
            return Optional.of(ReasonCode.SURGE_LIMIT_REACHED.about(
                    group.subject(),
                    "Group %s may have %s while it replaces nodes, so the next one waits until another has gone."
                            .formatted(group.name(), Words.count(maxSize(now), "node"))));
        }
        CloudGroup listing = requireNonNull(group.cloud().listing());
        Bounds cloud = listing.bounds();
        if (cloud == null || size < cloud.maxSize() || size > group.bounds().maxSize()) {
            return Optional.empty();
        }
        CloudBoundSettings settings = listing.boundSettingsOrUnknown();
        return Optional.of(ReasonCode.AT_CLOUD_MAXIMUM
                .about(
                        group.subject(),
                        "Group %s has %s, which is %s, so no node can be added before an old one goes."
                                .formatted(
                                        group.name(),
                                        Words.count(size, "node"),
                                        settings.maximum().title()))
                .withRemedy(settings.raiseMaximum(size + 1)));
    }

    private int maxSize(int surge, Instant now) {
        return slice.settings().maxSizeWithSurge(slice.group().cloud().listing(), now, surge);
    }
}
