package io.plimsoll.faults;

/** What can go wrong in a {@link FaultRun}. */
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

    /** A taint announces an interruption. The group may or may not launch another machine when it comes. */
    NOTICE_BY_TAINT,
    /** The cloud announces one, 2 to 15 minutes ahead. The group replaces the machine ahead, afterwards or never. */
    NOTICE_BY_CLOUD,
    NOTICE_WITHDRAWN,
    /** A node gets a condition for which it is repaired, for a while or for good. */
    BAD_CONDITION,
    /** For a while new nodes come up with that condition. */
    SICK_REPLACEMENTS,
    RESIZED_BY_HAND,
    CORDONED_BY_HAND,
    UNCORDONED_BY_HAND,
    POD_IGNORES_TAINT,
    WORKLOAD_CHANGES,
    /** A Deployment is rolled out for a while. */
    DEPLOYMENT_ROLLS_OUT,
    BOUNDS_CHANGE,
    OBSERVE_MODE,
    OTHER_AUTOSCALER,
    REMOVAL_REQUESTED,
    REMOVAL_WITH_OVERRIDE,
    OPERATION_CANCELLED,
    /** Only deletions are refused, and then no longer. */
    DELETION_REFUSED,
    /** For a while new nodes start with a taint, or without a label or half their CPU, and then lose that state. */
    SLOW_START,
    /** A node falls into such a state at any time of its life, and comes out of it. */
    PASSING_STATE,
    /** For a while new nodes come up in such a state, and stay so. Later ones are sound. */
    BAD_BATCH,
    ANNOTATED_BY_HAND,
    /** A person takes a drain's marks off, and a pod that may not be evicted lands. */
    REOPENED_BY_HAND,
    /** For a while nodes join with provider ids that name no machine. People remove them in the end. */
    FOREIGN_PROVIDER_ID,
    NODE_OBJECTS_STAY,
    /** A group's image changes, and someone asks for a rollout or the rotation policy starts one. */
    ROLLOUT,
    /** The same, with an image on which no pod becomes ready for a while. */
    BAD_IMAGE,
    /** Someone pauses, resumes or cancels a rollout. */
    ROLLOUT_MOVED,
    CLOUD_UPDATE
}
