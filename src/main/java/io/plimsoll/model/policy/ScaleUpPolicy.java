package io.plimsoll.model.policy;

import io.plimsoll.model.AddedLater;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The settings for scale-ups.
 *
 * @param startupTaints keys of taints that mark a node as still starting
 * @param waitForKarpenter how long a pod that Karpenter may buy for is left to it; zero in a snapshot that lacks it
 */
public record ScaleUpPolicy(
        Duration batchWindow,
        Duration provisionTimeout,
        List<String> startupTaints,
        Duration initialBackoff,
        Duration maxBackoff,
        @AddedLater @Nullable Duration waitForKarpenter) {
    public static final ScaleUpPolicy DEFAULT = new ScaleUpPolicy(
            Duration.ofMillis(100),
            Duration.ofMinutes(15),
            List.of(),
            Duration.ofMinutes(5),
            Duration.ofMinutes(30),
            Duration.ofMinutes(5));

    public ScaleUpPolicy {
        waitForKarpenter = Objects.requireNonNullElse(waitForKarpenter, Duration.ZERO);
    }

    @Override
    public Duration waitForKarpenter() {
        return Objects.requireNonNull(waitForKarpenter);
    }

    public ScaleUpPolicy withoutWaitForKarpenter() {
        return new ScaleUpPolicy(
                batchWindow, provisionTimeout, startupTaints, initialBackoff, maxBackoff, Duration.ZERO);
    }
}
