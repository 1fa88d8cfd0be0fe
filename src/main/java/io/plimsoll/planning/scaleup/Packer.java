package io.plimsoll.planning.scaleup;

import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.PodShape;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.survey.Blueprint;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Buys nodes for pods, one node at a time. For the first pod left, each slice that can take it is filled with that pod
 * and as many of the others as fit. The highest priority wins, then the lowest price for what the node would hold,
 * then the smallest slice, which keeps zones even. A node that later ones made needless is put back.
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

    private record Offer(SliceState slice, Map<String, String> zone, double pricePerWorth, int size) {}

    public Packer(Capacity capacity, Purchases purchases) {
        this.capacity = capacity;
        this.placement = capacity.placement();
        this.purchases = purchases;
    }

    /**
     * Places the pods, in their order, on new nodes of the given slices.
     *
     * @param room nodes that have refused the pods so far; spread and affinity may yet open them
     * @return where each pod went, by UID; a pod that no slice can help is left out
     */
    public Map<String, Host> pack(
            List<Pod> pods, List<SliceState> slices, List<Host> room, Function<Pod, Reason> cause) {
        return placement.trial(() -> gather(pods, slices, room, cause)).checkOut();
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

    private Basket gather(List<Pod> pods, List<SliceState> slices, List<Host> room, Function<Pod, Reason> cause) {
        Map<PodShape, Deque<Pod>> batches = new LinkedHashMap<>();
        pods.forEach(pod -> batches.computeIfAbsent(pod.shape(), unused -> new ArrayDeque<>())
                .add(pod));
        Basket basket = new Basket(placement, purchases);
        List<Host> hosts = new ArrayList<>(room);
        int placedBefore;
        // A pod may have been waiting for a partner that came after it.
        do {
            placedBefore = basket.pods();
            Deque<Deque<Pod>> left = new ArrayDeque<>(batches.values());
            while (!left.isEmpty()) {
                if (left.getFirst().isEmpty() || !placeFirst(left, slices, hosts, cause, basket)) {
                    left.removeFirst();
                }
            }
            batches.values().removeIf(batch -> batch.isEmpty() || !mayGainRoom(batch.getFirst()));
        } while (basket.pods() > placedBefore && !batches.isEmpty());
        basket.trim(capacity.cluster());
        return basket;
    }

    private boolean placeFirst(
            Deque<Deque<Pod>> left,
            List<SliceState> slices,
            List<Host> hosts,
            Function<Pod, Reason> cause,
            Basket basket) {
        Pod first = left.getFirst().getFirst();
        Optional<Host> opened = mayGainRoom(first) ? placement.placeOnFirst(first, hosts) : Optional.empty();
        if (opened.isPresent()) {
            basket.note(left.getFirst().removeFirst(), opened.get());
            return true;
        }
        Optional<Offer> best = bestOffer(first, left, slices);
        if (best.isEmpty()) {
            return false;
        }
        Host host = basket.add(best.get().slice(), best.get().zone(), cause.apply(first));
        hosts.add(host);
        fill(host, left).forEach(pod -> basket.note(pod, host));
        for (Deque<Pod> batch : left) {
            while (!batch.isEmpty() && basket.holds(batch.getFirst())) {
                batch.removeFirst();
            }
        }
        return true;
    }

    /** Those of the zone that comes closest, and what real nodes have taught if that is why there are any. */
    private List<Reason> misfits(Pod pod, SliceState slice) {
        List<Reason> misfits = slice.blueprint().zones().stream()
                .map(zone -> capacity.onNewNode(slice, zone, host -> placement.misfits(pod, host)))
                .min(Comparator.comparingInt(List::size))
                .orElseThrow()
                .stream()
                .map(misfit -> misfit.code()
                        .about(
                                slice.group().subject(),
                                "A new node of %s %s.".formatted(slice.title(), misfit.detail())))
                .toList();
        return misfits.isEmpty()
                ? misfits
                : Stream.concat(misfits.stream(), slice.blueprint().warnings().stream())
                        .toList();
    }

    private Optional<Offer> bestOffer(Pod first, Collection<Deque<Pod>> left, List<SliceState> slices) {
        List<Offer> offers = new ArrayList<>();
        for (SliceState slice : slices) {
            Blueprint blueprint = slice.blueprint();
            if (!blueprint.template().sized() || !purchases.obstacles(slice).isEmpty()) {
                continue;
            }
            for (Map<String, String> zone : blueprint.zones()) {
                double worth = capacity
                        .onNewNode(slice, zone, host -> placement.fits(first, host) ? fill(host, left) : List.<Pod>of())
                        .stream()
                        .mapToDouble(pod -> Price.worth(pod.demands().requests()) + LEAST_WORTH)
                        .sum();
                if (worth > 0) {
                    offers.add(new Offer(
                            slice, zone, blueprint.price().hourly().doubleValue() / worth, purchases.sizeOf(slice)));
                }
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

    private static boolean mayGainRoom(Pod pod) {
        return pod.demands().neighbours().mayGainRoom();
    }
}
