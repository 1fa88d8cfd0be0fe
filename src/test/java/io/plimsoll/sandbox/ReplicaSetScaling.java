package io.plimsoll.sandbox;

import io.plimsoll.model.pod.Pod;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Scales workloads as the ReplicaSet controller does. A scale-in ranks the pods once, and deletes those that have no
 * node, then the unready, then those with the most siblings on their node, then the youngest by the power of two of their age.
 */
public record ReplicaSetScaling(SandboxPods pods, InstantSource clock, Random random) {
    public void scale(Workload workload, int replicas) {
        List<Pod> ranked = new ArrayList<>(pods.of(workload));
        Map<Optional<String>, Long> onNode =
                ranked.stream().collect(Collectors.groupingBy(ReplicaSetScaling::node, Collectors.counting()));
        // The controller's last resort is the order of UIDs, which are random.
        Collections.shuffle(ranked, random);
        ranked.sort(Comparator.comparing((Pod pod) -> node(pod).isPresent())
                .thenComparing(Pod::ready)
                .thenComparing(pod -> -onNode.getOrDefault(node(pod), 0L))
                .thenComparing(pod -> Long.highestOneBit(
                        Duration.between(pod.createdAt(), clock.instant()).toNanos())));
        ranked.stream().limit(Math.max(0, ranked.size() - replicas)).forEach(pods::terminate);
        pods.scale(workload, replicas);
    }

    private static Optional<String> node(Pod pod) {
        return Optional.ofNullable(pod.status().node());
    }
}
