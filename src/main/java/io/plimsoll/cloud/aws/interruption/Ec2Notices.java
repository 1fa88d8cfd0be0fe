package io.plimsoll.cloud.aws.interruption;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.InterruptionNotice.GroupReplacement;
import io.plimsoll.model.group.InterruptionNotice.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** Words the notices that both polling and the queue give, each with the soonest that a group could replace the machine. */
final class Ec2Notices {
    /** EC2 announces the end of a spot instance this long before. */
    static final Duration WARNING = Duration.ofMinutes(2);

    private Ec2Notices() {}

    static InterruptionNotice spot(String instance, Instant warnedAt) {
        return new InterruptionNotice(
                Kind.SPOT_INTERRUPTION,
                "AWS is taking back the spot instance %s.".formatted(instance),
                warnedAt.plus(WARNING),
                GroupReplacement.AHEAD);
    }

    /** Words a scheduled event. Only an instance that is stopped or terminated fails its group's health check. */
    static InterruptionNotice scheduled(String instance, String code, Instant begins) {
        boolean ends = code.toLowerCase(Locale.ROOT).matches(".*(retirement|stop|terminat).*");
        return new InterruptionNotice(
                Kind.SCHEDULED_EVENT,
                "AWS has scheduled %s for instance %s, from %s.".formatted(code, instance, begins),
                begins,
                ends ? GroupReplacement.AFTERWARDS : GroupReplacement.NEVER);
    }
}
