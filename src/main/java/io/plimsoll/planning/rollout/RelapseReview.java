package io.plimsoll.planning.rollout;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * Watches the pods of replaced nodes for a drain's timeout, since a bad image may let a pod run for minutes. While one
 * has failed again, the rollout begins no node and no drain. If that lasts, it stops.
 */
final class RelapseReview {
    private final RolloutDraft draft;
    private final Timers timers;
    private final Duration drainTimeout;
    private final String groupId;

    RelapseReview(RolloutDraft draft, Timers timers) {
        this.draft = draft;
        this.timers = timers;
        this.drainTimeout = draft.group().policy().scaleDown().drain().timeout();
        this.groupId = draft.group().settings().id().toString();
    }

    /** Begins the watch, at the moment when the node's pods have been found to run. */
    void watch(RolloutNode entry) {
        timers.startOrKeep(watchOf(entry));
    }

    void review() {
        if (draft.failed() || draft.state() == RolloutState.CANCELLING) {
            return;
        }
        Timer.Key relapse = Timer.RELAPSE.of(groupId);
        Map<String, Instant> readyAt = trackWatched(timers.wasRunning(relapse));
        List<Pod> failing = draft.newNodePods().unready(readyAt.keySet()).stream()
                .filter(pod -> pod.createdAt()
                        .isBefore(readyAt.get(pod.controller().orElseThrow().uid())))
                .toList();
        if (failing.isEmpty()) {
            awaitRecovery(relapse);
            return;
        }
        timers.startOrKeep(relapse);
        if (timers.hasRunFor(relapse, DrainReview.timeToBeReady(drainTimeout))) {
            draft.stop("Pods that it moved have failed since.", reasons(ReasonCode.NEW_NODE_FAILED, failing));
        } else {
            draft.delay(reasons(ReasonCode.AWAITING_PODS, failing));
        }
    }

    /** Goes on waiting for a while, because a pod that keeps crashing is ready in between. */
    private void awaitRecovery(Timer.Key relapse) {
        Timer.Key over = Timer.RELAPSE_OVER.of(groupId);
        Duration wait = drainTimeout.dividedBy(5);
        if (timers.wasRunning(relapse) && !timers.hasRunFor(over, wait)) {
            timers.startOrKeep(relapse);
            timers.startOrKeep(over);
            draft.delay(List.of(ReasonCode.AWAITING_PODS.about(
                    draft.group().subject(),
                    "A pod that the rollout moved was unready again, so it goes on once all have been ready for %s."
                            .formatted(Durations.format(wait)))));
        }
    }

    /** Returns when each watched workload was last found to run. An entry forgets its workloads when its watch ends. */
    private Map<String, Instant> trackWatched(boolean prolonged) {
        Map<String, Instant> readyAt = new HashMap<>();
        for (RolloutNode entry :
                draft.entries(state -> state == RolloutNode.State.DELETING || state == RolloutNode.State.REPLACED)) {
            RolloutNode.Successor successor = requireNonNull(entry.successor());
            if (successor.workloads().isEmpty()) {
                continue;
            }
            Timer.Key watch = watchOf(entry);
            if (timers.wasRunning(watch) && (prolonged || !timers.hasRunFor(watch, drainTimeout))) {
                timers.startOrKeep(watch);
                successor
                        .workloads()
                        .forEach(uid -> readyAt.merge(
                                uid, timers.since(watch), BinaryOperator.maxBy(Comparator.<Instant>naturalOrder())));
            } else if (entry.state() == RolloutNode.State.REPLACED) {
                draft.put(entry.with(successor.withWorkloads(List.of())));
            }
        }
        return readyAt;
    }

    private Timer.Key watchOf(RolloutNode entry) {
        return Timer.SUCCESSOR_PODS_WATCHED.of(groupId, entry.uid());
    }

    private static List<Reason> reasons(ReasonCode code, List<Pod> failing) {
        return failing.stream()
                .map(pod -> code.about(
                        Subject.of(pod),
                        "Pod %s ran on the new node %s, and is no longer ready."
                                .formatted(pod.qualifiedName(), pod.status().node())))
                .toList();
    }
}
