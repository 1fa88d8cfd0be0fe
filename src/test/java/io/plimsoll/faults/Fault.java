package io.plimsoll.faults;

/** What can go wrong in a {@link Storm}. */
enum Fault {
    CRASH,
    OUTAGE,
    LEASE_LOST,
    JOURNAL_ERROR,
    SLOW_JOURNAL,

    LOST_REQUEST,
    LOST_REPLY,
    /** Takes effect after its caller has given up or died, within the port's deadline. */
    LATE_CALL,
    SLOW_CALL,
    THROTTLING,
    REFUSAL,
    FAILED_LISTING,

    /** Events come late, and nothing shows it. */
    LAGGING_WATCH,
    FROZEN_WATCH,
    API_SERVER_DOWN,

    STOCK_OUT,
    QUOTA,
    NEVER_JOINS,
    JOINS_LATE,
    NODE_DIES,
    MASS_UNREADINESS,
    SPOT_RECLAIM,

    RESIZED_BY_HAND,
    CORDONED_BY_HAND,
    UNCORDONED_BY_HAND,
    POD_IGNORES_TAINT,
    WORKLOAD_CHANGES,
    BOUNDS_CHANGE,
    OBSERVE_MODE,
    OTHER_AUTOSCALER,
    REMOVAL_REQUESTED,
    OPERATION_CANCELLED
}
