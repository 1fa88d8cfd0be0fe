package io.plimsoll.model.decision;

public enum ActionType {
    /** Add nodes to a slice. */
    GROW,
    /** Drain a node and delete its machine. */
    DRAIN,
    /** Delete a machine that never became a node. */
    DELETE,
    /** Call off a running operation. */
    CANCEL,
    /** Take a leftover taint or cordon off a node. */
    RESTORE
}
