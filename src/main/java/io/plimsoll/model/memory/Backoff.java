package io.plimsoll.model.memory;

import io.plimsoll.model.reason.Reason;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A back-off after a failure: a slice's after a scale-up, or a workload's after a replacement pod did not come up.
 *
 * @param failures how many attempts in a row have failed
 * @param until null when only a changed definition or a cleared back-off ends it
 */
public record Backoff(
        Reason cause, int failures, Instant since, @Nullable Instant until) {
    public boolean activeAt(Instant now) {
        return until == null || now.isBefore(until);
    }
}
