package io.plimsoll.model.group;

import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;

/**
 * Something about a group's set-up in the cloud that makes some of our actions unsafe.
 *
 * @param message what was found, with the cloud's own names
 * @param remedy the fix, with a command where there is one
 */
public record Hazard(ReasonCode code, Stops stops, String message, Remedy remedy) {

    public enum Stops {
        NOTHING,
        GROWTH,
        REMOVAL,
        /** The cloud would answer uneven zones by deleting a machine of its own choice. */
        UNEVEN_REMOVAL,
        /** The cloud is left to itself, and the protection that we gave its machines is lifted. */
        EVERYTHING
    }

    /** With the code's usual remedy. */
    public static Hazard of(ReasonCode code, Stops stops, String message) {
        return new Hazard(code, stops, message, Remedy.of(code.remedy()));
    }

    public Reason reason(String group) {
        return code.about(Subject.nodeGroup(group), message).withRemedy(remedy);
    }
}
