package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds swaps that can all be made together, within a step limit. A step is one pod tried on new nodes. */
final class SwapSearch {
    private static final int STEPS_PER_SWEEP = 2_000;
    private static final int MOST_NODES_IN_A_SWAP = 8;

    /** An odd number with well-mixed bits, so that successive minutes begin far apart. */
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final Disruption disruption;
    private final NodePurchases purchases;
    private final SwapEstimator estimator;
    private final SwapSimulation swapSimulation;
    private final SpareRoom spareRoom;
    private final Map<String, Integer> nodesInZone = new HashMap<>();
    private final List<Swap> found = new ArrayList<>();
    private int packed;

    SwapSearch(Disruption disruption, SwapSimulation swapSimulation) {
        this.disruption = disruption;
        this.purchases = disruption.purchases();
        this.estimator = new SwapEstimator(disruption.model(), disruption.capacity());
        this.swapSimulation = swapSimulation;
        this.spareRoom =
                new SpareRoom(disruption.capacity(), disruption.simulation().destinations());
        ClusterModel model = disruption.model();
        Set<String> going = model.replacementHistory().running().stream()
                .flatMap(replacement -> replacement.oldNodes().stream())
                .collect(Collectors.toSet());
        model.nodes().stream()
                .filter(node -> !disruption.plan().isDraining(node) && !going.contains(node.uid()))
                .forEach(node -> nodesInZone.merge(node.zone(), 1, Integer::sum));
        model.slices()
                .forEach(slice ->
                        nodesInZone.merge(zoneOf(slice), model.upcoming().expectedCount(slice), Integer::sum));
    }

    /**
     * Returns the swaps, and leaves the placement as it was. A node that an obstacle keeps from a cheaper slice gets
     * that as a reason. The second sweep begins elsewhere each minute, so that nodes without a swap cannot hide those
     * behind them for ever.
     */
    List<Swap> among(List<Candidate> likeliestFirst) {
        return disruption.capacity().placement().tryAndRevert(() -> {
            List<Candidate> left = sweep(likeliestFirst);
            if (!left.isEmpty()) {
                long minute = disruption.model().now().getEpochSecond() / 60;
                Collections.rotate(left, Math.floorMod(Long.hashCode(minute * SCATTER), left.size()));
                sweep(left);
            }
            return found;
        });
    }

    /** Returns the nodes that it did not get to. */
    private List<Candidate> sweep(List<Candidate> nodes) {
        Deque<Candidate> left = new ArrayDeque<>(nodes);
        int lastStep = steps() + STEPS_PER_SWEEP;
        while (!left.isEmpty() && steps() < lastStep) {
            String zone = left.getFirst().node().zone();
            List<Candidate> sameZone = left.stream()
                    .filter(candidate -> candidate.node().zone().equals(zone))
                    .limit(MOST_NODES_IN_A_SWAP)
                    .toList();
            left.removeFirst();

            best(sameZone, lastStep).ifPresent(swap -> {
                Set<Host> involved = make(swap);
                left.removeIf(candidate -> involved.contains(hostOf(candidate)));
            });
        }
        return new ArrayList<>(left);
    }

    /** Makes the swap, and returns the nodes that can be in no other: those that go, and those that take some of their pods. */
    private Set<Host> make(Swap swap) {
        Map<Host, Integer> podsBefore = new HashMap<>();
        swap.spare().forEach(host -> podsBefore.put(host, host.pods().size()));
        Set<Host> involved = new HashSet<>();
        if (swapSimulation.make(swap)) {
            found.add(swap);
            nodesInZone.merge(swap.nodes().get(0).node().zone(), -swap.nodes().size(), Integer::sum);
            nodesInZone.merge(zoneOf(swap.slice()), swap.count(), Integer::sum);
            swap.nodes().forEach(spareRoom::withdraw);
            swap.nodes().forEach(candidate -> involved.add(hostOf(candidate)));
            swap.spare().stream()
                    .filter(host -> host.pods().size() > podsBefore.getOrDefault(host, 0))
                    .forEach(involved::add);
        }
        return involved;
    }

    private Host hostOf(Candidate candidate) {
        return disruption.capacity().host(candidate.node());
    }

    /**
     * Returns the best swap for the first node. Estimates are optimistic, so it stops at the first that
     * cannot win.
     */
    private Optional<Swap> best(List<Candidate> sameZone, int lastStep) {
        Swap best = null;
        Set<Reason> obstacles = new LinkedHashSet<>();
        int packedBefore = packed;
        List<Host> spare = spareRoom.around(sameZone.get(0));
        for (Swap prospect : estimator.prospects(sameZone, spare)) {
            if ((packed > packedBefore && steps() >= lastStep) || !beats(prospect, best)) {
                break;
            }
            // Whatever spoiled an offer is likely to spoil one with nearly the same nodes.
            int mostNodes = sameZone.size();
            for (Swap offer : estimator.of(sameZone, prospect.slice(), spare)) {
                List<Reason> against = obstacles(offer);
                obstacles.addAll(against);
                if (against.isEmpty() && offer.nodes().size() <= mostNodes && beats(offer, best)) {
                    mostNodes = offer.nodes().size() / 2;
                    best = better(offer, best);
                }
            }
        }
        if (best == null) {
            disruption.plan().addReasons(sameZone.get(0).node(), List.copyOf(obstacles));
        }
        return Optional.ofNullable(best);
    }

    /**
     * Returns the offer as the packer prices it, if that still saves enough and beats the other. Otherwise returns the
     * other.
     */
    private @Nullable Swap better(Swap offer, @Nullable Swap other) {
        if (!keepsZonesEven(offer)) {
            return other;
        }
        packed += offer.nodes().stream()
                .mapToInt(candidate -> 1 + candidate.toEvict().size())
                .sum();
        return swapSimulation
                .quote(offer)
                .filter(real -> estimator.savesEnough(real) && keepsZonesEven(real) && beats(real, other))
                .orElse(other);
    }

    private List<Reason> obstacles(Swap offer) {
        SliceState slice = offer.slice();
        List<Reason> reasons = new ArrayList<>(purchases.blockers(slice));
        reasons.addAll(slice.group().scaleDownBlockers());
        disruption.model().replacementHistory().backoffOf(slice).ifPresent(reasons::add);
        offer.estimatedGroups()
                .map(group -> ReasonCode.PRICE_UNKNOWN.about(
                        group.subject(),
                        "Group %s has no hourlyPrice, and no node is replaced on an estimate.".formatted(group.name())))
                .forEach(reasons::add);
        return reasons;
    }

    /**
     * Allows a move to another zone only if that is then no fuller than the old one was, and no workload loses a zone.
     */
    private boolean keepsZonesEven(Swap swap) {
        String from = swap.nodes().get(0).node().zone();
        String to = zoneOf(swap.slice());
        if (from.isEmpty() || from.equals(to)) {
            return true;
        }
        List<NodeState> old = swap.nodes().stream().map(Candidate::node).toList();
        return to.isEmpty()
                ? disruption.simulation().zoneEmptiedWithout(old).isEmpty()
                : nodesInZone.getOrDefault(to, 0) + swap.count() <= nodesInZone.getOrDefault(from, 0)
                        && disruption.simulation().lastInZoneOn(old).isEmpty();
    }

    private int steps() {
        return packed + estimator.steps();
    }

    private static boolean beats(Swap swap, @Nullable Swap other) {
        return other == null || Swap.BEST_FIRST.compare(swap, other) < 0;
    }

    /** Returns the slice's zone, or an empty string where the cloud picks it. */
    private static String zoneOf(SliceState slice) {
        return slice.resolvedTemplate().template().labels().getOrDefault(Node.ZONE_LABEL, "");
    }
}
