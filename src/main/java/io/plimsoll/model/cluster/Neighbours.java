package io.plimsoll.model.cluster;

import java.util.List;

/** A pod's hard constraints on what else runs near it. */
public record Neighbours(
        List<HostPort> ports, List<PodAffinityTerm> affinity, List<PodAffinityTerm> antiAffinity, List<Spread> spread) {
    public static final Neighbours ANY = new Neighbours(List.of(), List.of(), List.of(), List.of());

    /** Whether placing other pods can open a node to this one, and not only close nodes to it. */
    public boolean mayGainRoom() {
        return !affinity.isEmpty() || !spread.isEmpty();
    }
}
