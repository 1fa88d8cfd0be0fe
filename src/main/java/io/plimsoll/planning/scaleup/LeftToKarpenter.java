package io.plimsoll.planning.scaleup;

import io.plimsoll.model.cluster.KarpenterPool;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.Karpenter;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the pending pods for which Karpenter gets the first turn. Karpenter knows nothing of the nodes that Plimsoll
 * has ordered, so only Plimsoll can keep the two from buying for the same pod.
 */
final class LeftToKarpenter {
    private final Karpenter karpenter;

    /** When each pod's wait ends, by pod UID. */
    private final Map<String, Instant> until = new HashMap<>();

    /** When each wait that has run out began, by pod UID. */
    private final Map<String, Instant> overdue = new HashMap<>();

    LeftToKarpenter(ClusterModel model, List<Pod> unschedulable) {
        this.karpenter = new Karpenter(model);
        Duration wait = karpenter.keepIfStopped()
                ? Duration.ZERO
                : model.snapshot().policy().scaleUp().waitForKarpenter();
        for (Pod pod : unschedulable) {
            if (!wait.isZero() && poolFor(pod).isPresent()) {
                // The wait is measured, since a gate may have held the pod for long. A burst of replicas shares a
                // timer.
                Timer.Key key = Timer.LEFT_TO_KARPENTER.of(
                        pod.controller().map(ControllerRef::uid).orElse(pod.uid()),
                        Long.toString(pod.createdAt().getEpochSecond()));
                model.timers().startOrKeep(key);
                if (model.timers().hasRunFor(key, wait)) {
                    overdue.put(pod.uid(), model.timers().since(key));
                } else {
                    until.put(pod.uid(), model.timers().since(key).plus(wait));
                }
            }
        }
    }

    /** Notes the pods that Plimsoll finds a node for after their wait. One that it cannot serve either proves nothing. */
    void served(Set<String> podUids) {
        podUids.stream()
                .flatMap(uid -> Stream.ofNullable(overdue.get(uid)))
                .min(Comparator.naturalOrder())
                .ifPresent(karpenter::leftInVain);
    }

    boolean contains(Pod pod) {
        return until.containsKey(pod.uid());
    }

    List<Pod> without(List<Pod> pods) {
        return until.isEmpty()
                ? pods
                : pods.stream().filter(pod -> !contains(pod)).toList();
    }

    /** Says why no node is bought for the pod yet, if it is one of these. */
    Optional<Reason> reason(Pod pod) {
        Subject workload = Subject.workloadOf(pod);
        Instant end = until.get(pod.uid());
        return end == null
                ? Optional.empty()
                : poolFor(pod)
                        .map(pool -> ReasonCode.LEFT_TO_KARPENTER.about(
                                workload,
                                "Karpenter's NodePool %s may buy a node for %s, so Plimsoll buys none before %s."
                                        .formatted(pool.name(), workload, Words.time(end))));
    }

    Optional<Reason> overlapFor(Pod pod) {
        return karpenter.overlapFor(pod);
    }

    private Optional<KarpenterPool> poolFor(Pod pod) {
        return karpenter.poolFor(pod);
    }
}
