package io.plimsoll.sandbox;

import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.scheduling.Host;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Stands for the scheduler's scoring: it picks one of the nodes that have passed the filters. */
@FunctionalInterface
public interface NodeScoring {
    /** Picks the node with the smallest share of its CPU requested, and the first by name among equals. */
    NodeScoring EMPTIEST =
            (pod, feasible) -> Collections.min(feasible, Comparator.comparingDouble(NodeScoring::cpuShare));

    /** Chooses among one or more hosts, which come in the order of their names. */
    Host choose(Pod pod, List<Host> feasible);

    private static double cpuShare(Host host) {
        long requested = host.pods().stream()
                .mapToLong(pod -> pod.demands().requests().get(Resources.CPU))
                .sum();
        return (double) requested / host.facts().allocatable().get(Resources.CPU);
    }
}
