package io.plimsoll.planning.plan;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.HeadroomStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.memory.Interruption;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the actions and verdicts of one pass as its stages reach them. */
public final class Plan {
    private final ClusterModel model;
    private final LookAheadRefusals refused;
    private final Function<Action, DrainTerms> termsOfAction;
    private final Map<NodeState, List<Reason>> trailingReasons = new HashMap<>();
    private final List<Action> actions = new ArrayList<>();
    private final List<UUID> completedScaleUps = new ArrayList<>();
    private final Map<String, NodeVerdict> verdicts = new TreeMap<>();
    private final Map<NodeState, List<Reason>> cancelledDrains = new HashMap<>();
    private final Map<GroupState, Set<Reason>> outOfBounds = new HashMap<>();
    private final Map<GroupState, HeadroomStatus> headrooms = new HashMap<>();
    private final Map<GroupState, List<Reason>> shortOfHeadroom = new HashMap<>();
    /** The rollouts that this pass has begun or changed, by group id. */
    private final Map<UUID, Rollout> changedRollouts = new LinkedHashMap<>();

    private final Map<String, List<Reason>> missingRoom = new HashMap<>();
    private List<Pod> unplacedPods = List.of();

    public Plan(ClusterModel model, LookAheadRefusals refused, Function<Action, DrainTerms> termsOfAction) {
        this.termsOfAction = termsOfAction;
        this.model = model;
        this.refused = refused;
    }

    /** Returns why the look-ahead cancelled the node's drain; empty if it did not. */
    public List<Reason> lookAheadRefusalOf(NodeState node) {
        return refused.byNode().getOrDefault(node.name(), List.of());
    }

    /** Whether a drain that this plan starts to save money will be checked by a look-ahead. */
    public boolean hasLookAheadLeft() {
        return !refused.noLookAheadLeft();
    }

    /** Returns the terms of a drain's cause. */
    public DrainTerms termsOf(Operation drain) {
        return termsOfAction.apply(drain.action()).overriding(drain.progress().override());
    }

    /** Adds an action, unless the pass cannot see the cluster. */
    public void add(Action action) {
        if (model.staleDataReasons().isEmpty()) {
            actions.add(action);
        }
    }

    public void cancel(Operation operation, List<Reason> reasons) {
        add(Action.cancel(operation.id(), operation.target(), reasons));
    }

    /** Cancels a node's drain, so that the node stays. */
    public void cancelDrain(NodeState node, List<Reason> reasons, Capacity capacity) {
        cancel(node.drain().orElseThrow(), reasons);
        cancelledDrains.put(node, reasons);
        capacity.reopen(node);
    }

    /** Returns why this pass cancels the node's drain; empty if it does not. */
    public List<Reason> cancellationOf(NodeState node) {
        return cancelledDrains.getOrDefault(node, List.of());
    }

    /** Whether the node has a drain that can still be cancelled, and this pass has not done so. A doomed node has none. */
    public boolean hasCancellableDrain(NodeState node) {
        return node.managed()
                && !node.machineDeleting()
                && !node.doomed()
                && node.drain().filter(Operation::cancellable).isPresent()
                && !cancelledDrains.containsKey(node);
    }

    /** Whether the node is going, as far as this pass has decided on the drains that were already running. */
    public boolean leaving(NodeState node) {
        return node.leaving() && !cancelledDrains.containsKey(node);
    }

    public void completeScaleUp(Operation grow) {
        completedScaleUps.add(grow.id());
    }

    public void setVerdict(NodeState node, Verdict verdict, List<Reason> reasons) {
        setVerdict(node, verdict, reasons, null);
    }

    public void setVerdict(NodeState node, Verdict verdict, List<Reason> reasons, @Nullable Instant earliestRemovalAt) {
        verdicts.put(
                node.name(),
                new NodeVerdict(
                        node.name(),
                        node.managed() ? node.group().name() : null,
                        verdict,
                        Math.round(node.utilization() * 10_000) / 10_000.0,
                        reasons.stream().distinct().toList(),
                        earliestRemovalAt == null
                                ? null
                                : model.evictionWindows().earliestDrain(node, earliestRemovalAt),
                        node.operation().map(Operation::id).orElse(null),
                        node.managed() ? node.machine().drift() : null,
                        model.priceOf(node).orElse(null),
                        node.interruption().map(Interruption::notice).orElse(null)));
    }

    public Optional<NodeVerdict> verdictOf(NodeState node) {
        return Optional.ofNullable(verdicts.get(node.name()));
    }

    /** Adds to the reasons of a node that has its verdict. */
    public void addReasons(NodeState node, List<Reason> more) {
        verdicts.computeIfPresent(node.name(), (name, verdict) -> withMore(verdict, more));
    }

    /** Adds a reason after all those that later stages give the node, unless one of them drains it. */
    public void addTrailingReasonUnlessDrained(NodeState node, Reason reason) {
        trailingReasons.computeIfAbsent(node, unused -> new ArrayList<>()).add(reason);
    }

    public boolean isDraining(NodeState node) {
        return hasVerdict(node, Verdict.DRAINING);
    }

    public boolean hasVerdict(NodeState node, Verdict which) {
        NodeVerdict verdict = verdicts.get(node.name());
        return verdict != null && verdict.verdict() == which;
    }

    public boolean hasVerdict(NodeState node) {
        return verdicts.containsKey(node.name());
    }

    /** Notes why a group cannot get within its bounds now. */
    public void addOutOfBoundsReasons(GroupState group, List<Reason> reasons) {
        outOfBounds.computeIfAbsent(group, unused -> new LinkedHashSet<>()).addAll(reasons);
    }

    public List<Reason> whyOutOfBounds(GroupState group) {
        return List.copyOf(outOfBounds.getOrDefault(group, Set.of()));
    }

    /** Notes the pending pods that found no room, and for which no node could be bought. */
    public void setUnplacedPods(List<Pod> pods) {
        unplacedPods = pods;
    }

    /** Notes, by a doomed node's name, which new nodes its pods wait for, or why they have no room. */
    public void setMissingRoom(String node, List<Reason> reasons) {
        missingRoom.put(node, reasons);
    }

    public List<Reason> missingRoomOf(NodeState node) {
        return missingRoom.getOrDefault(node.name(), List.of());
    }

    public List<Pod> unplacedPods() {
        return unplacedPods;
    }

    /** Notes how many slots a group has, and why if some are neither free nor on their way. */
    public void setHeadroom(GroupState group, HeadroomStatus headroom, List<Reason> whyShort) {
        headrooms.put(group, headroom);
        shortOfHeadroom.put(group, whyShort);
    }

    /** Null for a group that keeps none. */
    public @Nullable HeadroomStatus headroom(GroupState group) {
        return headrooms.get(group);
    }

    public List<Reason> whyShortOfHeadroom(GroupState group) {
        return shortOfHeadroom.getOrDefault(group, List.of());
    }

    /** Returns the group's open rollout, as this pass has left it so far. */
    public Optional<Rollout> rolloutOf(GroupState group) {
        UUID id = group.settings().id();
        return Optional.ofNullable(changedRollouts.get(id))
                .or(() -> model.snapshot().rollouts().stream()
                        .filter(open -> open.nodeGroupId().equals(id))
                        .findFirst())
                .filter(rollout -> !rollout.state().ended());
    }

    /** Has the rollout stored with this pass, if it is new or has changed. */
    public void update(Rollout rollout) {
        if (!model.snapshot().rollouts().contains(rollout)) {
            changedRollouts.put(rollout.nodeGroupId(), rollout);
        }
    }

    public List<Rollout> changedRollouts() {
        return List.copyOf(changedRollouts.values());
    }

    public List<Action> actions() {
        return List.copyOf(actions);
    }

    public List<UUID> completedScaleUps() {
        return List.copyOf(completedScaleUps);
    }

    public List<NodeVerdict> verdicts() {
        Map<String, NodeVerdict> all = new TreeMap<>(verdicts);
        trailingReasons.forEach((node, reasons) -> all.computeIfPresent(
                node.name(), (name, verdict) -> isDraining(node) ? verdict : withMore(verdict, reasons)));
        return List.copyOf(all.values());
    }

    private static NodeVerdict withMore(NodeVerdict verdict, List<Reason> more) {
        return verdict.withReasons(Stream.concat(verdict.reasons().stream(), more.stream())
                .distinct()
                .toList());
    }
}
