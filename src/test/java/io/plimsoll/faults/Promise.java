package io.plimsoll.faults;

/** What the engine must keep to whatever happens. */
enum Promise {
    /**
     * Each write follows its committed step at once. A scale-up is sent once, and no resize overtakes one in flight.
     */
    INTENT_FIRST,
    /** The machine that goes is the committed one. Exposed machines get protected. */
    WE_NAME_THE_VICTIM,
    /** Seconds before each attempt to delete a machine, it was no node, or its node was closed by us, unmarked and empty. */
    NO_BUSY_MACHINE_DIES,
    /** No Job is failed, or evicted before its wait. Saving money takes no workload's last ready pod, nor its last node in a zone. */
    SAVING_COSTS_NO_WORK,
    /** A drain that ends has given back the pods that it detached, and the sweep finds any that it could not know of. */
    NO_POD_LEFT_DETACHED,
    /** Once the cluster has settled, no pod waits that a new node would take. */
    NO_FALSE_REFUSAL,
    /** Only closed nodes are evicted from, within a window, no blocker is evicted, no pod is evicted before its replacement node is Ready, and no person's cordon comes off. */
    DRAINS_ARE_POLITE,
    /** No removal on a stale watch, a failed listing, mass unreadiness, unobserved time or a foreign group. */
    UNKNOWN_IS_NOT_EMPTY,
    /** The dedicated group never buys more than its pods lack, nodes on their way counted. */
    NO_BUYING_WITHOUT_PROGRESS,
    /** Once the faults stop, the writes do. */
    NO_FLAPPING,
    /** Passes go on while a call hangs. Virtual time has one thread, so it cannot show threads running out. */
    ONE_FAULT_ONE_VICTIM,
    /** Each report has a reason for every node and waiting pod, and each blocker on a node that stays. */
    NEVER_SILENT,
    /** Nothing but rollbacks in OBSERVE mode or beside Cluster Autoscaler. */
    ONE_SCALER,
    /** A pod with a device claim is never bought for or evicted. */
    NOTHING_IS_GUESSED,
    /** A rollout tries one node first, and an old machine goes only once its pods run on the new one. */
    A_BAD_IMAGE_COSTS_NO_NODE,
    BOUNDS_HOLD,
    CONVERGENCE;

    void check(boolean kept, String otherwise, Object... arguments) {
        if (!kept) {
            throw new AssertionError(this + " is broken: " + otherwise.formatted(arguments));
        }
    }
}
