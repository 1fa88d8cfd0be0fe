package io.plimsoll.planning.scaleup;

import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.SchedulingDemands;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.UnsupportedPods;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Explains what will happen to unschedulable pods: which nodes will take them, or why each group cannot help.
 *
 * @param placed each placed pod's host, by pod UID
 * @param deferred the UIDs of the {@link DeferredPods}
 * @param afterTerminations the UIDs of the pods that get their room only once terminating pods have ended
 */
record PendingPodVerdicts(
        ClusterModel model,
        Capacity capacity,
        NewNodePacker packer,
        Map<String, Host> placed,
        Set<String> deferred,
        Set<String> afterTerminations,
        LeftToKarpenter karpenter) {
    private static final int MAX_PODS_NAMED = 10;

    /** Pods with the same key share one verdict. */
    private record VerdictKey(Subject workload, SchedulingDemands demands) {}

    List<PendingPods> of(List<Pod> unschedulable) {
        Map<VerdictKey, List<Pod>> podsByKey = unschedulable.stream()
                .sorted(Comparator.comparing(Pod::name))
                .collect(Collectors.groupingBy(
                        pod -> new VerdictKey(Subject.workloadOf(pod), pod.demands()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return podsByKey.entrySet().stream()
                .map(entry -> verdict(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparing(verdict -> verdict.workload().toString()))
                .toList();
    }

    private PendingPods verdict(VerdictKey key, List<Pod> pods) {
        List<Reason> reasons = new ArrayList<>(model.staleDataReasons());
        List<Host> hosts = pods.stream()
                .map(pod -> placed.get(pod.uid()))
                .filter(Objects::nonNull)
                .toList();
        long onUsable = hosts.stream()
                .filter(host -> capacity.sliceIfUpcoming(host).isEmpty())
                .count();
        if (onUsable > 0) {
            String when = pods.stream().anyMatch(pod -> afterTerminations.contains(pod.uid()))
                    ? ", once pods that are stopping have ended."
                    : ".";
            reasons.add(ReasonCode.ROOM_EXISTS.about(
                    key.workload(), "Existing nodes have room for " + Words.count(onUsable, "pod") + when));
        }
        model.slices().forEach(slice -> reasons.addAll(upcomingNodes(slice, hosts)));
        if (onUsable < hosts.size()) {
            karpenter.overlapFor(pods.get(0)).ifPresent(reasons::add);
        }
        pods.stream()
                .filter(pod -> !placed.containsKey(pod.uid()))
                .findFirst()
                .ifPresent(pod -> reasons.addAll(whyUnplaced(pod)));
        int withRealRoom = (int)
                hosts.stream().filter(host -> !capacity.observedOnly(host)).count();
        return new PendingPods(
                key.workload(),
                key.demands().requests(),
                pods.size(),
                pods.stream().limit(MAX_PODS_NAMED).map(Pod::name).toList(),
                pods.size() - withRealRoom,
                reasons.stream().distinct().toList());
    }

    /** Says how many of the pods go to upcoming nodes of the slice. The list has each placed pod's host. */
    private List<Reason> upcomingNodes(SliceState slice, List<Host> hosts) {
        List<Host> inSlice = hosts.stream()
                .filter(host -> capacity.sliceIfUpcoming(host).equals(Optional.of(slice)))
                .toList();
        if (inSlice.isEmpty()) {
            return List.of();
        }
        boolean onlyObserved = inSlice.stream().anyMatch(capacity::observedOnly);
        String nodes = Words.count(Set.copyOf(inSlice).size(), "new node") + " of " + slice.displayName();
        String message =
                nodes + (onlyObserved ? " would" : " will") + " take " + Words.count(inSlice.size(), "pod") + ".";
        List<Reason> reasons = new ArrayList<>(
                List.of(ReasonCode.NODE_COMING.about(slice.group().subject(), message)));
        if (onlyObserved) {
            reasons.addAll(slice.group().observeOnlyReasons());
        }
        return reasons;
    }

    private List<Reason> whyUnplaced(Pod pod) {
        Subject workload = Subject.workloadOf(pod);
        List<Reason> reasons = new ArrayList<>();
        karpenter.reason(pod).ifPresent(reasons::add);
        if (deferred.contains(pod.uid())) {
            reasons.add(DeferredPods.reason(workload));
        }
        if (pod.demands().expendable()) {
            reasons.add(ReasonCode.EXPENDABLE.about(
                    workload,
                    "No node is bought for pods of priority " + pod.demands().priority() + "."));
        }
        if (pod.status().delaysScaleUp(model.now())) {
            String from = Words.time(Objects.requireNonNull(pod.status().scaleUpFrom()));
            reasons.add(ReasonCode.SCALE_UP_DELAYED.about(
                    workload,
                    "Pod %s asks that no node be bought for it before %s.".formatted(pod.qualifiedName(), from)));
        }
        model.whyNotSimulated(pod)
                .or(() -> UnsupportedPods.deviceRequest(pod, capacity.cluster()))
                .ifPresent(reasons::add);
        if (model.groups().isEmpty()) {
            String cluster = model.snapshot().settings().name();
            reasons.add(ReasonCode.NO_NODE_GROUPS.about(
                    Subject.cluster(cluster), "No node group is registered for cluster " + cluster + "."));
        }
        reasons.addAll(packer.whyNoNewNode(pod, model.groups()));
        return reasons;
    }
}
