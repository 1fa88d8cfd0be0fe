package io.plimsoll.model.pod;

/**
 * A Deployment, by whether one more of its pods may run for a while. It leaves out the counts that change with every pod.
 *
 * @param replicas its {@code spec.replicas}
 * @param failure the message of its {@code ReplicaFailure} condition; empty if it has none
 */
public record Deployment(String namespace, String name, int replicas, State state, String failure) {
    /** The label by which a Deployment's ReplicaSets tell their pods apart. */
    public static final String HASH_LABEL = "pod-template-hash";

    /** What the Deployment says about an extra pod. Of several that hold, it has the first. */
    public enum State {
        RECREATE,
        /** Its {@code maxSurge} is zero. */
        NO_SURGE,
        /** Its template has a {@code nodeName}, so every pod runs on that node. */
        PINNED,
        PAUSED,
        /** It still has pods of an earlier template. */
        ROLLING_OUT,
        /** Its ReplicaSet cannot create a pod, as when a quota is used up. */
        REPLICA_FAILURE,
        /** It updates by rolling, with a surge, and is not doing so now. */
        STEADY
    }
}
