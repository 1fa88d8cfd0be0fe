package io.plimsoll.kubernetes;

import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.reason.Subject;
import java.time.Instant;

/**
 * A Kubernetes Event about a pod or a node. Those with the same object, type and series are one Event, however often
 * and by whichever replica they are published.
 *
 * @param count how often it has been published, this time included
 */
public record ClusterEvent(
        Subject object, String uid, Type type, String series, String message, int count, Instant at) {

    /** Cluster Autoscaler's reasons, on which people already alert. */
    public enum Type {
        TRIGGERED_SCALE_UP("TriggeredScaleUp"),
        NOT_TRIGGER_SCALE_UP("NotTriggerScaleUp"),
        SCALE_DOWN("ScaleDown"),
        SCALE_DOWN_FAILED("ScaleDownFailed"),
        CLEANUP("ClusterAutoscalerCleanup");

        private final String reason;

        Type(String reason) {
            this.reason = reason;
        }

        public String reason() {
            return reason;
        }
    }

    public static ClusterEvent about(Pod pod, Type type, String series, String message, Instant at) {
        return new ClusterEvent(Subject.of(pod), pod.uid(), type, series, message, 1, at);
    }

    /** What makes it the same Event. */
    public String identity() {
        return uid + " " + type.reason() + " " + series;
    }

    public ClusterEvent counting(int times) {
        return new ClusterEvent(object, uid, type, series, message, times, at);
    }
}
