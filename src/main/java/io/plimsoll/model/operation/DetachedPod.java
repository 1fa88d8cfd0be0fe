package io.plimsoll.model.operation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A drain's record of a pod whose replacement it starts first. It is committed before the pod is detached.
 *
 * @param replicas how many pods its ReplicaSet wanted then
 * @param available how many must be available, without this one, before it is evicted
 * @param replaced whether that has been seen
 * @param refusal why the pod could not be detached, if it could not
 */
public record DetachedPod(
        String uid,
        Instant at,
        int replicas,
        int available,
        boolean replaced,
        @Nullable String refusal) {
    public DetachedPod asReplaced() {
        return new DetachedPod(uid, at, replicas, available, true, refusal);
    }

    public DetachedPod asRefused(String why) {
        return new DetachedPod(uid, at, replicas, available, replaced, why);
    }
}
