package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.InterPodConstraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodAffinityTerm;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.volume.VolumeClaim;
import io.plimsoll.planning.disruption.eviction.StartFirstObstacle.Kind;
import io.plimsoll.planning.explain.remedies.KubectlCommands;
import io.plimsoll.planning.explain.remedies.PdbCoverage;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import io.plimsoll.planning.memory.StartFirstBackoffs;
import io.plimsoll.scheduling.NodeFacts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what makes it unsafe, or impossible, to detach a Deployment's pod and start its replacement beside it. */
final class StartFirstObstacles {
    private static final Set<String> NEVER_MOVE_RULES =
            Set.of("maxUnavailable 0", "maxUnavailable 0%", "minAvailable 100%");

    private final Snapshot snapshot;
    private final Deployments deployments;
    private final PdbCoverage pdbs;
    private final IdentityHashMap<PodShape, Optional<StartFirstObstacle>> byShape = new IdentityHashMap<>();
    private final IdentityHashMap<PodShape, Boolean> concerned = new IdentityHashMap<>();
    private final Map<String, Map<Subject, LabelSelector>> selectorsOnHash = new HashMap<>();
    private @Nullable Set<String> readyNodes;

    StartFirstObstacles(Snapshot snapshot, PdbCoverage pdbs) {
        this.snapshot = snapshot;
        this.deployments = snapshot.cluster().deploymentsOrUnknown();
        this.pdbs = pdbs;
        deployments
                .servicesByHash()
                .forEach(service ->
                        addSelector(new Subject("Service", service.namespace(), service.name()), service.selector()));
        snapshot.cluster().disruptionBudgets().forEach(pdb -> addSelector(Subject.of(pdb), pdb.selector()));
    }

    /** Whether the pod is a Deployment's, or looks so while Deployments cannot be read. No room is kept for an expendable one. */
    boolean concerns(Pod pod) {
        return deployments.access() != Deployments.Access.UNKNOWN
                && concerned.computeIfAbsent(
                        pod.shape(),
                        shape -> !pod.daemonOrStatic()
                                && !pod.demands().expendable()
                                && PodWorkloads.of(pod).kind().equals("Deployment")
                                && (deployments.access() != Deployments.Access.ALLOWED
                                        || deploymentOf(pod).isPresent()));
    }

    Optional<Deployment> deploymentOf(Pod pod) {
        return deployments.find(pod.namespace(), PodWorkloads.of(pod).name());
    }

    boolean serves(Pod pod) {
        return pod.ready() && !pod.terminating() && onReadyNode(pod);
    }

    boolean onReadyNode(Pod pod) {
        if (readyNodes == null) {
            readyNodes = snapshot.cluster().nodes().stream()
                    .filter(node -> node.status().ready())
                    .map(Node::name)
                    .collect(Collectors.toSet());
        }
        return readyNodes.contains(pod.status().node());
    }

    /** Whether the pod's only PDB refuses its eviction, and would allow it with one more ready pod. */
    boolean heldByPdb(Pod pod) {
        List<DisruptionBudget> covering = pdbs.covering(pod);
        if (covering.size() != 1) {
            return false;
        }
        DisruptionBudget pdb = covering.get(0);
        return pdb.refuses(pod)
                && pdb.status().currentHealthy() >= pdb.status().desiredHealthy()
                && (pdb.rule().startsWith("minAvailable") || NEVER_MOVE_RULES.contains(pdb.rule()));
    }

    /** Whether a PDB of the pod needs all its pods, so that waiting for it is pointless. */
    boolean deadlocked(Pod pod) {
        return pdbs.covering(pod).stream().anyMatch(DisruptionBudget::neverAllows);
    }

    /** Whether a PDB that holds the pod is no reason to keep its node, since a new pod can be started first. */
    boolean opensPdb(Pod pod, DrainPolicy policy) {
        return pod.detached()
                || (mayOpenPdb(pod)
                        && of(pod, policy)
                                .filter(obstacle -> obstacle.kind() != Kind.UNDECIDED)
                                .isEmpty());
    }

    /** Whether the pod would move without an outage from any group, once its PDB and its other blockers let it. */
    boolean sparesOutage(Pod pod) {
        return concerns(pod)
                && snapshot.groups().stream()
                        .allMatch(group -> group.policy().scaleDown().drain().startFirst())
                && of(pod, DrainPolicy.DEFAULT)
                        .filter(obstacle -> obstacle.code() != ReasonCode.START_FIRST_UNCONFIRMED)
                        .isEmpty();
    }

    boolean mayOpenPdb(Pod pod) {
        return concerns(pod) && !pod.detached() && serves(pod) && heldByPdb(pod);
    }

    /** Returns the decisive obstacle for a pod that this {@link #concerns}, and that is not detached yet. */
    Optional<StartFirstObstacle> of(Pod pod, DrainPolicy policy) {
        return optOut(pod, policy).or(() -> byShape.computeIfAbsent(pod.shape(), shape -> find(pod)));
    }

    /** Returns why a pod that is detached must go back. A pod that cannot be created is a failure, and not named here. */
    Optional<StartFirstObstacle> toGoingOn(Pod pod, DrainPolicy policy) {
        return optOut(pod, policy)
                .or(() -> deploymentOf(pod)
                        .filter(deployment -> deployment.state() != Deployment.State.REPLICA_FAILURE)
                        .flatMap(StartFirstObstacles::inDeployment));
    }

    static Optional<StartFirstObstacle> inDeployment(Deployment deployment) {
        String allowSurge =
                "If two of its pods may run at once, give it the strategy RollingUpdate with a maxSurge above 0.";
        return Optional.ofNullable(
                switch (deployment.state()) {
                    case RECREATE -> StartFirstObstacle.lasting("its strategy is Recreate", allowSurge);
                    case NO_SURGE -> StartFirstObstacle.lasting("its maxSurge is 0", allowSurge);
                    case PINNED ->
                        StartFirstObstacle.passing("its template names a node", "Take nodeName out of its template.");
                    case PAUSED -> StartFirstObstacle.passing("it is paused", "Resume the Deployment.");
                    case ROLLING_OUT ->
                        StartFirstObstacle.passing("it is being rolled out", "Wait for the rollout to end.");
                    case REPLICA_FAILURE ->
                        StartFirstObstacle.passing(
                                "its ReplicaSet cannot create pods: " + deployment.failure(),
                                "Mend what the message names.");
                    case STEADY -> null;
                });
    }

    /** Looks at the workload before the role, so that granting the role has the effect that its remedy claims. */
    private Optional<StartFirstObstacle> find(Pod pod) {
        Optional<StartFirstObstacle> inDeployment = deploymentOf(pod).flatMap(StartFirstObstacles::inDeployment);
        return inDeployment
                .filter(obstacle -> obstacle.kind() == Kind.LASTING)
                .or(() -> exclusiveClaim(pod))
                .or(() -> selectedByHash(pod))
                .or(() -> noPlaceBeside(pod))
                .or(this::missingRole)
                .or(() -> unconfirmedPdb(pod))
                .or(this::unread)
                .or(() -> inDeployment)
                .or(() -> backedOff(pod));
    }

    private static Optional<StartFirstObstacle> optOut(Pod pod, DrainPolicy policy) {
        if (Boolean.FALSE.equals(pod.shape().startFirst())) {
            return Optional.of(StartFirstObstacle.lasting(
                    "the pod is annotated " + PodShape.START_FIRST_ANNOTATION + "=false",
                    "If two of its pods may run at once, remove the annotation."));
        }
        return policy.startFirst()
                ? Optional.empty()
                : Optional.of(StartFirstObstacle.lasting("scaleDown.startFirst is false", "Set scaleDown.startFirst."));
    }

    /** The new pod would wait for the volume or device, while the old one waits for the new. */
    private Optional<StartFirstObstacle> exclusiveClaim(Pod pod) {
        String remedy =
                "None is needed if the workload may stop while it moves. Otherwise its pods must not share that.";
        for (String name : pod.demands().claims()) {
            VolumeClaim claim = snapshot.cluster().storage().claims().get(pod.namespace() + "/" + name);
            boolean shareable = claim != null
                    && (claim.traits().accessModes().contains("ReadWriteMany")
                            || claim.traits().accessModes().equals(List.of("ReadOnlyMany")));
            if (!shareable && !pod.demands().ephemeralClaims().containsKey(name)) {
                return Optional.of(
                        StartFirstObstacle.lasting("its claim " + name + " cannot be used from two nodes", remedy));
            }
        }
        return pod.demands().unsimulated().stream()
                .findFirst()
                .map(what -> StartFirstObstacle.lasting("it has " + what, remedy));
    }

    private Optional<StartFirstObstacle> selectedByHash(Pod pod) {
        return selectorsOnHash.getOrDefault(pod.namespace(), Map.of()).entrySet().stream()
                .filter(selector -> selector.getValue().matches(pod.shape().labels())
                        != selector.getValue()
                                .matches(pod.shape().detachedBy("").labels()))
                .findFirst()
                .map(selector -> StartFirstObstacle.lasting(
                        selector.getKey() + " selects on the label " + Deployment.HASH_LABEL,
                        "Take " + Deployment.HASH_LABEL + " out of that selector."));
    }

    /** Finds what no amount of room would mend. The rest is left to the simulation, which keeps the old pod in place. */
    private Optional<StartFirstObstacle> noPlaceBeside(Pod pod) {
        if (!DrainTolerance.objections(List.of(pod)).isEmpty()) {
            return Optional.of(StartFirstObstacle.lasting(
                    "it tolerates a drain's taints, so the new pod could land on the same node",
                    ReasonCode.TOLERATES_DRAIN.remedy()));
        }
        InterPodConstraints rules = pod.demands().interPod();
        Predicate<PodAffinityTerm> ownPods =
                term -> term.matches(pod.shape(), snapshot.cluster().namespaces());
        Predicate<PodAffinityTerm> byNode = term -> term.topologyKey().equals(Node.HOSTNAME_LABEL);
        if (rules.affinity().stream().anyMatch(byNode.and(ownPods))) {
            return Optional.of(
                    StartFirstObstacle.lasting("its pods must all be on one node", "Make its pod affinity preferred."));
        }
        return rules.antiAffinity().stream()
                .filter(byNode.negate().and(ownPods))
                .filter(term -> !anyDomainFree(pod, term))
                .findFirst()
                .map(term -> StartFirstObstacle.lasting(
                        "its anti-affinity leaves no " + term.topologyKey() + " for another pod",
                        "Add nodes in another " + term.topologyKey() + ", or make the anti-affinity preferred."));
    }

    private boolean anyDomainFree(Pod pod, PodAffinityTerm term) {
        Set<String> hosts = pdbs.podsIn(pod.namespace()).stream()
                .filter(other -> term.selector().matches(other.shape().labels()))
                .map(other -> Objects.toString(other.status().node(), ""))
                .collect(Collectors.toSet());
        List<Node> nodes = snapshot.cluster().nodes();
        Set<String> taken = nodes.stream()
                .filter(node -> hosts.contains(node.name()))
                .flatMap(node -> Stream.ofNullable(node.labels().get(term.topologyKey())))
                .collect(Collectors.toCollection(HashSet::new));
        return nodes.stream()
                .anyMatch(node -> !taken.contains(node.labels().get(term.topologyKey()))
                        && NodeFacts.of(node, node.marks().withoutDrainMarks())
                                .accepts(pod.demands().nodeConstraints()));
    }

    /** Such a PDB may mean that the pod is never to be moved. */
    private Optional<StartFirstObstacle> unconfirmedPdb(Pod pod) {
        return pdbs.covering(pod).stream()
                .filter(pdb ->
                        NEVER_MOVE_RULES.contains(pdb.rule()) && pod.shape().startFirst() == null)
                .findFirst()
                .map(pdb -> new StartFirstObstacle(
                        Kind.LASTING,
                        ReasonCode.START_FIRST_UNCONFIRMED,
                        "%s may mean that it is never to be moved".formatted(pdb.rule()),
                        Remedy.of(ReasonCode.START_FIRST_UNCONFIRMED.remedy())
                                .withCommand(KubectlCommands.annotateStartFirst(pod, true))
                                .withHarms(Set.of(Harm.WEAKER_PROTECTION, Harm.RESTART))));
    }

    private Optional<StartFirstObstacle> missingRole() {
        ReasonCode code = ReasonCode.START_FIRST_NOT_PERMITTED;
        return deployments.access() == Deployments.Access.DENIED
                ? Optional.of(new StartFirstObstacle(
                        Kind.LASTING,
                        code,
                        "Plimsoll lacks the role plimsoll-start-first",
                        Remedy.of(code.remedy()).withCommand("kubectl apply -f deploy/rbac/start-first.yaml")))
                : Optional.empty();
    }

    private Optional<StartFirstObstacle> unread() {
        return deployments.access() == Deployments.Access.PENDING
                ? Optional.of(new StartFirstObstacle(
                        Kind.UNDECIDED,
                        ReasonCode.CANNOT_START_FIRST,
                        "Deployments, Services or Plimsoll's permissions have yet to be read",
                        Remedy.of("Wait for up to a minute.")))
                : Optional.empty();
    }

    private Optional<StartFirstObstacle> backedOff(Pod pod) {
        return StartFirstBackoffs.find(snapshot, pod)
                .filter(backoff -> backoff.activeAt(snapshot.now()))
                .map(backoff -> new StartFirstObstacle(
                        Kind.PASSING,
                        ReasonCode.START_FIRST_FAILED,
                        "that failed at %s, and is not tried again before %s. %s"
                                .formatted(
                                        Words.time(backoff.since()),
                                        Words.time(Objects.requireNonNull(backoff.until())),
                                        backoff.cause().message()),
                        backoff.cause().remedy()));
    }

    private void addSelector(Subject owner, LabelSelector selector) {
        if (selector.requirements().stream().anyMatch(each -> each.key().equals(Deployment.HASH_LABEL))) {
            selectorsOnHash
                    .computeIfAbsent(
                            Objects.toString(owner.namespace(), ""),
                            unused -> new TreeMap<>(Comparator.comparing(Subject::toString)))
                    .put(owner, selector);
        }
    }
}
