package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.DetachedPod;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Detachment;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.disruption.eviction.StartFirstObstacle.Kind;
import io.plimsoll.planning.explain.remedies.KubectlCommands;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import io.plimsoll.planning.memory.StartFirstBackoffs;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides what one running drain does next about each pod whose replacement starts first.
 *
 * <p>A drain that saves money never evicts such a pod before its replacement is available. Any other waits a while for
 * a passing obstacle, and then moves the pod as it would without this. An urgent one waits only while its notice leaves the old pod time to stop.
 */
public final class StartFirstDrain {
    /** How long before its grace period must begin a pod on a doomed node stops waiting for its replacement. */
    private static final Duration EVICTION_MARGIN = Duration.ofSeconds(15);

    private final Snapshot snapshot;
    private final StartFirst startFirst;
    private final StartFirstObstacles obstacles;
    private final Operation drain;
    private final DrainTerms terms;
    private final DrainPolicy policy;

    public enum Turn {
        /** It goes as any pod does. */
        ORDINARY,
        /** It goes without regard to its siblings. */
        AT_ONCE,
        DETACH,
        /** Its replacement looks ready. It goes if its ReplicaSet confirms that. */
        CONFIRM,
        /** An earlier drain left it detached. */
        REATTACH,
        WAIT
    }

    public StartFirstDrain(
            Snapshot snapshot, StartFirst startFirst, Operation drain, DrainTerms terms, DrainPolicy policy) {
        this.snapshot = snapshot;
        this.startFirst = startFirst;
        this.obstacles = startFirst.obstacles();
        this.drain = drain;
        this.terms = terms;
        this.policy = policy;
    }

    /** Whether the node has to go even if a replacement has failed to come up before. */
    public static boolean ignoresBackoff(DrainTerms terms) {
        return terms.has(DrainTerms.Term.MANDATORY) || terms.has(DrainTerms.Term.FAILING_NODE);
    }

    /** Returns what is next for the pod, given the UIDs of the pods that are about to be evicted. */
    public Turn turnOf(Pod pod, Set<String> going) {
        if (terms.has(DrainTerms.Term.URGENT)) {
            return turnOnDoomedNode(pod, going);
        }

        if (insists(pod)
                && recordOf(pod)
                        .flatMap(record -> fault(pod, record, StartFirst.patience(policy)))
                        .isPresent()) {
            return Turn.AT_ONCE;
        }
        return pod.detached() ? turnOfDetached(pod) : turnOfAttached(pod);
    }

    /** Whether a pod on a doomed node could still have its whole grace period if it were evicted a little later. */
    public boolean hasTimeToServe(Pod pod) {
        Instant stoppedAt =
                snapshot.now().plus(pod.shape().eviction().gracePeriod()).plus(EVICTION_MARGIN);
        return snapshot.memory().interruptions().stream()
                .filter(known ->
                        Objects.equals(known.target().nodeUid(), drain.target().nodeUid()))
                .flatMap(known -> Stream.ofNullable(known.notice().goesAt()))
                .anyMatch(stoppedAt::isBefore);
    }

    /**
     * Returns why a drain that saves money must give up a detached pod: its replacement has been bound in another zone,
     * and no other replica is in this one. The workload's own spread rules still count the old pod, and so allow that.
     */
    public Optional<Reason> lostZone(Pod pod) {
        Optional<DetachedPod> record = recordOf(pod).filter(known -> known.replicas() > 1 && !known.replaced());
        if (!pod.detached()
                || record.isEmpty()
                || !terms.savesMoney()
                || snapshot.policy().scaleDown().savings().mayEmptyZones()) {
            return Optional.empty();
        }
        Map<String, String> zones = new HashMap<>();
        snapshot.cluster()
                .nodes()
                .forEach(node -> zones.put(node.name(), node.labels().getOrDefault(Node.ZONE_LABEL, "")));
        String own = zones.getOrDefault(pod.status().node(), "");
        List<String> others = startFirst
                .attached(pod)
                .map(other -> zones.getOrDefault(other.status().node(), ""))
                .toList();
        if (own.isEmpty() || others.size() < record.get().replicas() || others.contains(own) || others.contains("")) {
            return Optional.empty();
        }
        Subject workload = PodWorkloads.of(pod);
        return Optional.of(
                ReasonCode.LAST_IN_ZONE
                        .about(
                                workload,
                                "The replacement of pod %s was put in another zone, so %s would have no pod in zone %s."
                                        .formatted(pod.qualifiedName(), workload, own))
                        .withRemedy(
                                "Add matchLabelKeys: [pod-template-hash] to its spread constraints, so that they do not count the old pod."));
    }

    /** Returns what a pod whose turn is not to go waits for. */
    public Reason waitOf(Pod pod) {
        Subject workload = PodWorkloads.of(pod);
        if (pod.detached()) {
            return ReasonCode.REPLACEMENT_POD_STARTING.about(
                    Subject.of(pod),
                    "Pod %s serves until its replacement is available.".formatted(pod.qualifiedName()));
        }
        return obstacle(pod)
                .map(obstacle -> obstacle.reason(pod, workload + " cannot spare its pod"))
                .orElseGet(() -> ReasonCode.REPLACEMENT_POD_STARTING.about(
                        Subject.of(pod),
                        "Pod %s waits while another pod of %s starts or stops."
                                .formatted(pod.qualifiedName(), workload)));
    }

    /** Returns why the pod's replacement has not come up. The planner then backs its workload off, and cancels the drain. */
    public Optional<Reason> failure(Pod pod) {
        if (terms.has(DrainTerms.Term.URGENT) || insists(pod) || pod.terminating()) {
            return Optional.empty();
        }
        return recordOf(pod)
                .flatMap(record -> fault(pod, record, policy.timeout()))
                .map(fault -> ReasonCode.START_FIRST_FAILED
                        .about(PodWorkloads.of(pod), fault)
                        .withRemedy(Remedy.of(ReasonCode.START_FIRST_FAILED.remedy())
                                .withCommand(KubectlCommands.annotateStartFirst(pod, false))
                                .withHarms(Set.of(Harm.DOWNTIME, Harm.RESTART))));
    }

    /** Returns why a detached pod must go back to its ReplicaSet, through no fault of its replacement. */
    public Optional<Reason> interruption(Pod pod) {
        Optional<DetachedPod> record = recordOf(pod);
        if (terms.has(DrainTerms.Term.URGENT) || !pod.detached() || record.isEmpty()) {
            return Optional.empty();
        }
        boolean scaledDown = obstacles
                .deploymentOf(pod)
                .filter(deployment -> deployment.replicas() < record.get().replicas())
                .isPresent();
        return obstacles
                .toGoingOn(pod, policy)
                .or(() -> scaledDown
                        ? Optional.of(StartFirstObstacle.passing("it has been scaled down", "None is needed."))
                        : Optional.empty())
                .map(obstacle ->
                        obstacle.reason(pod, "Pod %s goes back to %s".formatted(pod.name(), PodWorkloads.of(pod))));
    }

    /** Detaching starts the replacement as soon as an eviction would, so it costs no time. */
    private Turn turnOnDoomedNode(Pod pod, Set<String> going) {
        boolean lastToServe = obstacles.concerns(pod)
                && obstacles.serves(pod)
                && hasTimeToServe(pod)
                && startFirst
                        .attached(pod)
                        .noneMatch(other -> obstacles.serves(other)
                                && !other.uid().equals(pod.uid())
                                && !going.contains(other.uid()));
        if (pod.detached()) {
            return lastToServe && obstacles.toGoingOn(pod, policy).isEmpty() ? Turn.WAIT : Turn.AT_ONCE;
        }
        boolean helps = (lastToServe || obstacles.mayOpenPdb(pod))
                && obstacles.of(pod, policy).isEmpty()
                && !startFirst.anyDetached(pod)
                && refusal(pod).isEmpty();
        return helps ? Turn.DETACH : Turn.AT_ONCE;
    }

    private Turn turnOfDetached(Pod pod) {
        Optional<DetachedPod> record = recordOf(pod);
        if (record.isEmpty()) {
            return Turn.REATTACH;
        }
        if (!obstacles.onReadyNode(pod)) {
            return Turn.AT_ONCE;
        }
        return startFirst.serving(pod) >= record.get().available()
                        && lostZone(pod).isEmpty()
                ? Turn.CONFIRM
                : Turn.WAIT;
    }

    private Turn turnOfAttached(Pod pod) {
        if (!startFirst.needed(pod)) {
            return Turn.ORDINARY;
        }
        Optional<StartFirstObstacle> obstacle = obstacle(pod);
        if (obstacle.isEmpty() && startFirst.settled(pod, policy)) {
            return Turn.DETACH;
        }
        boolean lasting = obstacle.filter(found -> found.kind() == Kind.LASTING).isPresent();
        boolean failedBefore = obstacle.filter(found -> found.code() == ReasonCode.START_FIRST_FAILED)
                .isPresent();

        Instant patientUntil =
                drain.lastReachedAt(Step.PLANNED).orElse(drain.startedAt()).plus(StartFirst.patience(policy));
        return !lasting && (terms.savesMoney() || failedBefore || snapshot.now().isBefore(patientUntil))
                ? Turn.WAIT
                : Turn.ORDINARY;
    }

    private Optional<StartFirstObstacle> obstacle(Pod pod) {
        return obstacles
                .of(pod, policy)
                .filter(found -> found.code() != ReasonCode.START_FIRST_FAILED || !insists(pod));
    }

    /** A drain that no back-off holds would try for ever. So after one failure it evicts the pod if it fails again. */
    private boolean insists(Pod pod) {
        return ignoresBackoff(terms) && StartFirstBackoffs.find(snapshot, pod).isPresent();
    }

    private Optional<String> fault(Pod pod, DetachedPod record, Duration limit) {
        String lead = "The replacement of pod " + pod.qualifiedName();
        if (record.replaced()) {
            return Optional.empty();
        }
        return refusal(pod)
                .map(why -> "Pod %s could not be detached from its ReplicaSet: %s".formatted(pod.qualifiedName(), why))
                .or(() -> obstacles
                        .deploymentOf(pod)
                        .filter(deployment -> pod.detached() && deployment.state() == Deployment.State.REPLICA_FAILURE)
                        .map(deployment -> lead + " could not be created: " + deployment.failure()))
                .or(() -> snapshot.now().isBefore(record.at().plus(limit))
                        ? Optional.empty()
                        : Optional.of(lead + " was not available within " + Durations.format(limit) + "."));
    }

    private Optional<String> refusal(Pod pod) {
        return recordOf(pod).map(DetachedPod::refusal);
    }

    /** Returns this drain's record of the pod, unless another drain has detached it. */
    private Optional<DetachedPod> recordOf(Pod pod) {
        Detachment detachment = pod.shape().detachment();
        return drain.progress()
                .findDetached(pod)
                .filter(record -> detachment == null
                        || detachment.operationId().equals(drain.id().toString()));
    }
}
