package io.plimsoll.model.rollout;

import java.time.Duration;

/**
 * What someone asked a rollout to replace.
 *
 * @param olderThan the least age of a selected node
 * @param maxSurge how many nodes are replaced at a time, and by how many the group may exceed its maximum
 */
public record RolloutRequest(Select select, Duration olderThan, int maxSurge) {

    public enum Select {
        OUTDATED,
        ALL
    }
}
