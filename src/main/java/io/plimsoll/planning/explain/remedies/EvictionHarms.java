package io.plimsoll.planning.explain.remedies;

import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.policy.PodPolicy;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.Subject;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Works out the harm that a remedy may do by making a protected pod evictable. */
public final class EvictionHarms {

    private final PdbCoverage coverage;
    private final Predicate<Pod> startsFirst;
    private final Map<String, Map<Subject, Long>> readyPods = new HashMap<>();
    private final Map<DisruptionBudget, Set<Harm>> ofLoosening = new HashMap<>();

    /** @param startsFirst whether a drain starts the pod's replacement before it evicts it */
    public EvictionHarms(PdbCoverage coverage, Predicate<Pod> startsFirst) {
        this.startsFirst = startsFirst;
        this.coverage = coverage;
    }

    /** Marking a pod safe overrides every rule about its controller and its volumes at once. */
    Set<Harm> ofMarkingSafe(Pod pod, PodPolicy policy) {
        Set<Harm> harms = ofMoving(pod);
        if (!policy.dataVolumes(pod).isEmpty()) {
            harms.add(Harm.DATA_LOSS);
        }
        ControllerRef owner = pod.shape().controller();
        if (owner == null) {
            harms.add(Harm.POD_LOSS);
        } else if (!owner.replacesPods() && !policy.ownerRecreates(pod)) {
            harms.add(Harm.POSSIBLE_POD_LOSS);
        }
        return harms;
    }

    Set<Harm> ofUnmarking(Pod pod, DrainPolicy policy) {
        Set<Harm> harms = ofMoving(pod);
        harms.add(Harm.WEAKER_PROTECTION);
        if (policy.evictLocalStorage() && !policy.pods().dataVolumes(pod).isEmpty()) {
            harms.add(Harm.DATA_LOSS);
        }
        return harms;
    }

    public Set<Harm> ofAddingPdbFor(Pod pod) {
        return ofMoving(pod);
    }

    /** Covers all the PDBs' pods, since a looser or narrower PDB affects more than the pod that keeps this node. */
    public Set<Harm> ofWeakening(List<DisruptionBudget> pdbs) {
        Set<Harm> harms = EnumSet.of(Harm.WEAKER_PROTECTION);
        pdbs.forEach(pdb -> harms.addAll(ofLoosening.computeIfAbsent(pdb, this::ofMovingItsPods)));
        return harms;
    }

    private Set<Harm> ofMovingItsPods(DisruptionBudget pdb) {
        Set<Harm> harms = EnumSet.noneOf(Harm.class);
        coverage.podsOf(pdb).stream().filter(pod -> !pod.daemonOrStatic()).forEach(pod -> harms.addAll(ofMoving(pod)));
        return harms;
    }

    /** Returns the harms of evicting the pod. Only a lone replica that is not started first means downtime. */
    public Set<Harm> ofMoving(Pod pod) {
        Set<Harm> harms = EnumSet.noneOf(Harm.class);
        if (PodWorkloads.endsByItself(pod)) {
            // Unless it is marked safe to evict, a drain still waits for it to end.
            if (pod.safeToEvict()) {
                harms.add(Harm.WORK_LOSS);
            }
        } else if (serves(pod)) {
            long ready =
                    readyPods.computeIfAbsent(pod.namespace(), this::byWorkload).getOrDefault(PodWorkloads.of(pod), 1L);
            if (ready == 1 && !startsFirst.test(pod)) {
                harms.add(Harm.DOWNTIME);
            }
        }
        return harms;
    }

    private Map<Subject, Long> byWorkload(String namespace) {
        return coverage.podsIn(namespace).stream()
                .filter(EvictionHarms::serves)
                .collect(Collectors.groupingBy(PodWorkloads::of, Collectors.counting()));
    }

    private static boolean serves(Pod pod) {
        return pod.ready() && !pod.terminating();
    }
}
