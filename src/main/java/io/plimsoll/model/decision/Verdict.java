package io.plimsoll.model.decision;

public enum Verdict {
    /** Above the threshold, or its pods have nowhere else to go. */
    NEEDED,
    /** Would go but for its reasons. */
    BLOCKED,
    /** Will go once its time is up. */
    UNNEEDED,
    DRAINING,
    STARTING,
    /** In no registered group. */
    UNMANAGED
}
