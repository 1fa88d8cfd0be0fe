package io.plimsoll.planning.state;

import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/**
 * Notices that a slice's new nodes keep turning unhealthy, as with a bad image. It counts generations: a young node
 * counts if it was made after the last one that counted had turned unhealthy. At the third, repairs stop buying.
 */
final class UnhealthyNewNodes {
    private static final int MAX_GENERATIONS = 3;

    /** A node that is still healthy this long after its time to start has shown that the slice's nodes can be. */
    private static final Duration PROVEN_AFTER = Duration.ofHours(1);

    private static final Duration FORGOTTEN_AFTER = Duration.ofDays(1);

    private UnhealthyNewNodes() {}

    /** Returns why no node is bought to repair one of the slice, and keeps the timers behind that. */
    static Optional<Reason> trackStop(SliceState slice, ClusterModel model) {
        Timers timers = model.timers();
        Instant now = model.now();
        int generations = 0;
        while (generations < MAX_GENERATIONS && timers.wasRunning(timer(slice, generations + 1))) {
            generations++;
        }
        Instant last = generations == 0 ? Instant.MIN : timers.since(timer(slice, generations));
        Duration trial = slice.group().policy().scaleUp().provisionTimeout().plus(PROVEN_AFTER);
        if (generations > 0 && hasRecovered(slice, last, trial, now)) {
            return Optional.empty();
        }
        boolean another = slice.nodes().stream()
                .anyMatch(node -> node.fault()
                        .filter(fault -> fault.since().isAfter(last)
                                && node.kubeNode().createdAt().isAfter(last)
                                && fault.since()
                                        .isBefore(node.kubeNode().createdAt().plus(trial)))
                        .isPresent());
        boolean neverJoined = !Collections.disjoint(
                model.upcoming().overdue(slice), Set.copyOf(model.upcoming().listedSince(slice, last)));
        int count = Math.min(MAX_GENERATIONS, generations + (another || neverJoined ? 1 : 0));
        for (int generation = 1; generation <= count; generation++) {
            timers.startOrKeep(timer(slice, generation));
        }
        return count < MAX_GENERATIONS
                ? Optional.empty()
                : Optional.of(ReasonCode.REPAIR_STOPPED.about(
                        slice.group().subject(),
                        "%d new nodes of %s, one after another, never joined or soon turned unhealthy, so no more are bought to repair it."
                                .formatted(MAX_GENERATIONS, slice.displayName())));
    }

    private static boolean hasRecovered(SliceState slice, Instant last, Duration trial, Instant now) {
        boolean proven = slice.nodes().stream()
                .filter(node -> node.usable() && node.fault().isEmpty())
                .map(node -> node.kubeNode().createdAt())
                .anyMatch(createdAt -> createdAt.isAfter(last) && now.isAfter(createdAt.plus(trial)));
        return proven
                || (now.isAfter(last.plus(FORGOTTEN_AFTER))
                        && slice.unregistered().isEmpty()
                        && slice.nodes().stream().allMatch(node -> node.fault().isEmpty()));
    }

    /** A new definition, or a cleared back-off, gives the timers other keys, and so starts the count anew. */
    private static Timer.Key timer(SliceState slice, int generation) {
        return Timer.UNHEALTHY_GENERATION.of(
                slice.key(),
                slice.memory().fingerprint(),
                slice.group().backoffClearedAt().toString(),
                Integer.toString(generation));
    }
}
