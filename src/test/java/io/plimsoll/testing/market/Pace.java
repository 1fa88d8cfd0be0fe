package io.plimsoll.testing.market;

import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.ScaleDownPolicy;
import java.time.Duration;

/**
 * How long things take in a run of a {@link Day}.
 *
 * @param boot a node boots in from one to one and a half times this
 * @param removalWait is both {@code unneededFor} and {@code delayAfterScaleUp}
 */
public record Pace(
        Duration phase,
        Duration boot,
        Duration podStart,
        Duration podStop,
        Duration removalWait,
        Duration scanInterval) {
    /** A day of 24 hours, with the default timers. */
    public static final Pace REAL = new Pace(
            Duration.ofMinutes(288),
            Duration.ofSeconds(60),
            Duration.ofSeconds(20),
            Duration.ofSeconds(10),
            ScaleDownPolicy.DEFAULT.unneededFor(),
            Policy.DEFAULT.scanInterval());

    /** A day of ten minutes, which a real control plane can run. */
    public static final Pace COMPRESSED = new Pace(
            Duration.ofSeconds(120),
            Duration.ofSeconds(5),
            Duration.ofSeconds(2),
            Duration.ofSeconds(1),
            Duration.ofSeconds(5),
            Duration.ofSeconds(1));

    /** Returns this pace on a busy machine, where nodes and pods take three times as long. */
    public Pace sluggish() {
        return new Pace(
                phase,
                boot.multipliedBy(3),
                podStart.multipliedBy(3),
                podStop.multipliedBy(3),
                removalWait,
                scanInterval);
    }
}
