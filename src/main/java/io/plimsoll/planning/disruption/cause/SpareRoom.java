package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Offers a swap the free room of the few nodes in its zone that have the most. The lists keep its work bounded. */
final class SpareRoom {
    private static final int MOST_HOSTS_OFFERED = 16;
    private static final int MOST_HOSTS_TRIED = 64;

    private final Capacity capacity;
    private final Placement placement;
    private final Map<String, List<Host>> roomiestFirst = new HashMap<>();

    /** @param open the hosts that stay and may be given pods */
    SpareRoom(Capacity capacity, List<Host> open) {
        this.capacity = capacity;
        this.placement = capacity.placement();
        Map<Host, Double> worth = new HashMap<>();
        open.forEach(host -> worth.put(host, usableRoom(host)));
        open.stream()
                .sorted(Comparator.comparingDouble(host -> -worth.getOrDefault(host, 0.0)))
                .forEach(host -> roomiestFirst
                        .computeIfAbsent(zoneOf(host), unused -> new ArrayList<>())
                        .add(host));
    }

    /** Returns the hosts in the node's zone that could take at least its smallest pod. */
    List<Host> around(Candidate candidate) {
        Host own = capacity.host(candidate.node());
        Optional<Pod> smallest = candidate.toEvict().stream().max(Capacity.LARGEST_FIRST);
        if (smallest.isEmpty()) {
            return List.of();
        }
        return roomiestFirst.getOrDefault(zoneOf(own), List.of()).stream()
                .limit(MOST_HOSTS_TRIED)
                .filter(host -> !host.equals(own) && placement.fits(smallest.get(), host))
                .limit(MOST_HOSTS_OFFERED)
                .toList();
    }

    /** Stops offering the room of a node that goes. */
    void withdraw(Candidate candidate) {
        Host host = capacity.host(candidate.node());
        Optional.ofNullable(roomiestFirst.get(zoneOf(host))).ifPresent(hosts -> hosts.remove(host));
    }

    /** Returns the free cores, as far as there is a gibibyte of memory to go with each. */
    private double usableRoom(Host host) {
        return Math.min(
                placement.free(host, Resources.CPU) / 1000.0,
                (double) placement.free(host, Resources.MEMORY) / (1 << 30));
    }

    private static String zoneOf(Host host) {
        return host.facts().labels().getOrDefault(Node.ZONE_LABEL, "");
    }
}
