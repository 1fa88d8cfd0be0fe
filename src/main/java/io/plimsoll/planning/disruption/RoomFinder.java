package io.plimsoll.planning.disruption;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.scaleup.NewNodePacker;
import io.plimsoll.planning.scaleup.Surge;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds room for a node's pods: on the nodes that stay, then on those that are on their way, then on new ones. */
final class RoomFinder {
    private final Disruption disruption;
    private final Capacity capacity;
    private final Placement placement;
    private final RemovalSimulation simulation;
    private final DrainTerms terms;
    private final Reason reason;
    private final int maxSurge;

    /** @param reasons what the drain must wait for if room was found, and otherwise why there is none */
    record Result(boolean found, List<Reason> reasons) {}

    RoomFinder(Disruption disruption, DrainTerms terms, Reason reason, int maxSurge) {
        this.disruption = disruption;
        this.capacity = disruption.capacity();
        this.placement = capacity.placement();
        this.simulation = disruption.simulation();
        this.terms = terms;
        this.reason = reason;
        this.maxSurge = maxSurge;
    }

    /** Moves the pods in the placement and buys what the terms allow. If there is no room, nothing is moved or bought. */
    Result find(NodeState node, Set<Host> avoided) {
        return withSurge(node, () -> findOrBuy(node, avoided));
    }

    /** Buys a node like this one, and then finds room for its pods. If there is none, nothing is moved or bought. */
    Result findBesideNewNode(NodeState node) {
        return withSurge(node, () -> {
            try (Placement.Fork fork = placement.fork()) {
                disruption.purchases().buy(node.slice(), zoneOf(node), reason);
                Result result = placePods(node, Set.of());
                if (result.found()) {
                    fork.keep();
                }
                return result;
            }
        });
    }

    /** Returns why no node like this one can be bought now. */
    List<Reason> purchaseBlockers(NodeState node) {
        return withSurge(node, () -> disruption.purchases().blockers(node.slice()));
    }

    private <T> T withSurge(NodeState node, Supplier<T> purchase) {
        if (!terms.has(DrainTerms.Term.SURGES)) {
            return purchase.get();
        }
        Surge surge = new Surge(node.slice(), maxSurge, simulation.leavingCount(node.group()));
        return disruption.purchases().withSurge(surge, purchase);
    }

    private Result findOrBuy(NodeState node, Set<Host> avoided) {
        GroupState group = node.group();
        if (terms.buysRoom()
                && disruption.jobWaits().anyReopenableOutside(group)
                && placement.tryAndRevert(() -> wouldBuy(node, avoided))) {
            disruption.jobWaits().reopenOutside(group, reason);
            return new Result(
                    false,
                    List.of(ReasonCode.WAITING_FOR_ROOM.about(
                            group.subject(), "The drain waits for closed nodes to be opened, before any is bought.")));
        }
        try (Placement.Fork fork = placement.fork()) {
            List<Reason> belowMinimum = buyForMinimum(node);
            Result result = belowMinimum.isEmpty() ? placePods(node, avoided) : new Result(false, belowMinimum);
            if (result.found()) {
                fork.keep();
            }
            return result;
        }
    }

    /** Returns the wait for the node that keeps the group at its minimum. The leaving node is already counted out. */
    List<Reason> minimumSizeWaits(NodeState node) {
        return growsOwnGroup()
                        && stayingWithoutUpcoming(node.group())
                                < node.group().bounds().minSize()
                ? List.of(DrainStarter.waitingForRoomReason(node.slice()))
                : List.of();
    }

    /** Buys a node in place of one that its group cannot spare, or returns why that is not possible. */
    private List<Reason> buyForMinimum(NodeState node) {
        GroupState group = node.group();
        long upcoming =
                upcoming(group).filter(host -> groupOf(host).equals(group)).count();
        if (!growsOwnGroup()
                || stayingWithoutUpcoming(group) + upcoming > group.bounds().minSize()) {
            return List.of();
        }
        List<Reason> obstacles = new ArrayList<>(disruption.purchases().blockers(node.slice()));
        obstacles.addAll(group.scaleDownBlockers());
        if (obstacles.isEmpty()) {
            disruption.purchases().buy(node.slice(), zoneOf(node), reason);
        } else {
            simulation.atMinimumReason(group).ifPresent(atMinimum -> obstacles.add(0, atMinimum));
        }
        return obstacles;
    }

    /** Returns the labels of the node's zone if its slice spans several, and otherwise of the first. */
    private static Map<String, String> zoneOf(NodeState node) {
        List<Map<String, String>> zones = node.slice().resolvedTemplate().zones();
        return zones.stream()
                .filter(zone -> node.zone().equals(zone.get(Node.ZONE_LABEL)))
                .findFirst()
                .orElse(zones.get(0));
    }

    private Result placePods(NodeState node, Set<Host> avoided) {
        Result withPurchases = terms.buysRoom() ? placeOrBuy(node, avoided) : new Result(false, List.of());
        if (withPurchases.found()) {
            return withPurchases;
        }
        List<Reason> noRoom = simulation.reschedule(node, terms);
        // A request that strands pods gets here only if room may yet be bought for them.
        boolean strands = !terms.has(DrainTerms.Term.STRANDS_PODS)
                && terms.mayStrandPods(node.group().policy().scaleDown().drain());
        return noRoom.isEmpty() || strands
                ? new Result(true, List.of())
                : new Result(
                        false,
                        Stream.concat(noRoom.stream(), withPurchases.reasons().stream())
                                .toList());
    }

    private boolean wouldBuy(NodeState node, Set<Host> avoided) {
        int upcoming = capacity.upcoming(/* withObserved= */ false).size();
        return placeOrBuy(node, avoided).found()
                && capacity.upcoming(/* withObserved= */ false).size() > upcoming;
    }

    private Result placeOrBuy(NodeState node, Set<Host> avoided) {
        GroupState own = node.group();
        List<GroupState> groups = disruption.model().groups().stream()
                .filter(group -> growsOwnGroup() || !group.equals(own))
                .toList();
        List<Host> hosts = new ArrayList<>(simulation.destinations());
        hosts.remove(capacity.host(node));
        hosts.removeAll(avoided);
        upcoming(own).filter(host -> groups.contains(groupOf(host))).forEach(hosts::add);
        try (Placement.Fork fork = placement.fork()) {
            List<Host> used = new ArrayList<>();
            List<Pod> unplaced = new ArrayList<>();
            for (Pod pod : simulation.vacate(node)) {
                placement.placeOnFirst(pod, hosts).ifPresentOrElse(used::add, () -> unplaced.add(pod));
            }
            NewNodePacker packer = new NewNodePacker(capacity, disruption.purchases());
            Map<String, Host> bought = packer.pack(unplaced, growable(groups, own), hosts, pod -> reason);
            for (Pod pod : unplaced) {
                Host host = bought.get(pod.uid());
                if (host != null) {
                    used.add(host);
                    continue;
                }
                List<Reason> objections = new ArrayList<>(packer.whyNoNewNode(pod, groups));
                if (!terms.has(DrainTerms.Term.STRANDS_PODS) || mayBuyLater(objections)) {
                    if (!own.observedOnly()) {
                        groups.forEach(group -> objections.addAll(group.observeOnlyReasons()));
                    }
                    return new Result(false, objections);
                }
            }
            fork.keep();
            return new Result(
                    true,
                    used.stream()
                            .flatMap(host -> capacity.sliceIfUpcoming(host).stream())
                            .distinct()
                            .map(DrainStarter::waitingForRoomReason)
                            .toList());
        }
    }

    private static boolean mayBuyLater(List<Reason> objections) {
        return objections.stream()
                .map(Reason::code)
                .anyMatch(code -> code == ReasonCode.SURGE_LIMIT_REACHED || code == ReasonCode.PLAN_CUT_SHORT);
    }

    /** Real nodes are bought only for drains that can really start, and observed groups serve only observed drains. */
    private static List<SliceState> growable(List<GroupState> groups, GroupState own) {
        return groups.stream()
                .filter(group -> group.observedOnly() == own.observedOnly()
                        && own.scaleDownBlockers().isEmpty())
                .flatMap(group -> group.slices().stream())
                .toList();
    }

    private boolean growsOwnGroup() {
        return terms.room() == DrainTerms.Room.BUY_IN_ANY_GROUP;
    }

    private long stayingWithoutUpcoming(GroupState group) {
        return simulation.staying(group)
                - group.nodes().stream()
                        .filter(node ->
                                capacity.sliceIfUpcoming(capacity.host(node)).isPresent())
                        .count();
    }

    private Stream<Host> upcoming(GroupState own) {
        return capacity.upcoming(own.observedOnly()).stream();
    }

    private GroupState groupOf(Host upcoming) {
        return capacity.sliceIfUpcoming(upcoming).orElseThrow().group();
    }
}
