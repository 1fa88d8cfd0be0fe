package io.plimsoll.cloud.aws.interruption;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.InterruptionNotice;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Repeats one call for a whole account, at most once in an interval. A call that fails leaves the last answer standing,
 * so that it withdraws no notice.
 */
final class NoticePoll {
    private static final Duration RETRY_AFTER_REFUSAL = Duration.ofMinutes(1);
    /** A failure other than a refusal is reported once it has lasted this long. */
    private static final Duration REPORTED_AFTER = Duration.ofMinutes(2);
    /** A call that hangs holds up a listing, so it is followed by a pause of this many times its length. */
    private static final int PAUSE_FACTOR = 4;

    private final Clock clock;
    private final Duration interval;
    private final UnaryOperator<Map<String, InterruptionNotice>> read;
    private volatile Map<String, InterruptionNotice> notices = Map.of();
    private volatile @Nullable CloudFailure problem;
    private Instant dueAt = Instant.MIN;
    private @Nullable Instant failingSince;

    /** @param read is given the last answer, and returns the notices by instance id */
    NoticePoll(Clock clock, Duration interval, UnaryOperator<Map<String, InterruptionNotice>> read) {
        this.clock = clock;
        this.interval = interval;
        this.read = read;
    }

    void runIfDue() {
        Instant begunAt = clock.instant();
        if (!claim(begunAt)) {
            return;
        }
        try {
            notices = read.apply(notices);
            succeeded();
        } catch (CloudException failure) {
            failed(failure, begunAt);
        }
    }

    Optional<InterruptionNotice> noticeOf(String instance) {
        return Optional.ofNullable(notices.get(instance));
    }

    Optional<CloudFailure> problem() {
        return Optional.ofNullable(problem);
    }

    private synchronized boolean claim(Instant now) {
        if (now.isBefore(dueAt)) {
            return false;
        }
        dueAt = now.plus(interval);
        return true;
    }

    private synchronized void succeeded() {
        failingSince = null;
        problem = null;
    }

    private synchronized void failed(CloudException failure, Instant begunAt) {
        Instant now = clock.instant();
        Instant since = Objects.requireNonNullElse(failingSince, begunAt);
        failingSince = since;
        Duration pause = failure.isRefusal()
                ? RETRY_AFTER_REFUSAL
                : Duration.between(begunAt, now).multipliedBy(PAUSE_FACTOR);
        dueAt = Collections.max(List.of(dueAt, now.plus(pause)));
        if (failure.isRefusal() || !now.isBefore(since.plus(REPORTED_AFTER))) {
            problem = failure.failure();
        }
    }
}
