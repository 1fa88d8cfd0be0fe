package io.plimsoll.planning.scaleup;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.PodShape;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.survey.Company;
import io.plimsoll.planning.survey.SliceState;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The nodes that a packing would buy, with their pods, before any is really bought. */
final class Basket {
    private final Placement placement;
    private final Purchases purchases;
    private final Map<Host, Item> items = new LinkedHashMap<>();
    private final Map<String, Host> places = new HashMap<>();
    private final List<Pod> inOrder = new ArrayList<>();

    private record Item(SliceState slice, Map<String, String> zone, Reason cause) {}

    Basket(Placement placement, Purchases purchases) {
        this.placement = placement;
        this.purchases = purchases;
    }

    Host add(SliceState slice, Map<String, String> zone, Reason cause) {
        Host host = purchases.buy(slice, zone, cause);
        items.put(host, new Item(slice, zone, cause));
        return host;
    }

    /** Notes where the placement has put a pod. */
    void note(Pod pod, Host host) {
        places.put(pod.uid(), host);
        inOrder.add(pod);
    }

    boolean holds(Pod pod) {
        return places.containsKey(pod.uid());
    }

    int pods() {
        return inOrder.size();
    }

    /** Puts back, dearest first, each node whose pods fit in the room that is left on the others. */
    void trim(ClusterState cluster) {
        List<PodShape> sociable = inOrder.stream()
                .map(Pod::shape)
                .filter(shape -> shape.demands().neighbours().mayGainRoom())
                .distinct()
                .toList();
        List<Host> dearestFirst = items.entrySet().stream()
                .sorted(Comparator.comparing(
                        item -> item.getValue().slice().blueprint().price().hourly(), Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .toList();
        IdentityHashMap<PodShape, List<Host>> roomFor = new IdentityHashMap<>();
        for (Host host : dearestFirst) {
            List<Pod> pods = host.pods().stream().filter(this::holds).toList();
            boolean reliedOn = pods.stream()
                    .map(Pod::shape)
                    .distinct()
                    .anyMatch(shape -> sociable.stream().anyMatch(other -> Company.reliesOn(other, shape, cluster)));
            // Room only shrinks here, so a host that once had none for a shape is not asked again.
            pods.forEach(pod -> roomFor.computeIfAbsent(
                    pod.shape(),
                    shape -> items.keySet().stream()
                            .filter(other -> !placement.ruledOut(pod, other))
                            .toList()));
            if (!reliedOn && moveOff(host, pods, roomFor)) {
                items.remove(host);
            }
        }
    }

    /** Buys the nodes and places the pods for good, once the trial is over. Returns each pod's host by its UID. */
    Map<String, Host> checkOut() {
        Map<Host, Host> bought = new HashMap<>();
        items.forEach((host, item) -> bought.put(host, purchases.buy(item.slice(), item.zone(), item.cause())));
        Map<String, Host> placed = new HashMap<>();
        for (Pod pod : inOrder) {
            Host tried = requireNonNull(places.get(pod.uid()));
            Host host = bought.getOrDefault(tried, tried);
            placement.place(pod, host);
            placed.put(pod.uid(), host);
        }
        return placed;
    }

    private boolean moveOff(Host host, List<Pod> pods, IdentityHashMap<PodShape, List<Host>> roomFor) {
        Map<String, Host> moved = new HashMap<>();
        try (Placement.Fork fork = placement.fork()) {
            for (Pod pod : pods) {
                placement.remove(pod, host);
                Optional<Host> place = requireNonNull(roomFor.get(pod.shape())).stream()
                        .filter(other -> !other.equals(host) && items.containsKey(other) && placement.fits(pod, other))
                        .findFirst();
                if (place.isEmpty()) {
                    return false;
                }
                placement.place(pod, place.get());
                moved.put(pod.uid(), place.get());
            }
            fork.keep();
        }
        places.putAll(moved);
        return true;
    }
}
