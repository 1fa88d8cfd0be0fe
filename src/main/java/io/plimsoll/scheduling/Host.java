package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.Pod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A node in a {@link Placement}, with the pods that are on it or are imagined there. */
public final class Host {

    private final List<Pod> pods = new ArrayList<>();

    private NodeFacts facts;

    /** By {@link ResourceIndex} position. Negative on an overcommitted node. */
    private long[] free = new long[0];

    Host(NodeFacts facts) {
        this.facts = facts;
    }

    public NodeFacts facts() {
        return facts;
    }

    public List<Pod> pods() {
        return Collections.unmodifiableList(pods);
    }

    void restate(NodeFacts other) {
        facts = other;
    }

    long free(int position) {
        return position < free.length ? free[position] : 0;
    }

    void adjust(ResourceIndex.Amounts amounts, int sign) {
        for (int i = 0; i < amounts.size(); i++) {
            int position = amounts.position(i);
            if (position >= free.length) {
                free = Arrays.copyOf(free, position + 1);
            }
            free[position] += sign * amounts.amount(i);
        }
    }

    void add(Pod pod) {
        pods.add(pod);
    }

    void remove(Pod pod) {
        pods.removeIf(other -> other.uid().equals(pod.uid()));
    }
}
