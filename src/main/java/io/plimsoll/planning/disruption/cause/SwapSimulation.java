package io.plimsoll.planning.disruption.cause;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.scaleup.NewNodePacker;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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

    /** Returns the swap with its real count. Empty if the nodes cannot go, or their pods do not all fit on new ones. */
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
        List<Pod> pods = new ArrayList<>();
        for (Candidate candidate : swap.nodes()) {
            if (!simulation.tryToLeave(candidate.node()).isEmpty()) {
                return Optional.empty();
            }
            pods.addAll(simulation.vacate(candidate.node()));
        }
        int before = purchases.count(swap.slice().group());
        Map<String, Host> places = packer.packNodeByNode(
                pods.stream().sorted(Capacity.LARGEST_FIRST).toList(), swap.slice(), swap.asCause());
        int count = purchases.count(swap.slice().group()) - before;
        return count > 0 && places.size() == pods.size() && fitNodeByNode(pods, places)
                ? Optional.of(swap.taking(count))
                : Optional.empty();
    }

    /** Whether the pods also fit when placed one old node at a time, as their drains will place them. */
    private boolean fitNodeByNode(List<Pod> pods, Map<String, Host> places) {
        Set<Host> hosts = new LinkedHashSet<>();
        for (Pod pod : pods) {
            Host host = requireNonNull(places.get(pod.uid()));
            placement.remove(pod, host);
            hosts.add(host);
        }
        List<Pod> secondTry = new ArrayList<>();
        for (Pod pod : pods) {
            if (placement.placeOnFirst(pod, hosts).isEmpty()) {
                secondTry.add(pod);
            }
        }
        return secondTry.stream()
                .allMatch(pod -> placement.placeOnFirst(pod, hosts).isPresent());
    }
}
