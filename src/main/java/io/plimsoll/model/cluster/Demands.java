package io.plimsoll.model.cluster;

import java.util.List;

/**
 * What a pod asks of the scheduler.
 *
 * @param requests effective requests, with init containers, sidecars and overhead; without the pod's own slot
 * @param unsimulated the pod's hard constraints that placement does not model, in words such as "a host port"
 */
public record Demands(
        Resources requests,
        NodeConstraints nodes,
        int priority,
        String scheduler,
        List<AntiAffinityTerm> antiAffinity,
        List<String> unsimulated) {
    public static final String DEFAULT_SCHEDULER = "default-scheduler";

    private static final int LOWEST_PRIORITY_THAT_MATTERS = -10;

    /** Such a pod only fills gaps: no node is bought or kept for it. */
    public boolean expendable() {
        return priority < LOWEST_PRIORITY_THAT_MATTERS;
    }
}
