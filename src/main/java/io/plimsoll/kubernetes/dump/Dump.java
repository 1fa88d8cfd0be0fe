package io.plimsoll.kubernetes.dump;

import io.plimsoll.model.cluster.ClusterState;
import java.util.List;
import java.util.Set;

/**
 * A cluster as a dump shows it.
 *
 * @param state heard at the newest timestamp in the dump
 * @param kinds those of which the dump has an object or a list, even an empty one
 * @param warnings what was skipped or doubted while it was read
 */
public record Dump(ClusterState state, Set<String> kinds, List<String> warnings) {
    /** Writes all that the planner reads. */
    public static final String COMMAND =
            "kubectl get nodes,pods,pdb,ds,rs,rc,sts,jobs,ns,pvc,pv,sc,csinodes,csidrivers,csistoragecapacities"
                    + " -A -o json > dump.json";
}
