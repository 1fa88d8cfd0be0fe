package io.plimsoll.model.group;

/**
 * Says whether a machine still is what its group would launch now.
 *
 * @param why a sentence that says what differs, or why that cannot be told; empty for a current machine
 */
public record Drift(State state, String why) {
    public static final Drift CURRENT = new Drift(State.CURRENT, "");
    /** Stands for a listing that does not say, such as one that was stored by an earlier release. */
    public static final Drift UNSTATED = unknown("The listing does not say what the machine was launched from.");

    public static final Drift LEAVING = unknown("The cloud is deleting it.");

    public enum State {
        CURRENT,
        OUTDATED,
        /** The provider cannot tell. Such a machine is never replaced for being outdated. */
        UNKNOWN
    }

    public static Drift outdated(String why) {
        return new Drift(State.OUTDATED, why);
    }

    public static Drift unknown(String why) {
        return new Drift(State.UNKNOWN, why);
    }
}
