package io.plimsoll.planning.disruption.cause;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.planning.template.ResolvedTemplate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Estimates, mostly by adding up requests, which swaps could save enough. Each count of new nodes is a lower bound. */
final class SwapEstimator {
    private final Capacity capacity;
    private final ClusterModel model;
    private final int minSavingsPercent;
    private final Map<NodeState, Load> loads = new HashMap<>();
    private final Map<SliceState, Load> rooms = new LinkedHashMap<>();
    private final Map<Pairing, Boolean> suited = new HashMap<>();
    private int steps;

    private record Load(long cpu, long memory, double price) {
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
    List<Swap> prospects(List<Candidate> sameZone) {
        return rooms.keySet().stream()
                .filter(slice -> mayReplace(slice, sameZone.get(0).group()))
                .flatMap(slice -> promising(sameZone, slice, candidate -> true).stream().min(Swap.BEST_FIRST).stream())
                .sorted(Swap.BEST_FIRST)
                .toList();
    }

    /**
     * Returns the swaps for this slice of the first node alone, the first two, the first three and so on, best first.
     */
    List<Swap> of(List<Candidate> sameZone, SliceState slice) {
        return suits(slice, sameZone.get(0))
                ? promising(sameZone, slice, candidate -> suits(slice, candidate)).stream()
                        .sorted(Swap.BEST_FIRST)
                        .toList()
                : List.of();
    }

    boolean savesEnough(Swap swap) {
        return swap.savesAtLeast(minSavingsPercent);
    }

    /** Returns how many pods have been tried on new nodes so far. */
    int steps() {
        return steps;
    }

    /** Real nodes are bought only for drains that can really start, and observed groups serve only observed drains. */
    private static boolean mayReplace(SliceState slice, GroupState old) {
        GroupState group = slice.group();
        return !group.equals(old)
                && group.observedOnly() == old.observedOnly()
                && group.settings().priority() >= old.settings().priority();
    }

    private List<Swap> promising(List<Candidate> sameZone, SliceState slice, Predicate<Candidate> suitable) {
        List<Candidate> nodes = sameZone.stream()
                .filter(candidate -> mayReplace(slice, candidate.group()) && suitable.test(candidate))
                .toList();
        Load room = requireNonNull(rooms.get(slice));
        List<Swap> swaps = new ArrayList<>();
        Load total = new Load(0, 0, 0);
        for (int i = 0; i < nodes.size(); i++) {
            total = total.plus(loads.computeIfAbsent(nodes.get(i).node(), this::load));
            int count = total.nodesLike(room);
            if (count * room.price() < total.price()) {
                swaps.add(new Swap(nodes.subList(0, i + 1), slice, count));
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

    /** Adds up the node's pods, including those that this pass has planned onto it. */
    private Load load(NodeState node) {
        long cpu = 0;
        long memory = 0;
        for (Pod pod : capacity.host(node).pods()) {
            if (!pod.daemonOrStatic() && !Capacity.replacementExists(pod, model.now())) {
                cpu += pod.demands().requests().get(Resources.CPU);
                memory += pod.demands().requests().get(Resources.MEMORY);
            }
        }
        return new Load(cpu, memory, node.slice().prices().recentLowOf(node).doubleValue());
    }
}
