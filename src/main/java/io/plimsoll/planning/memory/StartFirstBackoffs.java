package io.plimsoll.planning.memory;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Remembers the workloads whose replacement pod did not come up. Each failure in a row makes the back-off four times as
 * long. It is kept by ReplicaSet, so a new rollout ends it.
 */
public final class StartFirstBackoffs {
    private static final Duration FIRST = Duration.ofHours(1);
    private static final Duration LONGEST = Duration.ofDays(7);

    private final Instant now;
    private final Map<String, Backoff> byReplicaSet;

    public StartFirstBackoffs(Snapshot snapshot) {
        now = snapshot.now();
        byReplicaSet = new TreeMap<>(snapshot.memory().startFirstBackoffs());
        byReplicaSet.keySet().retainAll(snapshot.cluster().controllerUids());
        byReplicaSet.values().removeIf(backoff -> !backoff.activeAt(now.minus(LONGEST)));
    }

    /** Returns the latest back-off of the pod's workload, which may have run out, as the last pass stored it. */
    public static Optional<Backoff> find(Snapshot snapshot, Pod pod) {
        return pod.controller()
                .map(owner -> snapshot.memory().startFirstBackoffs().get(owner.uid()));
    }

    public void recordFailure(Pod pod, Reason cause) {
        byReplicaSet.compute(pod.controller().orElseThrow().uid(), (uid, earlier) -> {
            if (earlier != null && earlier.since().equals(now)) {
                return earlier;
            }
            int before = earlier == null ? 0 : earlier.failures();
            Duration length = Collections.min(List.of(LONGEST, FIRST.multipliedBy(1L << (2 * Math.min(before, 4)))));
            return new Backoff(cause, before + 1, now, now.plus(length));
        });
    }

    public void recordSuccess(Pod pod) {
        pod.controller().ifPresent(owner -> byReplicaSet.remove(owner.uid()));
    }

    public Map<String, Backoff> all() {
        return byReplicaSet;
    }
}
