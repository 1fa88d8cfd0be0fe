package io.plimsoll.model.operation;

import java.util.Set;

/** The steps of an operation. All legal transitions are in {@link #successors}. */
public enum Step {
    /** Someone asked for a removal, and the planner has not admitted it yet. */
    REQUESTED,
    /** The planner has decided on it, and its next write has yet to be made. */
    PLANNED,

    /** The scale-up call is about to be sent, or was sent and its outcome is not known. */
    GROW_SENT,
    /** The cloud said yes, and no listing shows it yet. */
    GROW_ACCEPTED,
    /** The cloud said no, and the planner has yet to back the slice off. */
    GROW_REFUSED,
    /** A listing shows the raised target, and the planner waits for the nodes to be usable. */
    PROVISIONING,
    /** A trim, which lowers the target by its unfilled part, is about to be sent, or was. */
    CANCEL_SENT,

    /** The call that changes the protection of machines is about to be sent, or was. */
    PROTECTION_SENT,
    /** The node is tainted and cordoned, and nothing is evicted before the planner has seen its jobs end. */
    AWAITING_JOBS,
    /** The node is tainted and cordoned. */
    CLOSED,
    /** Pods are being moved. It is reached again when a new pod is started first, and when that is available. */
    EVICTING,
    /** The node is empty, and waits its turn to be deleted. */
    DRAINED,
    /** Deletion is committed. The call is about to be sent, or was, and its outcome is not known. */
    DELETE_SENT,
    /** The call was not carried out. It is sent again if the machine can still go. */
    DELETE_DUE,
    /** The cloud said yes, and no listing shows it yet. */
    DELETE_ACCEPTED,
    /** The drain is cancelled, and its taint and cordon are being taken off. */
    ROLLING_BACK,
    SUCCEEDED,
    FAILED,
    /** The operation was cancelled, and everything that it had set was taken back. */
    CANCELLED;

    public Set<Step> successors() {
        return switch (this) {
            case REQUESTED -> Set.of(PLANNED, CANCELLED, FAILED);
            case PLANNED ->
                Set.of(
                        GROW_SENT,
                        CANCEL_SENT,
                        PROTECTION_SENT,
                        AWAITING_JOBS,
                        CLOSED,
                        DELETE_SENT,
                        ROLLING_BACK,
                        SUCCEEDED,
                        FAILED,
                        CANCELLED);
            case GROW_SENT -> Set.of(GROW_ACCEPTED, GROW_REFUSED, PROVISIONING, PLANNED, FAILED);
            case GROW_ACCEPTED -> Set.of(PROVISIONING, FAILED);
            case GROW_REFUSED -> Set.of(FAILED);
            case PROVISIONING -> Set.of(SUCCEEDED, CANCEL_SENT, FAILED, CANCELLED);
            case CANCEL_SENT -> Set.of(PROVISIONING, PLANNED, SUCCEEDED, FAILED, CANCELLED);
            case PROTECTION_SENT -> Set.of(PLANNED, SUCCEEDED, FAILED, CANCELLED);
            case AWAITING_JOBS -> Set.of(PLANNED, ROLLING_BACK, FAILED);
            case CLOSED -> Set.of(EVICTING, DRAINED, ROLLING_BACK, FAILED);
            case EVICTING -> Set.of(EVICTING, DRAINED, ROLLING_BACK, FAILED);
            case DRAINED -> Set.of(DELETE_SENT, ROLLING_BACK, FAILED);
            case DELETE_SENT -> Set.of(DELETE_ACCEPTED, DELETE_DUE, SUCCEEDED, FAILED);
            case DELETE_DUE -> Set.of(DELETE_SENT, ROLLING_BACK, SUCCEEDED, FAILED, CANCELLED);
            case DELETE_ACCEPTED -> Set.of(SUCCEEDED, DELETE_DUE, FAILED);
            case ROLLING_BACK -> Set.of(CANCELLED, FAILED);
            case SUCCEEDED, FAILED, CANCELLED -> Set.of();
        };
    }

    public boolean ended() {
        return successors().isEmpty();
    }

    /** Returns whether a cloud write awaits a listing of its outcome. Until then the group gets no other write. */
    public boolean awaitsCloudOutcome() {
        return this == GROW_SENT
                || this == GROW_ACCEPTED
                || this == CANCEL_SENT
                || this == DELETE_SENT
                || this == DELETE_ACCEPTED;
    }

    /** Returns whether the cloud has been, or is about to be, asked to delete the machine. */
    public boolean deletionCommitted() {
        return this == DELETE_SENT || this == DELETE_DUE || this == DELETE_ACCEPTED;
    }
}
