package io.plimsoll.planning.rollout;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.model.rollout.SurplusNode;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.Readiness;
import io.plimsoll.planning.state.SliceState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Selects a rollout's nodes, says which of them are blocked, and buys a new node for each whose turn has come. */
final class RolloutQueue {

    /** Each search for room may look at every node of the cluster, so a pass makes only so many. */
    private static final int MAX_SEARCHES = 50;

    private final RolloutDraft draft;
    private final Disruption disruption;
    private final ClusterModel model;
    private final Map<NodeState, Candidate> candidates = new HashMap<>();
    private final Map<SliceState, Optional<Pod>> firstPendingPod = new HashMap<>();

    RolloutQueue(RolloutDraft draft, Disruption disruption) {
        this.draft = draft;
        this.disruption = disruption;
        this.model = disruption.model();
        disruption.candidates().stream()
                .filter(candidate -> candidate.group().equals(draft.group()))
                .forEach(candidate -> candidates.put(candidate.node(), candidate));
    }

    /** Selects the nodes, oldest first. One with pods goes to the front, since an empty one would prove little. */
    void select() {
        draft.recordUnreadyPods();
        List<NodeState> nodes = draft.group().nodes().stream()
                .filter(node -> !node.leaving() && draft.selection().why(node).isPresent() && !draft.spares(node))
                .sorted(Comparator.comparing((NodeState node) -> node.kubeNode().createdAt())
                        .thenComparing(NodeState::name))
                .toList();
        Map<NodeState, List<Reason>> noRoom = new HashMap<>();
        nodes.stream()
                .filter(node -> candidates.containsKey(node) && hasPodTiedToIt(node))
                .limit(MAX_SEARCHES)
                .forEach(node -> noRoom.put(node, draft.removalOf(node).lackOfRoomBesideNewNode(node)));
        Optional<NodeState> canary = nodes.stream()
                .filter(node -> !node.idle()
                        && noRoom.getOrDefault(node, List.of()).isEmpty()
                        && canBegin(node)
                        && !hasJobs(node))
                .findFirst();
        Stream.concat(canary.stream(), nodes.stream()).distinct().forEach(node -> {
            List<Reason> blockers = noRoom.getOrDefault(node, List.of());
            draft.put(RolloutNode.waiting(node.kubeNode())
                    .with(blockers.isEmpty() ? RolloutNode.State.WAITING : RolloutNode.State.BLOCKED, blockers));
        });
    }

    /** Brings the state and reasons of each queued node up to date. */
    void review() {
        boolean quiet = draft.entries(RolloutNode.State::underWay).isEmpty()
                && draft.surplus().isEmpty();
        Map<SliceState, List<Reason>> purchaseBlockers = new HashMap<>();
        for (RolloutNode entry : draft.entries(RolloutNode.State::queued)) {
            NodeState node = draft.member(entry.uid()).orElse(null);
            if (node == null) {
                draft.put(missing(entry));
                continue;
            }
            // While the rollout has a new node of its own, that is what fills a bound or a limit.
            List<Reason> ofSlice = quiet && draft.standstill().isEmpty()
                    ? purchaseBlockers.computeIfAbsent(node.slice(), unused -> purchaseBlockers(node))
                    : List.of();
            draft.put(reviewed(entry, node, ofSlice, quiet));
        }
    }

    /** Begins as many nodes as the surge allows. A node that turns out to have no room makes way for the next. */
    void beginNext() {
        draft.delay(draft.surplus().stream()
                .filter(SurplusNode::faulty)
                .map(faulty -> ReasonCode.ROLLOUT_UNDONE
                        .about(
                                Subject.node(faulty.name()),
                                "The rollout goes on once its failed node " + faulty.name() + " has gone.")
                        .withRemedy("Wait. That node's own reasons say what keeps it."))
                .toList());
        if (!draft.delays().isEmpty()) {
            return;
        }
        RemovalSimulation simulation = disruption.simulation();
        List<NodeState> spare = draft.surplus().stream()
                .flatMap(surplus -> draft.member(surplus.uid()).stream())
                .filter(node -> !node.leaving())
                .toList();
        spare.forEach(simulation::markLeaving);
        List<RolloutNode> underWay = new ArrayList<>(draft.entries(RolloutNode.State::underWay));
        Set<SliceState> full = new HashSet<>();
        int searches = 0;
        for (RolloutNode entry : inTurn()) {
            if (searches == MAX_SEARCHES || underWay.size() >= draft.selection().maxSurge()) {
                break;
            }
            NodeState node = draft.member(entry.uid()).orElseThrow();

            if (full.contains(node.slice()) || !hasSlot(node.slice(), underWay) || !canBegin(node)) {
                continue;
            }
            if (purchaseBlockers(node).isEmpty()) {
                searches++;
                begin(entry, node).ifPresent(underWay::add);
            } else {
                full.add(node.slice());
            }
        }
        spare.forEach(simulation::markStaying);
    }

    /** Returns a queued node that this new node could replace at once, in its own slice and zone. */
    Optional<RolloutNode> nextFor(NodeState added) {
        return next(node -> node.slice().equals(added.slice()) && node.zone().equals(added.zone()));
    }

    /** Returns the first of these queued nodes that could begin at once. */
    Optional<RolloutNode> next(Predicate<NodeState> which) {
        return draft.entries(RolloutNode.State.WAITING::equals).stream()
                .filter(entry -> draft.member(entry.uid())
                        .filter(which.and(this::canBegin))
                        .isPresent())
                .findFirst();
    }

    /** Whether the node is still wanted, and nothing on it or in its way would keep its drain from starting. */
    boolean canBegin(NodeState node) {
        Candidate candidate = candidates.get(node);
        return candidate != null
                && !node.is(Readiness.State.STARTING)
                && !disruption.plan().hasVerdict(node)
                && model.replacementHistory().running().stream()
                        .noneMatch(other -> other.oldNodes().contains(node.uid()))
                && draft.selection().why(node).isPresent()
                && candidate.exhaustedPdbs().isEmpty()
                && draft.removalOf(node).vetoesOf(candidate).isEmpty();
    }

    /**
     * Returns why no node like this one is bought now. A pending pod would take a node beyond the maximum at once, and
     * then neither node could go.
     */
    private List<Reason> purchaseBlockers(NodeState node) {
        List<Reason> blockers = draft.removalOf(node).purchaseBlockers(node);
        GroupState group = draft.group();
        if (!blockers.isEmpty()
                || group.size() + disruption.purchases().count(group)
                        < group.bounds().maxSize()) {
            return blockers;
        }
        return firstPendingPod.computeIfAbsent(node.slice(), this::pendingPodFor).stream()
                .map(pod -> ReasonCode.AT_MAX_SIZE
                        .about(
                                group.subject(),
                                "Group %s is at its maximum, and the pending pod %s would take the new node."
                                        .formatted(group.name(), pod.qualifiedName()))
                        .withRemedy(
                                "Raise the group's maxSize until no pod waits for it, or wait for the load to fall."))
                .toList();
    }

    private Optional<Pod> pendingPodFor(SliceState slice) {
        Capacity capacity = disruption.capacity();
        List<Pod> pending = disruption.plan().unplacedPods();
        return pending.isEmpty()
                ? Optional.empty()
                : slice.resolvedTemplate().zones().stream()
                        .flatMap(zone -> capacity
                                .tryOnNewNode(
                                        slice,
                                        zone,
                                        host -> pending.stream()
                                                .filter(pod ->
                                                        capacity.placement().fits(pod, host))
                                                .findFirst())
                                .stream())
                        .findFirst();
    }

    private RolloutNode missing(RolloutNode entry) {
        Subject subject = Subject.node(entry.name());
        return draft.unlisted(entry.uid())
                ? entry.with(
                        RolloutNode.State.BLOCKED,
                        List.of(ReasonCode.MACHINE_NOT_LISTED.about(
                                subject, "The group no longer lists the machine of node " + entry.name() + ".")))
                : entry.with(
                        RolloutNode.State.SKIPPED,
                        List.of(ReasonCode.NODE_GONE.about(
                                subject, "Node " + entry.name() + " has gone by other means.")));
    }

    private RolloutNode reviewed(RolloutNode entry, NodeState node, List<Reason> ofSlice, boolean quiet) {
        Optional<Reason> doubt = draft.selection().doubtAbout(node);
        if (doubt.isEmpty() && draft.selection().why(node).isEmpty() && draft.state() != RolloutState.CANCELLING) {
            return entry.with(
                    RolloutNode.State.SKIPPED,
                    List.of(ReasonCode.SETTINGS_CHANGED.about(
                            node.subject(), "Node " + node.name() + " no longer needs replacing.")));
        }
        Candidate candidate = candidates.get(node);
        if (entry.setbacks() >= RolloutDraft.MAX_SETBACKS || candidate == null) {
            return entry;
        }
        List<Reason> blockers = new ArrayList<>(doubt.stream().toList());
        // Another cause that cannot remove the node keeps it from the rollout too.
        disruption
                .plan()
                .verdictOf(node)
                .filter(verdict -> verdict.verdict() == Verdict.BLOCKED)
                .ifPresent(verdict -> blockers.addAll(verdict.reasons()));
        blockers.addAll(draft.removalOf(node).vetoesOf(candidate));
        // The rollout's own drains exhaust PDBs for a moment.
        if (quiet || entry.state() == RolloutNode.State.BLOCKED) {
            blockers.addAll(candidate.exhaustedPdbs());
        }
        blockers.addAll(ofSlice);
        if (blockers.isEmpty() && lacksRoom(entry)) {
            return entry;
        }
        // A window opens by itself, however long that takes.
        boolean onlyWaits = blockers.stream().allMatch(reason -> reason.code() == ReasonCode.OUTSIDE_EVICTION_WINDOW);
        return entry.with(onlyWaits ? RolloutNode.State.WAITING : RolloutNode.State.BLOCKED, blockers);
    }

    /**
     * Orders the nodes to try. Those with jobs come late, because they hold their new node while they wait. Those that
     * had no room come last, and another of them leads each minute.
     */
    private List<RolloutNode> inTurn() {
        List<RolloutNode> withoutRoom = draft.entries(RolloutNode.State.BLOCKED::equals).stream()
                .filter(entry -> lacksRoom(entry) && entry.setbacks() < RolloutDraft.MAX_SETBACKS)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.rotate(withoutRoom, (int)
                (model.now().getEpochSecond() / 60 * MAX_SEARCHES % Math.max(1, withoutRoom.size())));
        Map<Boolean, List<RolloutNode>> byJobs = draft.entries(RolloutNode.State.WAITING::equals).stream()
                .collect(Collectors.partitioningBy(entry ->
                        draft.member(entry.uid()).filter(RolloutQueue::hasJobs).isPresent()));
        return Stream.of(byJobs.getOrDefault(false, List.of()), byJobs.getOrDefault(true, List.of()), withoutRoom)
                .flatMap(List::stream)
                .toList();
    }

    /** Until a new node has worked, there is one at a time: in the whole group at first, and then in each other slice. */
    private boolean hasSlot(SliceState slice, List<RolloutNode> underWay) {
        if (draft.proven(slice)) {
            return true;
        }
        boolean anyProven = draft.group().slices().stream().anyMatch(draft::proven);
        return underWay.stream()
                .noneMatch(other -> !anyProven
                        || requireNonNull(other.successor())
                                .slice()
                                .equals(slice.listed().name()));
    }

    private Optional<RolloutNode> begin(RolloutNode entry, NodeState node) {
        List<Reason> refusals = draft.removalOf(node).buyNewNodeFor(requireNonNull(candidates.get(node)));
        if (!refusals.isEmpty()) {
            draft.put(entry.with(RolloutNode.State.BLOCKED, refusals));
            return Optional.empty();
        }
        SliceState slice = node.slice();
        RolloutNode begun = entry.with(RolloutNode.State.PROVISIONING, List.of())
                .with(new RolloutNode.Successor(
                        model.now(), slice.listed().name(), slice.memory().fingerprint(), null, null, List.of()));
        draft.put(begun);
        return Optional.of(begun);
    }

    /** Whether some pod of the node could not run on a new node like it, as with a local volume. */
    private boolean hasPodTiedToIt(NodeState node) {
        List<Pod> pods = requireNonNull(candidates.get(node)).toEvict();
        Capacity capacity = disruption.capacity();
        return !pods.isEmpty()
                && node.slice().resolvedTemplate().zones().stream()
                        .allMatch(zone -> capacity.tryOnNewNode(
                                node.slice(),
                                zone,
                                host -> pods.stream()
                                        .anyMatch(pod -> capacity.placement().canNeverFit(pod, host))));
    }

    private static boolean lacksRoom(RolloutNode entry) {
        return entry.state() == RolloutNode.State.BLOCKED
                && entry.reasons().stream().anyMatch(reason -> reason.code() == ReasonCode.NO_ROOM_ELSEWHERE);
    }

    private static boolean hasJobs(NodeState node) {
        return node.pods().stream().anyMatch(Pod::ownedByJob);
    }
}
