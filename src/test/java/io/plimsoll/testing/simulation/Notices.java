package io.plimsoll.testing.simulation;

import io.plimsoll.model.group.InterruptionNotice;
import java.time.Instant;

/** Makes the notices by which a cloud announces an interruption. */
public final class Notices {
    public static final String SPOT_TAINT = "aws-node-termination-handler/spot-itn";

    private Notices() {}

    /** Returns a notice of two minutes. */
    public static InterruptionNotice spot(Instant now, InterruptionNotice.GroupReplacement replacement) {
        return new InterruptionNotice(
                InterruptionNotice.Kind.SPOT_INTERRUPTION,
                "Its spot capacity is reclaimed.",
                now.plusSeconds(120),
                replacement);
    }

    public static InterruptionNotice retirement(Instant at) {
        return new InterruptionNotice(
                InterruptionNotice.Kind.SCHEDULED_EVENT,
                "Its host is retired.",
                at,
                InterruptionNotice.GroupReplacement.AFTERWARDS);
    }
}
