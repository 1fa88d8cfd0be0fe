package io.plimsoll.planning.scaleup;

import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the pods for which buying is put off while an earlier scale-up's nodes are becoming usable.
 *
 * <p>kube-scheduler may fill the first of those nodes less tightly than was planned, so that some pods no longer fit
 * on the rest. Which pods are left over is known only once it has filled them all. A node bought before then may
 * well be the wrong one, and stay empty.
 */
final class DeferredPods {
    /** Buying resumes if no node has become usable for this long, since the rest may never come. */
    private static final Duration MAX_WAIT = Duration.ofMinutes(1);

    /** kube-scheduler tries a pod again after a back-off of 10 seconds at most, and then has to bind it. */
    private static final Duration FILLED_WITHIN = Duration.ofSeconds(15);

    private DeferredPods() {}

    /** Returns the nodes that a scale-up has delivered so recently that the scheduler may still be binding pods to them. */
    static Stream<NodeState> nodesBeingFilled(ClusterModel model) {
        return model.slices().stream().flatMap(slice -> nodesBeingFilled(slice, model.now()));
    }

    private static Stream<NodeState> nodesBeingFilled(SliceState slice, Instant now) {
        Instant grownAt = slice.memory().grownAt();
        return grownAt == null
                ? Stream.empty()
                : slice.nodes().stream()
                        .filter(node -> node.usable()
                                && node.kubeNode().createdSince(grownAt)
                                && now.isBefore(node.kubeNode().status().since().plus(FILLED_WITHIN)));
    }

    /**
     * Returns the UIDs of the pods without room that should wait. None does while a slice fails to launch nodes, or if
     * they outweigh the pods that have room.
     *
     * @param withRoomComing the pods that do have room on upcoming nodes, or on those that are being filled
     */
    static Set<String> among(List<Pod> withoutRoom, List<Pod> withRoomComing, ClusterModel model, Capacity capacity) {
        if (withoutRoom.isEmpty()
                || withRoomComing.isEmpty()
                || model.slices().stream()
                        .anyMatch(slice -> !NodePurchases.launchProblems(slice).isEmpty())) {
            return Set.of();
        }
        List<SliceState> growing = model.slices().stream()
                .filter(slice -> !slice.scaleUps().isEmpty()
                        || nodesBeingFilled(slice, model.now()).findAny().isPresent())
                .toList();
        Optional<Instant> requestedAt = growing.stream()
                .flatMap(slice -> slice.scaleUps().isEmpty()
                        ? Stream.ofNullable(slice.memory().grownAt())
                        : slice.scaleUps().stream().map(Operation::startedAt))
                .filter(at -> nodeJustBecameUsable(at, model))
                .max(Comparator.naturalOrder());
        IdentityHashMap<PodShape, Boolean> fitsGrowingSlice = new IdentityHashMap<>();
        List<Pod> deferred = withoutRoom.stream()
                .filter(pod ->
                        requestedAt.filter(at -> pod.createdAt().isBefore(at)).isPresent())
                .filter(pod ->
                        fitsGrowingSlice.computeIfAbsent(pod.shape(), unused -> couldRunOn(pod, growing, capacity)))
                .toList();
        return PackingTranslator.weight(deferred) < PackingTranslator.weight(withRoomComing)
                ? deferred.stream().map(Pod::uid).collect(Collectors.toSet())
                : Set.of();
    }

    static Reason reason(Subject workload) {
        return ReasonCode.SCALE_UP_SETTLING.about(
                workload,
                "The nodes bought for " + workload
                        + " are becoming usable. No more are bought until it is clear which pods are left.");
    }

    /** Whether a node created since that time has just become usable. Kubernetes dates nodes in whole seconds. */
    private static boolean nodeJustBecameUsable(Instant requestedAt, ClusterModel model) {
        return model.nodes().stream()
                .filter(state -> state.managed() && state.usable())
                .map(NodeState::kubeNode)
                .anyMatch(node -> !node.createdAt().isBefore(requestedAt.truncatedTo(ChronoUnit.SECONDS))
                        && model.now().isBefore(node.status().since().plus(MAX_WAIT)));
    }

    private static boolean couldRunOn(Pod pod, List<SliceState> slices, Capacity capacity) {
        return ScaleUpOption.allOf(slices)
                .anyMatch(option ->
                        option.onNewNode(capacity, host -> capacity.placement().fits(pod, host)));
    }
}
