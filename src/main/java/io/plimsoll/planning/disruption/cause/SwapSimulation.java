package io.plimsoll.planning.disruption.cause;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.scaleup.NewNodePacker;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Carries a swap out in the placement, where the packer says how many new nodes it really takes. */
final class SwapSimulation {
    private final RemovalSimulation simulation;
    private final NodePurchases purchases;
    private final Placement placement;
    private final NewNodePacker packer;

    SwapSimulation(Capacity capacity, NodePurchases purchases, RemovalSimulation simulation) {
        this.simulation = simulation;
        this.purchases = purchases;
        this.placement = capacity.placement();
        this.packer = new NewNodePacker(capacity, purchases);
    }

    /** Returns the swap with its real count. Empty if the nodes cannot go, or their pods do not all find room. */
    Optional<Swap> quote(Swap swap) {
        return placement.tryAndRevert(() -> attempt(swap));
    }

    /** Buys the nodes and moves the pods, if that goes as quoted. */
    boolean make(Swap quoted) {
        GroupState group = quoted.slice().group();
        if (group.chargedAmong(quoted.count(), purchases.count(group)) > group.chargedAmong(quoted.count(), 0)) {
            // This pass has used the prepaid nodes that the saving counts on.
            return false;
        }
        try (Placement.Fork fork = placement.fork()) {
            boolean asQuoted = attempt(quoted)
                    .filter(real -> real.count() == quoted.count())
                    .isPresent();
            if (asQuoted) {
                fork.keep();
            }
            return asQuoted;
        }
    }

    private Optional<Swap> attempt(Swap swap) {
        List<List<Pod>> byNode = new ArrayList<>();
        for (Candidate candidate : swap.nodes()) {
            if (!simulation.tryToLeave(candidate.node()).isEmpty()) {
                return Optional.empty();
            }
            byNode.add(simulation.vacate(candidate.node()));
        }
        List<Pod> pods = byNode.stream().flatMap(List::stream).toList();
        List<Host> bought = buyFor(withoutFreeRoom(pods, swap.spare()), swap);
        if (bought.isEmpty()) {
            return Optional.empty();
        }
        if (!allFindRoom(byNode, bought, swap.spare())) {
            // The packer is tighter than the scheduler, which may need one node more.
            if (!purchases.blockers(swap.slice()).isEmpty()) {
                return Optional.empty();
            }
            bought.add(purchases.buy(swap.slice(), zoneOf(bought.get(0), swap.slice()), swap.asCause()));
            if (!allFindRoom(byNode, bought, swap.spare())) {
                return Optional.empty();
            }
        }
        return Optional.of(swap.taking(bought.size()));
    }

    /**
     * Returns the pods that the free room does not take. If it takes all, it returns all: whether a node may go with
     * nothing in its place is for the utilisation threshold to say.
     */
    private List<Pod> withoutFreeRoom(List<Pod> pods, List<Host> spare) {
        List<Pod> left = placement.tryAndRevert(() -> {
            List<Pod> unplaced = new ArrayList<>();
            for (Pod pod : pods) {
                if (placement.placeOnFirst(pod, spare).isEmpty()) {
                    unplaced.add(pod);
                }
            }
            return unplaced;
        });
        return left.isEmpty() ? pods : left;
    }

    /** Buys the nodes that the pods take, and returns them empty. Returns none unless they take all the pods. */
    private List<Host> buyFor(List<Pod> pods, Swap swap) {
        Map<String, Host> places = packer.packNodeByNode(
                pods.stream().sorted(Capacity.LARGEST_FIRST).toList(), swap.slice(), swap.asCause());
        if (places.size() < pods.size()) {
            return List.of();
        }
        Set<Host> hosts = new LinkedHashSet<>();
        for (Pod pod : pods) {
            Host host = requireNonNull(places.get(pod.uid()));
            placement.remove(pod, host);
            hosts.add(host);
        }
        return new ArrayList<>(hosts);
    }

    private static Map<String, String> zoneOf(Host host, SliceState slice) {
        List<Map<String, String>> zones = slice.resolvedTemplate().zones();
        return zones.stream()
                .filter(zone -> host.facts().labels().entrySet().containsAll(zone.entrySet()))
                .findFirst()
                .orElse(zones.get(0));
    }

    /**
     * Places the pods one old node at a time, the new nodes first, as their drains will be planned. It places none unless
     * they all fit that way, and the scheduler is likely to find room for them too.
     */
    private boolean allFindRoom(List<List<Pod>> byNode, List<Host> bought, List<Host> spare) {
        List<Host> hosts = Stream.concat(bought.stream(), spare.stream()).toList();
        if (!new DrainForecast(placement, hosts).placesAll(byNode)) {
            return false;
        }
        try (Placement.Fork fork = placement.fork()) {
            List<Pod> secondTry = new ArrayList<>();
            for (Pod pod : byNode.stream().flatMap(List::stream).toList()) {
                if (placement.placeOnFirst(pod, hosts).isEmpty()) {
                    secondTry.add(pod);
                }
            }
            boolean placed = secondTry.stream()
                    .allMatch(pod -> placement.placeOnFirst(pod, hosts).isPresent());
            if (placed) {
                fork.keep();
            }
            return placed;
        }
    }
}
