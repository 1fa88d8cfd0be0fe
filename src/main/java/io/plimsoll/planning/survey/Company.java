package io.plimsoll.planning.survey;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Neighbours;
import io.plimsoll.model.cluster.PodShape;

/** Tells whether one pod's place can rest on another's, through affinity or topology spread. */
public final class Company {
    private Company() {}

    public static boolean reliesOn(PodShape pod, PodShape other, ClusterState cluster) {
        Neighbours wishes = pod.demands().neighbours();
        return wishes.affinity().stream().anyMatch(term -> term.matches(other, cluster.namespaces()))
                || (pod.namespace().equals(other.namespace())
                        && wishes.spread().stream()
                                .anyMatch(spread -> spread.selector().matches(other.labels())));
    }
}
