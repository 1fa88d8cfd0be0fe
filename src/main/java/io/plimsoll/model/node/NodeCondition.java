package io.plimsoll.model.node;

import java.util.Set;

/**
 * One entry of a node's {@code status.conditions}.
 *
 * @param message empty, unless the condition announces a scheduled event. Only the message tells which event, and when
 */
public record NodeCondition(String type, String status, String message) {
    public static final String READY = "Ready";
    public static final String TRUE = "True";

    private static final Set<String> FALSE_WHEN_HEALTHY =
            Set.of("MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable");

    /** Whether it is one of Kubernetes' own conditions, with the status that every healthy node has. */
    public static boolean isHealthyBuiltIn(String type, String status) {
        return type.equals(READY) ? status.equals(TRUE) : FALSE_WHEN_HEALTHY.contains(type) && status.equals("False");
    }

    public boolean isTrue() {
        return status.equals(TRUE);
    }
}
