package io.plimsoll.kubernetes;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Subject;
import java.time.Instant;

/**
 * A Kubernetes Event about a pod, a node or the status ConfigMap. Those with the same object, type and series are one Event, however often
 * and by whichever replica they are published.
 *
 * @param count how often it has been published, this time included
 */
public record ClusterEvent(
        Subject object, String uid, Type type, String series, String message, int count, Instant at) {

    /**
     * Lists the Events' reasons. They are Cluster Autoscaler's where it has one, because people already alert on
     * those.
     */
    public enum Type {
        TRIGGERED_SCALE_UP("TriggeredScaleUp", false),
        NOT_TRIGGER_SCALE_UP("NotTriggerScaleUp", false),
        SCALE_DOWN("ScaleDown", false),
        SCALE_DOWN_FAILED("ScaleDownFailed", true),
        STARTING_REPLACEMENT("StartingReplacement", false),
        CLEANUP("ClusterAutoscalerCleanup", false),
        SCALED_UP_GROUP("ScaledUpGroup", false),
        SCALE_DOWN_EMPTY("ScaleDownEmpty", false),
        DELETE_UNREGISTERED("DeleteUnregistered", false),
        FAILED_TO_SCALE_UP_GROUP("FailedToScaleUpGroup", true),
        SCALE_UP_FAILED("ScaleUpFailed", true),
        SCALE_UP_TIMED_OUT("ScaleUpTimedOut", true),
        FAILED_TO_REVERT_SCALE_UP("FailedToRevertScaleUp", true),
        MAX_NODES_TOTAL_REACHED("MaxNodesTotalReached", true),
        DELETE_UNREGISTERED_FAILED("DeleteUnregisteredFailed", true),
        CLUSTER_UNHEALTHY("ClusterUnhealthy", true),
        NODE_INTERRUPTED("NodeInterrupted", true);

        private final String reason;
        private final boolean warning;

        Type(String reason, boolean warning) {
            this.reason = reason;
            this.warning = warning;
        }

        public boolean warning() {
            return warning;
        }

        public String reason() {
            return reason;
        }
    }

    public static ClusterEvent about(Pod pod, Type type, String series, String message, Instant at) {
        return new ClusterEvent(Subject.of(pod), pod.uid(), type, series, message, 1, at);
    }

    /** Returns a key that is equal for all publications of one Event. */
    public String identity() {
        return uid + " " + type.reason() + " " + series;
    }

    public ClusterEvent counting(int times) {
        return new ClusterEvent(object, uid, type, series, message, times, at);
    }
}
