package io.plimsoll.planning.scaleup;

import io.plimsoll.model.memory.Interruption;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.scheduling.Host;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Holds the pods of doomed nodes, which {@link ScaleUp} places together with the pending ones. So they are planned in
 * the same way before and after their eviction, and nothing is bought for them twice.
 */
final class DisplacedPods {
    private final ClusterModel model;
    private final Map<String, Interruption> causeByUid = new HashMap<>();
    private final Set<String> observedOnly = new HashSet<>();
    private final List<Pod> pods = new ArrayList<>();

    DisplacedPods(ClusterModel model) {
        this.model = model;
        Set<UUID> active = model.groups().stream()
                .filter(group -> !group.observedOnly())
                .map(group -> group.settings().id())
                .collect(Collectors.toSet());
        model.interruptions().displacedPods().forEach((interruption, itsPods) -> {
            for (Pod pod : itsPods) {
                if (!pod.demands().expendable() && model.whyNotSimulated(pod).isEmpty()) {
                    pods.add(pod);
                    causeByUid.put(pod.uid(), interruption);
                    if (!active.contains(interruption.target().nodeGroupId())) {
                        observedOnly.add(pod.uid());
                    }
                }
            }
        });
    }

    /** Returns the pods of the active groups' nodes, or of the observed groups', for which nothing real is done. */
    List<Pod> ofGroups(boolean observed) {
        return pods.stream()
                .filter(pod -> observedOnly.contains(pod.uid()) == observed)
                .toList();
    }

    boolean contains(Pod pod) {
        return causeByUid.containsKey(pod.uid());
    }

    /** Whether this pass is the first to see the notice of some pod's node. */
    boolean anyNew() {
        return causeByUid.values().stream().anyMatch(each -> each.noticedAt().equals(model.now()));
    }

    Optional<Reason> reasonToBuyFor(Pod pod) {
        return Optional.ofNullable(causeByUid.get(pod.uid())).map(each -> each.reason(ReasonCode.INTERRUPTED));
    }

    /** Tells the plan which new nodes each doomed node's pods wait for, and why some have no room. */
    void explain(Map<String, Host> placed, Capacity capacity, NewNodePacker packer, Plan plan) {
        Map<String, Set<Reason>> byNode = new HashMap<>();
        Set<String> explained = new HashSet<>();
        IdentityHashMap<PodShape, List<Reason>> whyNoNode = new IdentityHashMap<>();
        for (Pod pod : pods) {
            String node = Objects.requireNonNull(pod.status().node());
            Set<Reason> reasons = byNode.computeIfAbsent(node, unused -> new LinkedHashSet<>());
            Host host = placed.get(pod.uid());
            if (host != null) {
                capacity.sliceIfUpcoming(host)
                        .ifPresent(slice -> reasons.add(ReasonCode.WAITING_FOR_ROOM.about(
                                slice.group().subject(),
                                "New nodes of " + slice.displayName() + " will take its pods.")));
            } else if (explained.add(node)) {
                reasons.add(ReasonCode.NO_ROOM_ELSEWHERE.about(
                        Subject.of(pod),
                        "Pod " + pod.qualifiedName() + " fits on no node that stays, and none can be bought for it."));
                reasons.addAll(
                        whyNoNode.computeIfAbsent(pod.shape(), unused -> packer.whyNoNewNode(pod, model.groups())));
            }
        }
        byNode.forEach((node, reasons) -> plan.setMissingRoom(node, List.copyOf(reasons)));
    }
}
