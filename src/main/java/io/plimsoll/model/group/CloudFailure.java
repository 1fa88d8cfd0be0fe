package io.plimsoll.model.group;

import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;

/**
 * What a cloud said when it would not or could not do something.
 *
 * @param quota names the quota, so that slices which share it rest together; empty for other kinds
 */
public record CloudFailure(Kind kind, String message, String quota) {
    public enum Kind {
        STOCK_OUT,
        QUOTA,
        /** Refused, and asking again will not help until someone mends the cause. */
        REFUSED,
        /** Certainly not carried out, and worth asking again soon. */
        THROTTLED,
        /** The call may or may not have been carried out. */
        UNKNOWN_OUTCOME
    }

    public static CloudFailure of(Kind kind, String message) {
        return new CloudFailure(kind, message, "");
    }

    public Reason reason(String group) {
        ReasonCode code = switch (kind) {
            case STOCK_OUT -> ReasonCode.STOCK_OUT;
            case QUOTA -> ReasonCode.QUOTA_EXCEEDED;
            case REFUSED, THROTTLED, UNKNOWN_OUTCOME -> ReasonCode.CLOUD_ERROR;
        };
        return code.about(Subject.nodeGroup(group), message);
    }
}
