package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.explain.remedies.EvictionHarms;
import io.plimsoll.planning.explain.remedies.KubectlCommands;
import io.plimsoll.planning.explain.remedies.PdbCoverage;
import io.plimsoll.planning.explain.remedies.PdbRepairs;
import io.plimsoll.planning.explain.remedies.PodRemedies;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Applies the eviction rules to a node's pods. */
public final class EvictionRules {
    private static final Comparator<DisruptionBudget> BY_NAME =
            Comparator.comparing(DisruptionBudget::namespace).thenComparing(DisruptionBudget::name);

    /** The kinds of controller whose pods have no identity, so that any one can do the work of the rest. */
    private static final Set<String> INTERCHANGEABLE = Set.of("ReplicaSet", "ReplicationController", "CloneSet");

    private final Snapshot snapshot;
    private final PdbCoverage pdbCoverage;
    private final Overrides overrides;
    private final SystemPod systemPod;
    private final EvictionHarms harms;
    private final RunningJob runningJob;
    private final StartFirstObstacles startFirstObstacles;

    /** These hold even for a pod that is otherwise expendable. */
    private final List<EvictionRule> rulesForEveryPod;

    private final List<EvictionRule> rules;

    private final Map<DrainPolicy, Set<PodShape>> evictableShapes = new HashMap<>();

    public EvictionRules(Snapshot snapshot) {
        this.snapshot = snapshot;
        overrides = new Overrides(snapshot.operations());
        pdbCoverage = new PdbCoverage(snapshot.cluster());
        startFirstObstacles = new StartFirstObstacles(snapshot, pdbCoverage);
        PdbRepairs repairs = new PdbRepairs(pdbCoverage);
        harms = new EvictionHarms(pdbCoverage, startFirstObstacles::sparesOutage);
        PodRemedies remedies = new PodRemedies(harms);
        systemPod = new SystemPod(pdbCoverage, remedies, snapshot.now());
        runningJob = new RunningJob(snapshot);
        rulesForEveryPod = List.of(
                new DoNotEvict(remedies, snapshot.now()),
                runningJob,
                new RunnerPod(),
                new MultipleDisruptionBudgets(pdbCoverage, repairs, remedies.harms()),
                new DeadlockedDisruptionBudget(pdbCoverage, repairs, remedies.harms(), startFirstObstacles),
                new UnopenedDisruptionBudget(startFirstObstacles));
        rules = Stream.concat(
                        rulesForEveryPod.stream(),
                        Stream.of(
                                new NoController(snapshot.cluster().controllerUids(), remedies),
                                systemPod,
                                new LocalStorage(remedies)))
                .toList();
    }

    /**
     * Returns the pods that a drain would evict. It only waits for terminating ones, and DaemonSet and static pods end
     * with the node.
     */
    public static List<Pod> toEvict(List<Pod> pods) {
        return pods.stream().filter(EvictionRules::evicts).toList();
    }

    /** Returns every reason why the node may not be emptied, other than a PDB that is exhausted only for now. */
    public List<Reason> blockers(Node node, List<Pod> pods, DrainPolicy policy) {
        List<Reason> reasons = new ArrayList<>();
        String optOut = node.marks().scaleDownDisabledBy();
        if (optOut != null) {
            Subject subject = Subject.node(node.name());
            reasons.add(ReasonCode.DO_NOT_EVICT
                    .about(subject, "Node %s is annotated %s.".formatted(node.name(), optOut))
                    .withRemedy(Remedy.of(ReasonCode.DO_NOT_EVICT.remedy())
                            .withCommand(KubectlCommands.removeAnnotation(subject, optOut))
                            .withHarms(Set.of(Harm.WEAKER_PROTECTION))));
        }
        Set<PodShape> cleared =
                evictableShapes.computeIfAbsent(policy, unused -> Collections.newSetFromMap(new IdentityHashMap<>()));
        for (Pod pod : pods) {
            if (evicts(pod) && !cleared.contains(pod.shape()) && addObjections(pod, policy, reasons)) {
                cleared.add(pod.shape());
            }
        }
        return overrides.withoutPassed(node.name(), reasons);
    }

    /** Returns the objections to evicting this one pod. */
    public List<Reason> objections(Pod pod, DrainPolicy policy) {
        List<Reason> reasons = new ArrayList<>();
        addObjections(pod, policy, reasons);
        return overrides.withoutPassed(pod.status().node(), reasons);
    }

    public EvictionHarms harms() {
        return harms;
    }

    StartFirstObstacles startFirstObstacles() {
        return startFirstObstacles;
    }

    public boolean usesJobRetry(Pod pod) {
        return runningJob.takesRetry(pod);
    }

    /** Adds the objections to a pod, and tells whether there can be none to any pod of its shape. */
    private boolean addObjections(Pod pod, DrainPolicy policy, List<Reason> reasons) {
        boolean clear = true;
        for (EvictionRule rule : pod.demands().expendable() ? rulesForEveryPod : rules) {
            Optional<Reason> objection = rule.objection(pod, policy);
            objection.ifPresent(reasons::add);
            clear &= objection.isEmpty() && rule.judgesByShape(pod);
        }
        return clear;
    }

    private static boolean evicts(Pod pod) {
        return !pod.daemonOrStatic() && !pod.terminating();
    }

    /** Returns a reason for each PDB that allows no eviction until more of its pods are healthy. */
    public static List<Reason> exhaustedPdbReasons(Collection<DisruptionBudget> pdbs) {
        return pdbs.stream()
                .filter(pdb -> pdb.status().allowed() < 1 && !pdb.neverAllows())
                .map(pdb -> ReasonCode.DISRUPTION_BUDGET.about(
                        Subject.of(pdb),
                        "%s (%s) allows no eviction now: %d of its %s are healthy, and it needs more than %d."
                                .formatted(
                                        Subject.of(pdb),
                                        pdb.rule(),
                                        pdb.status().currentHealthy(),
                                        Words.count(pdb.status().expectedPods(), "pod"),
                                        pdb.status().desiredHealthy())))
                .toList();
    }

    /** Returns how many evictions draining these pods takes from each PDB. */
    public Map<DisruptionBudget, Integer> evictionsByPdb(List<Pod> pods) {
        Map<DisruptionBudget, Integer> taken = new TreeMap<>(BY_NAME);
        for (Pod pod : pods) {
            for (DisruptionBudget pdb : evicts(pod) ? pdbCoverage.covering(pod) : List.<DisruptionBudget>of()) {
                if (pdb.consumesDisruption(pod)) {
                    taken.merge(pdb, 1, Integer::sum);
                }
            }
        }
        return taken;
    }

    /**
     * Whether the pod leaves only while no other replica is on the move. A StatefulSet's or an operator's pods may need a
     * quorum, and without a PDB nothing says how many can be spared.
     */
    public boolean takesTurns(Pod pod) {
        ControllerRef owner = WorkloadReplicas.servingController(pod);
        return owner != null
                && !INTERCHANGEABLE.contains(owner.kind())
                && pdbCoverage.covering(pod).isEmpty();
    }

    /** Whether it is a kube-system pod without a PDB. Such a workload moves one pod at a time. */
    public boolean movesOneAtATime(Pod pod) {
        return systemPod.unprotected(pod) && pod.controller().isPresent();
    }

    /** Objects to evicting such a pod, if it is ready, while another of its workload is on its way in or out. */
    public Optional<Reason> siblingInTransit(Pod pod) {
        if (!movesOneAtATime(pod) || !pod.ready()) {
            return Optional.empty();
        }
        return snapshot.cluster().pods().stream()
                .filter(other -> other.controller().equals(pod.controller())
                        && !other.uid().equals(pod.uid()))
                .filter(other -> other.terminating()
                        ? !other.longTerminating(snapshot.now())
                        : other.status().phase() != PodStatus.Phase.READY)
                .findFirst()
                .map(other -> oneAtATimeReason(pod));
    }

    public static Reason oneAtATimeReason(Pod pod) {
        Subject workload = Subject.workloadOf(pod);
        return ReasonCode.SYSTEM_POD.about(
                workload,
                workload + " has no PodDisruptionBudget, so it moves one pod at a time, and one is on the move.");
    }
}
