package io.plimsoll.planning.scaleup;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.memory.PlannerMemory.MoveOutcome;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds room for unschedulable pods. It tries usable nodes, then upcoming nodes (requested, but not usable yet), then
 * nodes whose drain can be cancelled, and buys new nodes for the rest.
 */
public final class ScaleUp {
    private static final Comparator<Pod> HIGHEST_PRIORITY_FIRST = Comparator.comparingInt(
                    (Pod pod) -> pod.demands().priority())
            .reversed()
            .thenComparing(Capacity.LARGEST_FIRST);

    private final ClusterModel model;
    private final Plan plan;
    private final Capacity capacity;
    private final ExistingNodePlacement existingNodes;
    private final NewNodePacker packer;
    private final NodePurchases purchases;
    private final DisplacedPods displaced;

    /** The host that each pod has been given so far, by pod UID. */
    private final Map<String, Host> placed = new HashMap<>();

    public ScaleUp(ClusterModel model, Plan plan, Capacity capacity, NodePurchases purchases) {
        this.model = model;
        this.plan = plan;
        this.capacity = capacity;
        this.existingNodes = new ExistingNodePlacement(capacity);
        this.packer = new NewNodePacker(capacity, purchases);
        this.purchases = purchases;
        this.displaced = new DisplacedPods(model);
    }

    /** Places the pending pods, buys the nodes that they need, and returns what will happen to each workload's pods. */
    public List<PendingPods> run() {
        List<Pod> unbound = model.unboundPods().stream()
                .filter(pod -> !capacity.nominated(pod) && pod.status().phase() != PodStatus.Phase.GATED)
                .sorted(HIGHEST_PRIORITY_FIRST)
                .toList();
        List<Pod> unschedulable = unbound.stream()
                .filter(pod -> pod.status().phase() == PodStatus.Phase.UNSCHEDULABLE && !pod.daemonOrStatic())
                .toList();
        List<Pod> eligible = eligible(unschedulable);
        LeftToKarpenter karpenter = new LeftToKarpenter(model, unschedulable);

        // No node is bought for a pending DaemonSet pod, but it is about to take room on its node.
        placeOn(capacity.usable(), unbound.stream().filter(Pod::daemonOrStatic).toList());
        groups(/* observed= */ false).forEach(this::raiseToMinSize);

        // Room that exists or is already paid for is used first.
        placeOn(capacity.usable(), eligible);
        Map<String, Host> afterTerminations = existingNodes.placeAfterTerminations(unplaced(eligible), model.now());
        placed.putAll(afterTerminations);
        Map<String, Host> onUpcomingNodes =
                existingNodes.firstFitOrBinPack(unplaced(eligible), capacity.upcoming(/* withObserved= */ false));
        placed.putAll(onUpcomingNodes);
        Set<Host> justUsable =
                DeferredPods.nodesBeingFilled(model).map(capacity::host).collect(Collectors.toSet());
        List<Pod> placedOnNewNodes = eligible.stream()
                .filter(pod -> onUpcomingNodes.containsKey(pod.uid())
                        || (justUsable.contains(placed.get(pod.uid())) && !displaced.contains(pod)))
                .toList();
        Set<String> deferred = displaced.anyNew()
                ? Set.of()
                : DeferredPods.among(unplaced(eligible), placedOnNewNodes, model, capacity);
        List<Pod> toPlace =
                eligible.stream().filter(pod -> !deferred.contains(pod.uid())).toList();

        // Keeping a node that was being drained to save money is quicker than buying one.
        List<Pod> withoutRoom = unplaced(toPlace);
        cancelDrainsFor(withoutRoom, drain -> plan.termsOf(drain).savesMoney());
        buyFor(karpenter.without(toPlace), /* observed= */ false);
        karpenter.served(placed.keySet());
        rescueEvictedPods(
                withoutRoom.stream().filter(pod -> !displaced.contains(pod)).toList(), karpenter);

        // Groups in observe mode come last, so that a node which is only reported never displaces a real one.
        groups(/* observed= */ true).forEach(this::raiseToMinSize);
        List<Pod> onlyObserved = displaced.ofGroups(/* observed= */ true);
        placeOn(capacity.usable(), onlyObserved);
        List<Pod> withObserved =
                Stream.concat(toPlace.stream(), onlyObserved.stream()).toList();
        placeOn(capacity.upcoming(/* withObserved= */ true), withObserved);
        buyFor(karpenter.without(withObserved), /* observed= */ true);
        plan.setUnplacedPods(unplaced(karpenter.without(toPlace)).stream()
                .filter(pod -> !displaced.contains(pod))
                .toList());
        displaced.explain(placed, capacity, packer, plan);

        reserveRoomForQueued(unbound);
        return new PendingPodVerdicts(model, capacity, packer, placed, deferred, afterTerminations.keySet(), karpenter)
                .of(unschedulable);
    }

    /** Pods that the scheduler has not tried yet, such as replacements of evicted pods, also reserve room. */
    private void reserveRoomForQueued(List<Pod> unbound) {
        Predicate<Pod> queued = pod ->
                pod.status().phase() == PodStatus.Phase.QUEUED && !pod.demands().expendable();
        placeOn(capacity.usable(), unbound.stream().filter(queued).toList());
    }

    /** Returns the pods that nodes may be bought for: the unschedulable ones, and those of doomed nodes. */
    private List<Pod> eligible(List<Pod> unschedulable) {
        Stream<Pod> pending = unschedulable.stream()
                .filter(pod -> !pod.demands().expendable()
                        && model.whyNotSimulated(pod).isEmpty())
                .filter(pod -> !pod.status().delaysScaleUp(model.now()));
        return Stream.concat(pending, displaced.ofGroups(/* observed= */ false).stream())
                .sorted(HIGHEST_PRIORITY_FIRST)
                .toList();
    }

    /** Brings a group up to its minimum size: first by cancelling drains of its nodes, then by buying nodes. */
    private void raiseToMinSize(GroupState group) {
        int min = group.bounds().minSize();
        int staying = group.sizeWithUnlistedNodes()
                - group.slices().stream()
                        .mapToInt(slice ->
                                slice.leavingCount() - slice.interruptions().replacedAhead())
                        .sum();
        if (staying >= min) {
            return;
        }
        Reason belowMinimum = group.explainBound(group.belowMinimumReason(staying));
        for (NodeState node : group.nodes()) {
            if (staying < min
                    && plan.hasCancellableDrain(node)
                    && !isFailing(node.drain().orElseThrow())) {
                plan.cancelDrain(node, List.of(belowMinimum), capacity);
                model.drainHistory().skipBackoff(node.kubeNode());
                staying++;
            }
        }
        for (; staying < min; staying++) {
            Optional<SliceState> smallest = group.slices().stream()
                    .filter(purchases::canGrow)
                    .min(Comparator.comparing(model.interruptions()::avoids).thenComparingInt(purchases::plannedSize));
            if (smallest.isEmpty()) {
                group.slices().forEach(slice -> plan.addOutOfBoundsReasons(group, purchases.blockers(slice)));
                return;
            }
            List<Map<String, String>> zones = smallest.get().resolvedTemplate().zones();
            purchases.buy(
                    smallest.get(),
                    zones.get(staying % zones.size()),
                    interruptionIn(group).orElse(belowMinimum));
        }
    }

    private static Optional<Reason> interruptionIn(GroupState group) {
        return group.nodes().stream()
                .filter(node -> node.doomed() && !node.machineDeleting())
                .findFirst()
                .flatMap(NodeState::interruption)
                .map(interruption -> interruption.reason(ReasonCode.INTERRUPTED));
    }

    private boolean isFailing(Operation drain) {
        return plan.termsOf(drain).has(DrainTerms.Term.FAILING_NODE);
    }

    private void placeOn(Collection<Host> hosts, List<Pod> pods) {
        placed.putAll(existingNodes.firstFit(unplaced(pods), hosts));
    }

    /** Cancels each drain whose node could take one of the pods, and places pods on that node. */
    private void cancelDrainsFor(List<Pod> pods, Predicate<Operation> mayCancel) {
        for (NodeState node : model.nodes()) {
            if (plan.hasCancellableDrain(node)
                    && node.usable()
                    && mayCancel.test(node.drain().orElseThrow())) {
                List<Pod> waiting = unplaced(pods);
                capacity.removeDrainTaints(node);
                placeOn(List.of(capacity.host(node)), waiting);
                waiting.stream()
                        .filter(pod -> placed.containsKey(pod.uid()))
                        .findFirst()
                        .ifPresentOrElse(
                                pod -> plan.cancelDrain(node, List.of(reasonFor(pod)), capacity),
                                () -> capacity.addDrainTaints(node));
            }
        }
    }

    /**
     * Handles pods that one of our drains evicted and that found no room. It records that the move failed, and cancels
     * a drain for each pod that no new node can take, even in a group above its maximum size.
     */
    private void rescueEvictedPods(List<Pod> withoutRoom, LeftToKarpenter karpenter) {
        for (Pod pod : withoutRoom) {
            MoveOutcome outcome = placed.containsKey(pod.uid()) || karpenter.contains(pod)
                    ? MoveOutcome.NEEDED_A_NODE
                    : MoveOutcome.STRANDED;
            model.drainHistory().recordFailedMove(pod, outcome);
        }
        List<Pod> stranded = unplaced(karpenter.without(withoutRoom)).stream()
                .filter(model.drainHistory()::replacesEvictedPod)
                .toList();
        Set<UUID> mayStrand = model.groups().stream()
                .filter(group -> group.policy().scaleDown().drain().strandPods())
                .map(group -> group.settings().id())
                .collect(Collectors.toSet());
        cancelDrainsFor(
                stranded,
                drain -> !mayStrand.contains(drain.target().nodeGroupId())
                        && !plan.termsOf(drain).has(DrainTerms.Term.STRANDS_PODS));
    }

    private void buyFor(List<Pod> pods, boolean observed) {
        List<SliceState> slices = groups(observed).stream()
                .flatMap(group -> group.slices().stream())
                .toList();
        // A capacity pool that is being reclaimed gets only the pods that no other can take.
        List<SliceState> safer = slices.stream()
                .filter(slice -> !model.interruptions().avoids(slice))
                .toList();
        for (List<SliceState> offered : safer.size() < slices.size() ? List.of(safer, slices) : List.of(slices)) {
            List<Host> existingHosts = Stream.concat(capacity.usable().stream(), capacity.upcoming(observed).stream())
                    .toList();
            placed.putAll(packer.pack(unplaced(pods), offered, existingHosts, this::reasonFor));
        }
    }

    private List<Pod> unplaced(List<Pod> pods) {
        return pods.stream().filter(pod -> !placed.containsKey(pod.uid())).toList();
    }

    private List<GroupState> groups(boolean observed) {
        return model.groups().stream()
                .filter(group -> group.observedOnly() == observed)
                .toList();
    }

    private Reason reasonFor(Pod pod) {
        return displaced.reasonToBuyFor(pod).orElseGet(() -> pendingReason(pod));
    }

    private static Reason pendingReason(Pod pod) {
        Subject workload = Subject.workloadOf(pod);
        return ReasonCode.PODS_PENDING.about(workload, workload + " is waiting for a node.");
    }
}
