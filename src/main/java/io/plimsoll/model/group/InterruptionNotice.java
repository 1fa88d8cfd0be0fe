package io.plimsoll.model.group;

import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A cloud's announcement that it will take a machine away. A notice that a later listing lacks has been withdrawn.
 *
 * @param message a sentence with the cloud's own words
 * @param goesAt the earliest time at which the machine will go, if the cloud says. It may be days away, or past
 * @param replacement whether the machine's group launches another by itself
 */
public record InterruptionNotice(
        Kind kind, String message, @Nullable Instant goesAt, GroupReplacement replacement) {
    /** Orders notices so that the one to act on comes first: by kind, and then by time. */
    public static final Comparator<InterruptionNotice> MOST_URGENT_FIRST = Comparator.comparing(
                    InterruptionNotice::kind)
            .thenComparing(notice -> Objects.requireNonNullElse(notice.goesAt(), Instant.MIN))
            .thenComparing(InterruptionNotice::message);

    /** Returns the notice as it holds in a group that replaces machines no sooner than that. */
    public InterruptionNotice replacedNoSoonerThan(GroupReplacement soonest) {
        return replacement.compareTo(soonest) >= 0 ? this : new InterruptionNotice(kind, message, goesAt, soonest);
    }

    /** The kinds, most urgent first. */
    public enum Kind {
        /** The cloud is taking back spot capacity, within minutes. */
        SPOT_INTERRUPTION,
        /** The cloud is stopping or deleting the machine for another reason, now or within minutes. */
        SHUTDOWN,
        /** The machine will be retired, stopped or rebooted, usually days later. */
        SCHEDULED_EVENT,
        /** A spot machine is at a raised risk. It may run on for days. */
        REBALANCE_RECOMMENDATION
    }

    /** Says when the group launches a machine in place of this one, without being asked. */
    public enum GroupReplacement {
        /**
         * It does so while this one is still listed, and then ends this one. Once launched, the new machine counts in
         * {@link Slice#surge}, unless this one is already {@link Machine#deleting}.
         */
        AHEAD,
        /** It keeps its target, and so launches one when this one has gone. Deleting it by id prevents that. */
        AFTERWARDS,
        /** It launches none: the machine comes back, stays stopped, or leaves the group smaller. */
        NEVER
    }
}
