package io.plimsoll.model.decision;

/**
 * A group's machines, counted.
 *
 * @param target what the cloud keeps or has been asked for
 * @param arriving asked for, and not usable yet
 */
public record Sizes(int target, int ready, int arriving, int unready, int draining) {}
