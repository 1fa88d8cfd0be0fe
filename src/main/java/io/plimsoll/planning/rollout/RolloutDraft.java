package io.plimsoll.planning.rollout;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.decision.ReasonDates;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutProgress;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.model.rollout.SurplusNode;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.Removal;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds one rollout while a pass changes it, with the nodes of the cluster that it names. */
final class RolloutDraft {

    /** After this many setbacks a node is left alone, so that a rollout ends and buys no nodes in a loop. */
    static final int MAX_SETBACKS = 3;

    private static final int REASONS_KEPT = 5;

    private final GroupState group;
    private final Disruption disruption;
    private final NodeSelection selection;
    private final Instant now;
    private final Map<String, NodeState> nodesByUid = new HashMap<>();
    private final Map<String, RolloutNode> entries = new LinkedHashMap<>();
    private final List<SurplusNode> surplus;
    private final Map<String, String> provenSlices;
    private final List<Reason> standstill;
    private final List<Reason> delays = new ArrayList<>();
    private Map<String, Integer> unreadyBefore;
    private @Nullable NewNodePods newNodePods;
    private Rollout rollout;
    private List<Reason> failure;

    RolloutDraft(Rollout rollout, GroupState group, Disruption disruption) {
        this.rollout = rollout;
        this.group = group;
        this.disruption = disruption;
        this.now = disruption.model().now();
        this.selection = new NodeSelection(rollout.request(), group.policy().rotation(), now);
        RolloutProgress progress = rollout.progress();
        disruption.model().nodes().forEach(node -> nodesByUid.put(node.uid(), node));
        progress.nodes().forEach(entry -> entries.put(entry.uid(), entry));
        this.surplus = new ArrayList<>(progress.surplus());
        this.provenSlices = new TreeMap<>(progress.provenSlices());
        this.unreadyBefore = progress.unreadyBefore();
        this.failure = progress.reasons().stream().anyMatch(reason -> reason.code() == ReasonCode.ROLLOUT_STOPPED)
                ? progress.reasons()
                : List.of();
        this.standstill = Stream.of(
                        group.observeOnlyReasons(),
                        group.scaleUpBlockers(),
                        group.scaleDownBlockers(),
                        requireNonNull(group.cloud().listing()).cloudUpdates(group.name()))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    GroupState group() {
        return group;
    }

    NodeSelection selection() {
        return selection;
    }

    RolloutState state() {
        return rollout.state();
    }

    /** Whether a new node has failed since the rollout was last resumed. */
    boolean failed() {
        return !failure.isEmpty();
    }

    /** Returns why nothing is bought or drained for the rollout now, whatever its state. */
    List<Reason> standstill() {
        return standstill;
    }

    List<RolloutNode> entries(Predicate<RolloutNode.State> state) {
        return entries.values().stream()
                .filter(entry -> state.test(entry.state()))
                .toList();
    }

    RolloutNode entry(String uid) {
        return requireNonNull(entries.get(uid));
    }

    /** Returns the node if it is in the group, and the cloud is not deleting its machine. */
    Optional<NodeState> member(@Nullable String uid) {
        return Optional.ofNullable(nodesByUid.get(uid))
                .filter(node -> node.managed() && node.group().equals(group) && !node.machineDeleting());
    }

    /** Whether the node lives on although the group's listing lacks its machine. The listing may be incomplete. */
    boolean unlisted(@Nullable String uid) {
        NodeState node = nodesByUid.get(uid);
        return node != null && !node.managed() && !node.gone();
    }

    /** Returns the UIDs of the nodes that the rollout has added. */
    Set<String> newNodeUids() {
        return Stream.concat(
                        entries.values().stream()
                                .flatMap(entry -> Stream.ofNullable(entry.successor()))
                                .flatMap(successor -> Stream.ofNullable(successor.nodeUid())),
                        surplus.stream().map(SurplusNode::uid))
                .collect(Collectors.toSet());
    }

    /** Notes which workloads have unready pods before any node is replaced. */
    void recordUnreadyPods() {
        unreadyBefore = NewNodePods.countLongUnready(group, disruption.model());
    }

    /** Returns the pods of the nodes that the rollout had added when this pass first asked. */
    NewNodePods newNodePods() {
        if (newNodePods == null) {
            newNodePods = new NewNodePods(disruption.model(), newNodeUids(), unreadyBefore);
        }
        return newNodePods;
    }

    /** Whether rotation leaves the node alone for now. A rollout that was requested spares none. */
    boolean spares(NodeState node) {
        return rollout.request() == null
                && new SparedNodes(disruption.model().timers())
                        .why(node, selection.onlyForDrift(node))
                        .isPresent();
    }

    /** Returns why this pass begins no node and no drain, although the rollout does not stand still. */
    List<Reason> delays() {
        return delays;
    }

    void delay(List<Reason> reasons) {
        reasons.stream().limit(REASONS_KEPT).forEach(delays::add);
    }

    boolean selected(NodeState node) {
        return entries.containsKey(node.uid());
    }

    /** The list can be changed. */
    List<SurplusNode> surplus() {
        return surplus;
    }

    /** Whether a node from the slice's present definition has worked. Until then the slice gets one at a time. */
    boolean proven(SliceState slice) {
        return slice.memory()
                .fingerprint()
                .equals(provenSlices.get(slice.listed().name()));
    }

    void recordProof(RolloutNode.Successor successor) {
        provenSlices.put(successor.slice(), successor.definition());
    }

    /** Returns the reason that the node's scale-up and drain are stored with. */
    Reason reasonFor(NodeState node) {
        String why = selection.why(node).orElse("Node " + node.name() + " was selected.");
        // A rotation that is only observed has no stored rollout to refer to.
        return ReasonCode.ROLLOUT.about(
                group.observedOnly() ? group.subject() : rollout.subject(), why + " A new node takes its place.");
    }

    Reason queuedReason(NodeState node) {
        return ReasonCode.ROLLOUT_QUEUED.about(
                rollout.subject(), "A rollout of group %s is to replace node %s.".formatted(group.name(), node.name()));
    }

    Removal removalOf(NodeState node) {
        return disruption.newRemoval(reasonFor(node), selection.maxSurge());
    }

    /** Stores an entry. Reasons that it had before keep their dates. */
    void put(RolloutNode entry) {
        RolloutNode before = entries.get(entry.uid());
        List<Reason> reasons =
                entry.reasons().stream().distinct().limit(REASONS_KEPT).toList();
        entries.put(
                entry.uid(),
                entry.with(
                        entry.state(),
                        ReasonDates.carryOver(before == null ? List.of() : before.reasons(), reasons, now)));
    }

    /** Puts a node that was under way back in the queue, and gives up its new node if that has joined. */
    void release(RolloutNode entry, List<Reason> why, boolean faulty) {
        member(requireNonNull(entry.successor()).nodeUid()).ifPresent(added -> addSurplus(added, faulty));
        put(entry.with(entry.setbacks() < MAX_SETBACKS ? RolloutNode.State.WAITING : RolloutNode.State.BLOCKED, why));
    }

    /** Releases the node, and counts that against it. */
    void setBack(RolloutNode entry, List<Reason> why, boolean faulty) {
        release(entry.withSetbacks(entry.setbacks() + 1), why, faulty);
    }

    /** Gives up a new node. One that has been found faulty stays so. */
    void addSurplus(NodeState added, boolean faulty) {
        boolean knownFaulty = surplus.contains(new SurplusNode(added.name(), added.uid(), true));
        surplus.removeIf(known -> known.uid().equals(added.uid()));
        surplus.add(new SurplusNode(added.name(), added.uid(), faulty || knownFaulty));
    }

    /** Stops the rollout because the new node of this entry has failed. */
    void fail(RolloutNode entry, List<Reason> causes) {
        release(entry, causes, /* faulty= */ true);
        stop("The replacement of node " + entry.name() + " failed.", causes);
    }

    /** Stops the rollout, unless it is winding down already. */
    void stop(String what, List<Reason> causes) {
        if (failed() || state() == RolloutState.CANCELLING) {
            return;
        }
        String note = what + " " + causes.get(0).message();
        // A stopped rotation resumes by itself, which one that someone has paused must not.
        if (rollout.request() != null || state() == RolloutState.RUNNING) {
            moveTo(RolloutState.STOPPED, note);
        }
        String retry = rollout.request() == null && state() == RolloutState.STOPPED
                ? " It is tried again after " + Words.time(Rotation.retryAt(rollout)) + "."
                : "";
        Reason stopped = ReasonCode.ROLLOUT_STOPPED.about(
                rollout.subject(), "The rollout of group %s has stopped. %s%s".formatted(group.name(), note, retry));
        failure = Stream.concat(Stream.of(stopped), causes.stream().limit(REASONS_KEPT))
                .toList();
    }

    void moveTo(RolloutState next, String note) {
        rollout = rollout.moveTo(next, now, note);
    }

    Rollout toRollout() {
        List<Reason> reasons = ReasonDates.carryOver(rollout.progress().reasons(), reasons(), now);
        return rollout.with(new RolloutProgress(
                true, List.copyOf(entries.values()), List.copyOf(surplus), provenSlices, unreadyBefore, reasons));
    }

    private List<Reason> reasons() {
        if (state().ended()) {
            return List.of();
        }
        if (failed()) {
            return failure;
        }
        return state() == RolloutState.PAUSED
                ? List.of(ReasonCode.ROLLOUT_PAUSED.about(
                        rollout.subject(), "The rollout of group " + group.name() + " is paused."))
                : Stream.concat(standstill.stream(), delays.stream()).toList();
    }
}
