package io.plimsoll.model.reason;

import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A yes-or-no statement about a cluster or group, in the manner of Kubernetes. {@code True} is always the good state.
 *
 * @param status {@code True}, {@code False} or {@code Unknown}
 * @param reason the code of the first cause, when the status is not {@code True}
 */
public record Condition(
        String type, String status, @Nullable ReasonCode reason, String message, Instant since) {
    public static final String TRUE = "True";
    public static final String FALSE = "False";
    public static final String UNKNOWN = "Unknown";

    public static final String PRICED = "Priced";
    public static final String NOTICES_READABLE = "NoticesReadable";

    /** Returns a true condition if there are no causes, and otherwise a false one with their messages. */
    public static Condition of(String type, String whenTrue, List<Reason> causes, Instant now) {
        if (causes.isEmpty()) {
            return new Condition(type, TRUE, null, whenTrue, now);
        }
        String message = causes.stream().map(Reason::message).distinct().collect(Collectors.joining(" "));
        return new Condition(type, FALSE, causes.get(0).code(), message, now);
    }

    public static Condition unknown(String type, Reason cause, Instant now) {
        return new Condition(type, UNKNOWN, cause.code(), cause.message(), now);
    }

    /** Returns whether it is about something that scaling does without. Such a condition degrades nothing. */
    public boolean advisory() {
        return type.equals(PRICED) || type.equals(NOTICES_READABLE);
    }

    /** Returns this condition, dated from the earlier one of its type if the status has not changed since. */
    public Condition keepingSince(List<Condition> earlier) {
        return earlier.stream()
                .filter(other -> other.type.equals(type) && other.status.equals(status))
                .findFirst()
                .map(other -> new Condition(type, status, reason, message, other.since))
                .orElse(this);
    }
}
