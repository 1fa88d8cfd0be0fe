package io.plimsoll.planning.disruption.cause;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.node.Resources;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.planning.template.ResolvedTemplate;
import io.plimsoll.scheduling.Host;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Estimates, mostly by adding up requests, which swaps could save enough. It takes the new nodes to be perfectly full. */
final class SwapEstimator {
    /** So many comparisons of a pod with free room take as long as trying one pod on new nodes. */
    private static final int SUMS_PER_STEP = 200;

    private final Capacity capacity;
    private final ClusterModel model;
    private final int minSavingsPercent;
    private final Map<NodeState, List<Load>> podLoads = new HashMap<>();

    /** What is left for new nodes, by the nodes that go. It holds only for the latest first node. */
    private final Map<List<NodeState>, Load> remainders = new HashMap<>();

    private final Map<SliceState, Load> rooms = new LinkedHashMap<>();
    private final Map<Pairing, Boolean> suited = new HashMap<>();
    private int steps;
    private long sums;

    private record Load(long cpu, long memory, double price) {
        static final Load NONE = new Load(0, 0, 0);

        Load plus(Load other) {
            return new Load(cpu + other.cpu, memory + other.memory, price + other.price);
        }

        int nodesLike(Load room) {
            return (int) Math.max(1, Math.ceil(Math.max((double) cpu / room.cpu, (double) memory / room.memory)));
        }
    }

    private record Pairing(NodeState node, SliceState slice) {}

    SwapEstimator(ClusterModel model, Capacity capacity) {
        this.capacity = capacity;
        this.model = model;
        this.minSavingsPercent = model.snapshot().policy().scaleDown().savings().minSavingsPercent();
        for (SliceState slice : model.slices()) {
            ResolvedTemplate resolved = slice.resolvedTemplate();
            Resources whole = resolved.template().allocatable();
            Resources overhead = resolved.overhead();
            Load room = new Load(
                    whole.get(Resources.CPU) - overhead.get(Resources.CPU),
                    whole.get(Resources.MEMORY) - overhead.get(Resources.MEMORY),
                    slice.prices().recentHighOf(1).doubleValue());
            // A node that turns out to be of no use must be able to go again.
            if (room.cpu() > 0
                    && room.memory() > 0
                    && slice.group().policy().scaleDown().enabled()) {
                rooms.put(slice, room);
            }
        }
    }

    /** Returns the best swap that each slice could offer the first node, by arithmetic alone, best first. */
    List<Swap> prospects(List<Candidate> sameZone, List<Host> spare) {
        remainders.clear();
        return rooms.keySet().stream()
                .filter(slice -> mayReplace(slice, sameZone.get(0).group()))
                .flatMap(slice ->
                        promising(sameZone, slice, spare, candidate -> true).stream().min(Swap.BEST_FIRST).stream())
                .sorted(Swap.BEST_FIRST)
                .toList();
    }

    /**
     * Returns the swaps for this slice of the first node alone, the first two, the first three and so on, best first.
     */
    List<Swap> of(List<Candidate> sameZone, SliceState slice, List<Host> spare) {
        return suits(slice, sameZone.get(0))
                ? promising(sameZone, slice, spare, candidate -> suits(slice, candidate)).stream()
                        .sorted(Swap.BEST_FIRST)
                        .toList()
                : List.of();
    }

    boolean savesEnough(Swap swap) {
        return swap.savesAtLeast(minSavingsPercent);
    }

    /** Returns how many pods have been tried on new nodes so far. */
    int steps() {
        return steps + (int) (sums / SUMS_PER_STEP);
    }

    /** Real nodes are bought only for drains that can really start, and observed groups serve only observed drains. */
    private static boolean mayReplace(SliceState slice, GroupState old) {
        GroupState group = slice.group();
        return !group.equals(old)
                && group.observedOnly() == old.observedOnly()
                && group.settings().priority() >= old.settings().priority();
    }

    private List<Swap> promising(
            List<Candidate> sameZone, SliceState slice, List<Host> spare, Predicate<Candidate> suitable) {
        List<Candidate> nodes = sameZone.stream()
                .filter(candidate -> mayReplace(slice, candidate.group()) && suitable.test(candidate))
                .toList();
        Load room = requireNonNull(rooms.get(slice));
        List<Swap> swaps = new ArrayList<>();

        double price = 0;
        for (int i = 0; i < nodes.size(); i++) {
            List<Candidate> going = nodes.subList(0, i + 1);
            price += nodes.get(i).hourlyPrice().doubleValue();
            if (room.price() < price) {
                int count = remainder(going, spare).nodesLike(room);
                if (count * room.price() < price) {
                    swaps.add(new Swap(going, slice, count, without(going, spare)));
                }
            }
        }
        swaps.removeIf(swap -> !savesEnough(swap));
        return swaps;
    }

    /** Whether each of the node's pods could be alone on a new node of the slice. */
    private boolean suits(SliceState slice, Candidate candidate) {
        return suited.computeIfAbsent(new Pairing(candidate.node(), slice), unused -> {
            steps += 1 + candidate.toEvict().size();
            return slice.resolvedTemplate().zones().stream()
                    .anyMatch(zone -> capacity.tryOnNewNode(
                            slice,
                            zone,
                            host -> candidate.toEvict().stream()
                                    .filter(pod -> !pod.demands().expendable())
                                    .noneMatch(pod -> capacity.placement().canNeverFit(pod, host))));
        });
    }

    private List<Host> without(List<Candidate> going, List<Host> spare) {
        List<Host> staying = new ArrayList<>(spare);
        going.forEach(candidate -> staying.remove(capacity.host(candidate.node())));
        return staying;
    }

    /** Adds up the nodes' pods that find no free room. If they all find some, the nodes' pods are all left for new ones. */
    private Load remainder(List<Candidate> going, List<Host> spare) {
        return remainders.computeIfAbsent(going.stream().map(Candidate::node).toList(), nodes -> {
            List<Host> hosts = without(going, spare);
            long[] cpu = hosts.stream()
                    .mapToLong(host -> capacity.placement().free(host, Resources.CPU))
                    .toArray();
            long[] memory = hosts.stream()
                    .mapToLong(host -> capacity.placement().free(host, Resources.MEMORY))
                    .toArray();
            Load all = Load.NONE;
            Load left = Load.NONE;
            for (NodeState node : nodes) {
                for (Load pod : podLoads.computeIfAbsent(node, this::podLoads)) {
                    int host = 0;
                    while (host < cpu.length && (cpu[host] < pod.cpu() || memory[host] < pod.memory())) {
                        host++;
                    }
                    sums += host;
                    all = all.plus(pod);
                    if (host == cpu.length) {
                        left = left.plus(pod);
                    } else {
                        cpu[host] -= pod.cpu();
                        memory[host] -= pod.memory();
                    }
                }
            }
            return left.equals(Load.NONE) ? all : left;
        });
    }

    /** Returns the requests of the node's pods, largest first, including those that this pass has planned onto it. */
    private List<Load> podLoads(NodeState node) {
        return capacity.host(node).pods().stream()
                .filter(pod -> !pod.daemonOrStatic() && !Capacity.replacementExists(pod, model.now()))
                .sorted(Capacity.LARGEST_FIRST)
                .map(pod -> new Load(
                        pod.demands().requests().get(Resources.CPU),
                        pod.demands().requests().get(Resources.MEMORY),
                        0))
                .toList();
    }
}
