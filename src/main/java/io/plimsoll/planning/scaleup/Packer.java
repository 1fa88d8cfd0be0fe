package io.plimsoll.planning.scaleup;

import io.plimsoll.model.cluster.Demands;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.survey.Capacity;
import io.plimsoll.planning.survey.Group;
import io.plimsoll.planning.survey.Price;
import io.plimsoll.planning.survey.SliceState;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Buys nodes for pods, one node at a time. For the first pod left, each slice that can take it is filled with that pod
 * and as many of the others as fit. The highest priority wins, then the lowest price for what the node would hold,
 * then the smallest slice, which keeps zones even.
 */
public final class Packer {
    /** Lets pods without requests count for something. */
    private static final double LEAST_WORTH = 1e-6;

    private static final Comparator<Offer> BEST_FIRST = Comparator.comparingInt(
                    (Offer offer) -> -offer.slice().group().settings().priority())
            .thenComparingDouble(Offer::pricePerWorth)
            .thenComparingInt(Offer::size);

    private final Capacity capacity;
    private final Placement placement;
    private final Purchases purchases;

    private record Offer(SliceState slice, double pricePerWorth, int size) {}

    public Packer(Capacity capacity, Purchases purchases) {
        this.capacity = capacity;
        this.placement = capacity.placement();
        this.purchases = purchases;
    }

    /**
     * Places the pods, in their order, on new nodes of the given slices.
     *
     * @return where each pod went, by UID; a pod that no slice can help is left out
     */
    public Map<String, Host> pack(List<Pod> pods, List<SliceState> slices, Function<Pod, Reason> cause) {
        Map<Demands, Deque<Pod>> batches = new LinkedHashMap<>();
        pods.forEach(pod -> batches.computeIfAbsent(pod.demands(), unused -> new ArrayDeque<>())
                .add(pod));
        Deque<Deque<Pod>> left = new ArrayDeque<>(batches.values());
        Map<String, Host> placed = new HashMap<>();
        while (!left.isEmpty()) {
            Pod first = left.getFirst().peek();
            Optional<Offer> best = first == null ? Optional.empty() : bestOffer(first, left, slices);
            if (first == null || best.isEmpty()) {
                left.removeFirst();
                continue;
            }
            Host host = purchases.buy(best.get().slice(), cause.apply(first));
            fill(host, left).forEach(pod -> placed.put(pod.uid(), host));
            for (Deque<Pod> batch : left) {
                while (!batch.isEmpty() && placed.containsKey(batch.getFirst().uid())) {
                    batch.removeFirst();
                }
            }
        }
        return placed;
    }

    /** Every reason why a new node of these groups is no answer for the pod. */
    public List<Reason> objections(Pod pod, List<Group> groups) {
        List<Reason> reasons = new ArrayList<>();
        for (Group group : groups) {
            reasons.addAll(group.growthStops());
            for (SliceState slice : group.slices()) {
                Purchases.lacksTemplate(slice).ifPresentOrElse(reasons::add, () -> reasons.addAll(misfits(pod, slice)));
                reasons.addAll(purchases.obstacles(slice));
            }
        }
        return reasons.stream().distinct().toList();
    }

    private List<Reason> misfits(Pod pod, SliceState slice) {
        return placement.misfits(pod, capacity.blank(slice)).stream()
                .map(misfit -> misfit.code()
                        .about(
                                slice.group().subject(),
                                "A new node of %s %s.".formatted(slice.title(), misfit.detail())))
                .toList();
    }

    private Optional<Offer> bestOffer(Pod first, Collection<Deque<Pod>> left, List<SliceState> slices) {
        List<Offer> offers = new ArrayList<>();
        for (SliceState slice : slices) {
            Host host = capacity.blank(slice);
            if (slice.blueprint().template().sized()
                    && placement.fits(first, host)
                    && purchases.obstacles(slice).isEmpty()) {
                double worth = placement.trial(() -> fill(host, left)).stream()
                        .mapToDouble(pod -> Price.worth(pod.demands().requests()) + LEAST_WORTH)
                        .sum();
                offers.add(new Offer(
                        slice, slice.blueprint().price().hourly().doubleValue() / worth, purchases.sizeOf(slice)));
            }
        }
        return offers.stream().min(BEST_FIRST);
    }

    private List<Pod> fill(Host host, Collection<Deque<Pod>> batches) {
        List<Pod> taken = new ArrayList<>();
        for (Deque<Pod> batch : batches) {
            for (Pod pod : batch) {
                if (!placement.fits(pod, host)) {
                    break;
                }
                placement.place(pod, host);
                taken.add(pod);
            }
        }
        return taken;
    }
}
