package io.plimsoll.model.policy;

import java.time.Duration;

/**
 * Says which nodes are replaced without being asked.
 *
 * @param maxAge zero if nodes may grow old
 * @param maxSurge how many nodes of a group are replaced at a time
 */
public record RotationPolicy(boolean outdated, Duration maxAge, int maxSurge) {

    public static final RotationPolicy OFF = new RotationPolicy(false, Duration.ZERO, 1);

    public boolean enabled() {
        return outdated || !maxAge.isZero();
    }
}
