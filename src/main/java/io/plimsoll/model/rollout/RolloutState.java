package io.plimsoll.model.rollout;

import java.util.Set;

/** The states of a rollout. All legal transitions are in {@link #successors}. */
public enum RolloutState {
    RUNNING,
    /** Someone paused it. The nodes that are under way are finished, and no other is begun. */
    PAUSED,
    /** A new node failed, so no other is begun until it is resumed. */
    STOPPED,
    /** Its drains are being rolled back, and its unused new nodes removed. */
    CANCELLING,
    /** None of its nodes is left to replace. */
    SUCCEEDED,
    /** It replaced what it could, and the other nodes stayed blocked. */
    INCOMPLETE,
    CANCELLED;

    public Set<RolloutState> successors() {
        return switch (this) {
            case RUNNING -> Set.of(PAUSED, STOPPED, CANCELLING, SUCCEEDED, INCOMPLETE, CANCELLED);
            case PAUSED -> Set.of(RUNNING, STOPPED, CANCELLING, SUCCEEDED, CANCELLED);
            case STOPPED -> Set.of(RUNNING, PAUSED, CANCELLING, CANCELLED);
            case CANCELLING -> Set.of(CANCELLED);
            case SUCCEEDED, INCOMPLETE, CANCELLED -> Set.of();
        };
    }

    public boolean ended() {
        return successors().isEmpty();
    }
}
