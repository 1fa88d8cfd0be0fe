package io.plimsoll.model.operation;

/** The kinds of action that a decision can hold. */
public enum ActionType {
    /** Add nodes to a slice. */
    GROW,
    /** Drain a node and delete its machine. */
    DRAIN,
    /** Delete a machine that never became a node. */
    DELETE,
    /** Cancel a running operation. */
    CANCEL,
    /** Take a leftover taint or cordon off a node. */
    RESTORE,
    /** Give up the part of a slice's target that the cloud cannot fill. */
    TRIM,
    /** Set scale-in protection, which keeps the cloud from choosing machines when a size is lowered. */
    PROTECT,
    /** Lift the scale-in protection that we set. */
    UNPROTECT,
    /** Something else resized an observed group. This type appears only in history. */
    EXTERNAL_RESIZE,
    /** The cloud has announced that it will take a node or machine away. This type appears only in history. */
    INTERRUPTION
}
