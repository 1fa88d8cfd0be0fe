package io.plimsoll.whatif.dump.parser;

import io.plimsoll.model.cluster.ClusterState;
import java.util.List;
import java.util.Set;

/**
 * A cluster as a dump shows it.
 *
 * @param state is dated by the newest timestamp in the dump
 * @param kinds the kinds of which the dump has an object or a list, even an empty one
 * @param warnings what was skipped or assumed while it was read
 * @param missingPods the signs that it lacks pods, each a sentence
 */
public record Dump(ClusterState state, Set<String> kinds, List<String> warnings, List<String> missingPods) {
    /** The command that dumps everything that the planner reads. */
    public static final String COMMAND =
            "kubectl get nodes,pods,pdb,deploy,svc,ds,rs,rc,sts,jobs,ns,pvc,pv,sc,csinodes,csidrivers,csistoragecapacities"
                    + " -A -o json > dump.json";

    /** Drops the signs of missing pods, for a sender who knows that the cluster has no others. */
    public Dump withAllPods() {
        return new Dump(state, kinds, warnings, List.of());
    }
}
