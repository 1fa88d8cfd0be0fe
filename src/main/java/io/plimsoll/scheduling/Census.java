package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.LabelSelector;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.PodShape;
import io.plimsoll.model.cluster.Requirement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Connects selectors with the pods that they match, so that no filter looks at every pod for every pod. Pods are filed
 * by shape, and shapes and selectors find each other through a label that the selector requires. Nothing is filed
 * until some filter asks.
 */
final class Census {
    private final Collection<Host> hosts;
    private final IdentityHashMap<PodShape, Crowd> crowds = new IdentityHashMap<>();
    private final Map<Map.Entry<String, String>, List<Crowd>> crowdsByLabel = new HashMap<>();
    private final Map<Map.Entry<String, String>, List<Consumer<Crowd>>> watchersByLabel = new HashMap<>();
    private final List<Consumer<Crowd>> watchersOfAll = new ArrayList<>();
    private boolean filing;

    /** Hears of each matching pod that comes to a host (+1) or leaves it (-1). */
    interface Tally {
        void count(Pod pod, Host host, int change);
    }

    /** The placed pods of one shape, and the tallies that count them. */
    private static final class Crowd {
        private final PodShape shape;
        private final IdentityHashMap<Pod, List<Host>> placed = new IdentityHashMap<>(2);
        private final List<Tally> tallies = new ArrayList<>();

        private Crowd(PodShape shape) {
            this.shape = shape;
        }
    }

    /** The hosts are a live view of the placement's. */
    Census(Collection<Host> hosts) {
        this.hosts = hosts;
    }

    /** Tells the tally of the matching pods that are placed now, and of all later changes. */
    void count(LabelSelector selector, Predicate<PodShape> matches, Tally tally) {
        watch(selector, crowd -> {
            if (matches.test(crowd.shape)) {
                crowd.tallies.add(tally);
                crowd.placed.forEach((pod, on) -> on.forEach(host -> tally.count(pod, host, 1)));
            }
        });
    }

    /** Offers each shape that the selector may match, among those known now and those that become known. */
    void shapes(LabelSelector selector, Consumer<PodShape> watcher) {
        watch(selector, crowd -> watcher.accept(crowd.shape));
    }

    /** Makes a shape known, though no pod of it is placed. */
    void introduce(PodShape shape) {
        if (filing) {
            crowd(shape);
        }
    }

    void podChanged(Pod pod, Host host, int change) {
        if (!filing) {
            return;
        }
        Crowd crowd = crowd(pod.shape());
        List<Host> on = crowd.placed.computeIfAbsent(pod, unused -> new ArrayList<>(1));
        if (change > 0) {
            on.add(host);
        } else {
            on.remove(host);
        }
        crowd.tallies.forEach(tally -> tally.count(pod, host, change));
    }

    private void watch(LabelSelector selector, Consumer<Crowd> watcher) {
        if (!filing) {
            filing = true;
            hosts.forEach(host -> host.pods().forEach(pod -> podChanged(pod, host, 1)));
        }
        Optional<Requirement> anchor = selector.requirements().stream()
                .filter(requirement -> requirement.operator() == Requirement.Operator.IN)
                .min(Comparator.comparingLong(requirement -> labels(requirement)
                        .mapToLong(label ->
                                crowdsByLabel.getOrDefault(label, List.of()).size())
                        .sum()));
        if (anchor.isEmpty()) {
            watchersOfAll.add(watcher);
            crowds.values().forEach(watcher);
            return;
        }
        labels(anchor.get()).forEach(label -> {
            watchersByLabel.computeIfAbsent(label, unused -> new ArrayList<>()).add(watcher);
            crowdsByLabel.getOrDefault(label, List.of()).forEach(watcher);
        });
    }

    private Crowd crowd(PodShape shape) {
        Crowd known = crowds.get(shape);
        if (known != null) {
            return known;
        }
        Crowd crowd = new Crowd(shape);
        crowds.put(shape, crowd);
        watchersOfAll.forEach(watcher -> watcher.accept(crowd));
        shape.labels().forEach((key, value) -> {
            Map.Entry<String, String> label = Map.entry(key, value);
            crowdsByLabel.computeIfAbsent(label, unused -> new ArrayList<>()).add(crowd);
            watchersByLabel.getOrDefault(label, List.of()).forEach(watcher -> watcher.accept(crowd));
        });
        return crowd;
    }

    private static Stream<Map.Entry<String, String>> labels(Requirement requirement) {
        return requirement.values().stream().distinct().map(value -> Map.entry(requirement.key(), value));
    }
}
