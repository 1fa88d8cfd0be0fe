package io.plimsoll.planning.state;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.memory.Interruption;
import io.plimsoll.model.memory.SliceMemory;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Holds the interruptions of one pass. A node is <i>doomed</i> when its notice gives no time, or one within the drain
 * timeout, until the notice is overdue. A doomed node is no capacity, and its pods need room as pending pods do.
 */
public final class Interruptions {
    /** This long before its time, a doomed node is drained even if its pods have no room yet. */
    public static final Duration LAST_CALL = Duration.ofMinutes(5);

    /** A notice is stale this long after its time. Until then, room stands idle for the pods that may not be evicted. */
    static final Duration OVERDUE_AFTER = Duration.ofHours(1);

    /** A node that gets its notice this young has probably come with the mark. */
    private static final Duration MARKED_AT_BIRTH = Duration.ofMinutes(1);

    private static final int TOLERATED_IN_A_ROW = 3;

    private final ClusterModel model;
    private final CommonMarks commonMarks;
    private final List<Interruption> all;
    private final Set<SliceState> avoided = new HashSet<>();
    private final Map<Interruption, List<Pod>> displaced = new LinkedHashMap<>();

    /** @param podsByNode also has the pods that are still bound to a node which has gone */
    Interruptions(ClusterModel model, Map<String, List<Pod>> podsByNode) {
        this.model = model;
        this.commonMarks = new CommonMarks(model);
        // A cluster that has not been read shows no nodes, which must not be taken for their loss.
        this.all = model.snapshot().cluster().unread() ? List.of() : InterruptionTracker.track(model, commonMarks);
        if (!all.isEmpty()) {
            findDisplacedPods(podsByNode);
            findAvoidedSlices();
            model.nodes().stream()
                    .filter(node -> node.doomed() && node.managed())
                    .forEach(this::backOffIfMarkedAtBirth);
        }
    }

    /** Whether the notice leaves no time for a drain that waits its turn. */
    public static boolean isImminent(InterruptionNotice notice, Policy policy, Instant now) {
        Instant goesAt = notice.goesAt();
        Duration warning = Collections.max(List.of(policy.scaleDown().drain().timeout(), LAST_CALL));
        return goesAt == null || !now.plus(warning).isBefore(goesAt);
    }

    /** Returns where a node was, whose machine no group lists. It has no group if the last pass knew of none. */
    public static ActionTarget formerTarget(Node node, Snapshot snapshot) {
        for (NodeGroup group : snapshot.groups()) {
            String prefix = group.settings().id() + "/";
            for (Map.Entry<String, SliceMemory> slice :
                    snapshot.memory().slices().entrySet()) {
                String machine = slice.getValue().machineIds().get(node.uid());
                if (machine != null && slice.getKey().startsWith(prefix)) {
                    return new ActionTarget(
                            group.settings().id(),
                            group.settings().name(),
                            slice.getKey().substring(prefix.length()),
                            node.name(),
                            node.uid(),
                            machine.isEmpty() ? null : machine);
                }
            }
        }
        return new ActionTarget(null, null, null, node.name(), node.uid(), null);
    }

    /** Returns what the node's notice means for it now, or why its mark is not taken for one. */
    public Optional<Reason> reasonOn(NodeState node) {
        return node.interruption().map(each -> reason(node, each)).or(() -> commonMarks.whyIgnoredOn(node));
    }

    private Reason reason(NodeState node, Interruption interruption) {
        if (node.doomed()) {
            return interruption.reason(ReasonCode.INTERRUPTED);
        }
        Instant goesAt = interruption.notice().goesAt();
        return goesAt != null && goesAt.isAfter(model.now())
                ? interruption.reason(ReasonCode.INTERRUPTION_SCHEDULED)
                : ReasonCode.INTERRUPTION_SCHEDULED.about(
                        node.subject(),
                        "Node %s has outlived its notice by more than %s, so it is no longer treated as urgent. %s"
                                .formatted(
                                        node.name(),
                                        Durations.format(OVERDUE_AFTER),
                                        interruption.notice().message()));
    }

    List<Interruption> all() {
        return all;
    }

    /**
     * Returns the pods that are about to need a node, by the interruption of the one that they are on. Nodes outside
     * every group are left to whatever runs them.
     */
    public Map<Interruption, List<Pod>> displacedPods() {
        return Collections.unmodifiableMap(displaced);
    }

    /** Whether nodes are bought in the slice only if no other will do, because its capacity pool is being reclaimed. */
    public boolean avoids(SliceState slice) {
        return avoided.contains(slice);
    }

    /** Whether the pod will be replaced, and is not yet. A StatefulSet waits until its terminating pod is gone. */
    public static boolean needsRoom(Pod pod) {
        return !pod.daemonOrStatic()
                && !pod.detached()
                && (!pod.terminating()
                        || pod.controller()
                                .filter(owner -> owner.kind().equals("StatefulSet"))
                                .isPresent());
    }

    private void findDisplacedPods(Map<String, List<Pod>> podsByNode) {
        Map<String, NodeState> nodes = new HashMap<>();
        model.nodes().forEach(node -> nodes.put(node.name(), node));
        for (Interruption each : all) {
            ActionTarget target = each.target();
            NodeState node = nodes.get(target.node());
            // A StatefulSet's pod stays terminating for as long as nobody deletes the Node object.
            boolean longLost =
                    each.lostAt() != null && model.now().isAfter(each.lostAt().plus(OVERDUE_AFTER));
            if (target.nodeGroupId() != null
                    && !longLost
                    && (node == null || (node.doomed() && node.uid().equals(target.nodeUid())))) {
                displaced.put(
                        each,
                        podsByNode.getOrDefault(target.node(), List.of()).stream()
                                .filter(Interruptions::needsRoom)
                                .toList());
            }
        }
    }

    private void findAvoidedSlices() {
        List<SliceState> slices = model.slices();
        Set<String> pools = slices.stream()
                .filter(slice -> slice.interruptions().recentlyReclaimed())
                .flatMap(slice -> slice.listed().definition().capacityPools().stream())
                .collect(Collectors.toSet());
        for (SliceState slice : slices) {
            List<String> its = slice.listed().definition().capacityPools();
            if (slice.interruptions().recentlyReclaimed() || (!its.isEmpty() && pools.containsAll(its))) {
                avoided.add(slice);
            }
        }
    }

    /** Where new nodes come with a mark, each would otherwise be replaced by the next as fast as they can boot. */
    private void backOffIfMarkedAtBirth(NodeState node) {
        Interruption interruption = node.interruption().orElseThrow();

        boolean bornMarked = interruption.noticedAt().equals(model.now())
                && model.now().isBefore(node.kubeNode().createdAt().plus(MARKED_AT_BIRTH));
        if (!bornMarked) {
            return;
        }
        long predecessors = all.stream()
                .filter(earlier ->
                        node.group().settings().id().equals(earlier.target().nodeGroupId()))
                .map(Interruption::noticedAt)
                .filter(earlier ->
                        earlier.isBefore(model.now()) && node.kubeNode().createdSince(earlier))
                .distinct()
                .count();
        if (predecessors >= TOLERATED_IN_A_ROW || node.slice().memory().backoff() != null) {
            node.slice().backOff(interruption.reason(ReasonCode.INTERRUPTED));
        }
    }
}
