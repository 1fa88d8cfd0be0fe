package io.plimsoll.model.policy;

public enum Mode {
    /** Plans and explains, and writes nothing to cluster or cloud. */
    OBSERVE,
    ACTIVE
}
