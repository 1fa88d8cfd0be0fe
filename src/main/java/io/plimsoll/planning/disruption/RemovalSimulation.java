package io.plimsoll.planning.disruption;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.disruption.eviction.StartFirst;
import io.plimsoll.planning.disruption.eviction.WorkloadReplicas;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.template.Price;
import io.plimsoll.scheduling.FirstFitHosts;
import io.plimsoll.scheduling.FitPrecheck;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Simulates all the removals of a pass together. Each leaving node's pods hold room on nodes that stay, and the nodes
 * that stay are counted by group and zone.
 */
public final class RemovalSimulation {
    private final ClusterModel model;
    private final Plan plan;
    private final Capacity capacity;
    private final Placement placement;
    private final NoRoomReasons noRoom;
    private final ZoneSpread spread;
    private final LingeringPods lingering;
    private final Set<NodeState> stayingNodes = new HashSet<>();
    private final Map<GroupState, Integer> staying = new HashMap<>();
    private final Map<Zone, Integer> stayingInZone = new HashMap<>();
    private final Map<SimilarGroupKey, Map<String, Integer>> stayingSimilar = new HashMap<>();
    private final Map<GroupState, SimilarGroupKey> similarity = new HashMap<>();
    /** The counts of {@link #stayingSimilar} by group, since the removal order asks for them in every comparison. */
    private final Map<GroupState, Map<String, Integer>> stayingSimilarByGroup = new HashMap<>();
    /** The host that each pod of a running drain is planned onto, by pod UID. */
    private final Map<String, Host> plannedHosts = new HashMap<>();

    private FirstFitHosts destinations;

    private record Zone(GroupState group, String name) {
        static Zone of(NodeState node) {
            return new Zone(node.group(), node.zone());
        }
    }

    /** Sorts as {@link Capacity#LARGEST_FIRST} does, and weighs each pod only once. */
    private record Sized(Pod pod, double price) implements Comparable<Sized> {
        Sized(Pod pod) {
            this(pod, Price.estimate(pod.demands().requests()));
        }

        @Override
        public int compareTo(Sized other) {
            return price == other.price ? Pod.BY_NAME.compare(pod, other.pod) : Double.compare(other.price, price);
        }
    }

    RemovalSimulation(
            ClusterModel model, Plan plan, Capacity capacity, WorkloadReplicas replicas, StartFirst startFirst) {
        this.model = model;
        this.plan = plan;
        this.capacity = capacity;
        this.placement = capacity.placement();
        this.noRoom = new NoRoomReasons(placement);
        this.lingering = new LingeringPods(placement, startFirst);
        this.spread = new ZoneSpread(model, replicas, placement);
        Set<Host> failing = model.nodes().stream()
                .filter(NodeState::failing)
                .map(capacity::host)
                .collect(Collectors.toSet());
        this.destinations = placement.firstFitHosts(capacity.usable().stream()
                .filter(host -> !failing.contains(host))
                .toList());
        model.nodes().stream()
                .filter(node -> node.managed() && !plan.leaving(node))
                .forEach(node -> count(node, 1));
    }

    /** Makes these nodes the last to be given pods. The likelier a node is to be removed, the later it comes. */
    public void useAsLastDestinations(List<NodeState> likeliestFirst) {
        List<Host> last = new ArrayList<>();
        for (int i = likeliestFirst.size() - 1; i >= 0; i--) {
            Host host = capacity.host(likeliestFirst.get(i));
            if (destinations.remove(host)) {
                last.add(host);
            }
        }
        destinations.close();
        destinations = placement.firstFitHosts(destinations.hosts());
        last.forEach(destinations::add);
    }

    /** Returns the usable nodes that stay. */
    public List<Host> destinations() {
        return destinations.hosts();
    }

    /** Taints the node and takes off the pods that must move, including those that this pass has planned onto it. */
    public List<Pod> vacate(NodeState node) {
        return vacate(node, podsToMove(node, capacity.host(node).pods()));
    }

    private List<Pod> vacate(NodeState node, List<Sized> sized) {
        Collections.sort(sized);
        Host own = capacity.host(node);
        List<Pod> pods = new ArrayList<>(sized.size());
        for (Sized next : sized) {
            placement.remove(next.pod(), own);
            lingering.leaveBehind(next.pod(), node, own);
            spread.left(next.pod());
            pods.add(next.pod());
        }
        capacity.addDrainTaints(node);
        return pods;
    }

    private List<Sized> podsToMove(NodeState node, List<Pod> pods) {
        List<Sized> sized = new ArrayList<>(pods.size());
        for (Pod pod : pods) {
            if (!pod.daemonOrStatic() && !Capacity.replacementExists(pod, model.now()) && !node.givesUp(pod)) {
                sized.add(new Sized(pod));
            }
        }
        return sized;
    }

    /** Moves the node's pods to nodes that stay, all of them or none. Returns why not. */
    public List<Reason> reschedule(NodeState node, DrainTerms terms) {
        return reschedule(node, capacity.host(node).pods(), terms.has(DrainTerms.Term.KEEPS_ZONES));
    }

    private List<Reason> reschedule(NodeState node, List<Pod> candidates, boolean keepingZones) {
        List<Sized> pods = podsToMove(node, candidates);
        Host own = capacity.host(node);
        boolean wasDestination = destinations.remove(own);
        // In a full cluster nearly every node fails on its largest pod, and nothing has to be moved to know that.
        List<Reason> whyNoRoom = Optional.ofNullable(
                        pods.isEmpty() ? null : Collections.min(pods).pod())
                .filter(pod -> !destinations.mayTake(pod))
                .map(pod -> noRoom.explain(pod, node, destinations))
                .orElseGet(() -> move(node, pods, keepingZones));
        if (wasDestination) {
            destinations.add(own);
        }
        return whyNoRoom;
    }

    private List<Reason> move(NodeState node, List<Sized> pods, boolean keepingZones) {
        String zone = node.zone();
        try (Placement.Fork fork = placement.fork()) {
            List<Pod> vacated = vacate(node, pods);
            Pod unplaced;
            try (Placement.Fork placing = placement.fork()) {
                unplaced = placeUntilFailure(vacated, pod -> place(pod, node, keepingZones))
                        .orElse(null);
                if (unplaced == null) {
                    placing.keep();
                    fork.keep();
                    return List.of();
                }
                if (!keepingZones || !spread.lacks(unplaced, zone)) {
                    return noRoom.explain(unplaced, node, destinations);
                }
            }
            // The zone is the reason only if there is room in the others.
            Reason lastInZone = ZoneSpread.reason(unplaced, zone);
            return placeUntilFailure(vacated, pod -> place(pod, node, false))
                    .map(pod -> noRoom.explain(pod, node, destinations))
                    .orElse(List.of(lastInZone));
        }
    }

    private static Optional<Pod> placeUntilFailure(List<Pod> pods, Predicate<Pod> place) {
        List<Pod> secondTry = new ArrayList<>();
        for (Pod pod : pods) {
            if (!place.test(pod)) {
                if (!pod.demands().interPod().mayBeUnblockedByOtherPods()) {
                    return Optional.of(pod);
                }
                secondTry.add(pod);
            }
        }
        return secondTry.stream().filter(place.negate()).findFirst();
    }

    private boolean place(Pod pod, NodeState from, boolean keepingZones) {
        String zone = from.zone();
        boolean mustStayInZone = keepingZones && spread.lacks(pod, zone);
        Optional<Host> host = mustStayInZone ? firstInZone(pod, from) : destinations.first(pod);
        if (host.isEmpty()) {
            return false;
        }
        placement.place(pod, host.get());
        if (mustStayInZone) {
            spread.stayed(pod, zone);
        }
        if (from.leaving() && plannedHosts.putIfAbsent(pod.uid(), host.get()) == null) {
            placement.onRevert(() -> plannedHosts.remove(pod.uid()));
        }
        return true;
    }

    private Optional<Host> firstInZone(Pod pod, NodeState node) {
        Host own = capacity.host(node);
        return destinations.firstInZone(pod, node.zone(), host -> !host.equals(own));
    }

    /** Returns the workloads that would lose the node's zone, judged pod by pod and with nothing moved. */
    public List<Reason> lastInZone(NodeState node) {
        String zone = node.zone();
        return spread.lastAmong(capacity.host(node).pods(), zone).stream()
                .filter(pod -> firstInZone(pod, node).isEmpty())
                .map(pod -> ZoneSpread.reason(pod, zone))
                .toList();
    }

    /** Returns the spread workloads whose only pods in the zone are on these nodes. */
    public List<Reason> lastInZoneOn(List<NodeState> nodes) {
        String zone = nodes.get(0).zone();
        List<Pod> pods = nodes.stream()
                .flatMap(node -> capacity.host(node).pods().stream())
                .toList();
        return spread.lastAmong(pods, zone).stream()
                .map(pod -> ZoneSpread.reason(pod, zone))
                .toList();
    }

    /** Returns those workloads only if no other usable node stays in that zone. */
    public List<Reason> zoneEmptiedWithout(List<NodeState> nodes) {
        String zone = nodes.get(0).zone();
        List<Reason> reasons = lastInZoneOn(nodes);
        List<Host> going = nodes.stream().map(capacity::host).toList();
        return reasons.isEmpty()
                        || destinations.hosts().stream()
                                .anyMatch(host -> !going.contains(host)
                                        && ZoneSpread.zoneOf(host).equals(zone))
                ? List.of()
                : reasons;
    }

    /**
     * Cancels a running drain. Its node stays, with its pods, for the rest of the pass. A pod that has since been moved
     * on counts in both places.
     */
    public void cancelDrain(NodeState node, List<Reason> reasons) {
        plan.cancelDrain(node, reasons, capacity);
        lingering.removeFrom(capacity.host(node));
        for (Pod pod : node.pods()) {
            Host host = plannedHosts.remove(pod.uid());
            if (host != null) {
                if (host.pods().contains(pod)) {
                    placement.remove(pod, host);
                }
                placement.place(pod, capacity.host(node));
            }
        }
        markStaying(node);
    }

    /** Returns why the node's pods would not fit on nodes that stay, and moves nothing. */
    public List<Reason> lackOfRoom(NodeState node) {
        return placement.tryAndRevert(
                () -> reschedule(node, node.drain().map(plan::termsOf).orElse(DrainTerms.DEFAULT)));
    }

    /**
     * Returns a quicker {@link #lackOfRoom} for many nodes, which tries only the pods that might not fit. It is valid
     * until pods are next moved.
     */
    public Function<NodeState, List<Reason>> lackOfRoomAmong(List<NodeState> nodes) {
        int mostPods = nodes.stream()
                .mapToInt(node -> capacity.host(node).pods().size())
                .max()
                .orElse(0);
        FitPrecheck precheck = new FitPrecheck(destinations, mostPods);
        return node -> {
            Host own = capacity.host(node);
            List<Pod> inDoubt = precheck.podsToSimulate(own);
            List<Reason> whyNoRoom = placement.tryAndRevert(() -> reschedule(node, inDoubt, false));
            return precheck.podsToSimulate(own).size() == inDoubt.size() ? whyNoRoom : lackOfRoom(node);
        };
    }

    public Optional<Reason> atMinimumReason(GroupState group) {
        int min = group.bounds().minSize();
        if (staying(group) > min) {
            return Optional.empty();
        }
        int going = group.nodes().size() - staying(group);
        return Optional.of(group.explainBound(ReasonCode.AT_MIN_SIZE.about(
                group.subject(),
                "Group %s has a minimum of %d, and keeps %s%s."
                        .formatted(
                                group.name(),
                                min,
                                Words.count(staying(group), "node"),
                                going == 0 ? "" : " apart from the " + going + " that can go"))));
    }

    /**
     * Objects to a node outside the fullest zone, where the cloud would even zones out by deleting machines. Drains in
     * other zones may yet be rolled back, so their nodes count until they are gone.
     */
    public List<Reason> zoneImbalanceWithout(NodeState node) {
        List<Reason> hazards = node.group().hazards(Hazard.Stops.UNEVEN_REMOVAL);
        if (hazards.isEmpty()) {
            return hazards;
        }
        int own = stayingInZoneOf(node);
        Map<String, Long> others = node.group().nodes().stream()
                .filter(other -> !other.machineDeleting() && !Zone.of(other).equals(Zone.of(node)))
                .collect(Collectors.groupingBy(other -> other.zone(), Collectors.counting()));
        return others.values().stream().anyMatch(count -> count > own) ? hazards : List.of();
    }

    /** Counts the node out of its group, or returns why the group cannot spare it. A reverted fork undoes this. */
    public List<Reason> tryToLeave(NodeState node) {
        List<Reason> reasons = new ArrayList<>(zoneImbalanceWithout(node));
        atMinimumReason(node.group()).ifPresent(reasons::add);
        if (reasons.isEmpty()) {
            markLeaving(node);
            placement.onRevert(() -> markStaying(node));
        }
        return reasons;
    }

    /** Counts the node out of its group, unless that has been done, and offers it no more pods. */
    public void markLeaving(NodeState node) {
        destinations.remove(capacity.host(node));
        count(node, -1);
    }

    public void markStaying(NodeState node) {
        if (node.usable() && !node.failing()) {
            destinations.add(capacity.host(node));
        }
        count(node, 1);
    }

    public int staying(GroupState group) {
        return staying.getOrDefault(group, 0);
    }

    /** Counts the group's nodes that are leaving, or chosen to, and whose machines are still part of its size. */
    int leavingCount(GroupState group) {
        return (int) group.nodes().stream()
                        .filter(node -> !node.machineDeleting())
                        .count()
                - staying(group);
    }

    int stayingInZoneOf(NodeState node) {
        return stayingInZone.getOrDefault(Zone.of(node), 0);
    }

    SimilarGroupKey similarityOf(GroupState group) {
        return similarity.computeIfAbsent(group, SimilarGroupKey::of);
    }

    /** Counts the nodes that stay in this one's zone, in its own group and in all similar groups. */
    int stayingSimilarInZoneOf(NodeState node) {
        return stayingSimilar(node.group()).getOrDefault(node.zone(), 0);
    }

    private Map<String, Integer> stayingSimilar(GroupState group) {
        return stayingSimilarByGroup.computeIfAbsent(
                group, unused -> stayingSimilar.computeIfAbsent(similarityOf(group), like -> new HashMap<>()));
    }

    private void count(NodeState node, int change) {
        if (!(change > 0 ? stayingNodes.add(node) : stayingNodes.remove(node))) {
            return;
        }
        stayingSimilar(node.group()).merge(node.zone(), change, Integer::sum);
        staying.merge(node.group(), change, Integer::sum);
        stayingInZone.merge(Zone.of(node), change, Integer::sum);
    }
}
