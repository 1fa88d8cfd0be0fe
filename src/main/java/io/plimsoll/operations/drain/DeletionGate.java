package io.plimsoll.operations.drain;

import static java.util.Objects.requireNonNull;

import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.model.decision.DrainCheck;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.group.CloudBoundReasons;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.operations.OperationContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes the final check before every attempt to delete a machine, first or repeated. A machine passes only if a fresh
 * read of the API server shows that its node is cordoned by this operation and empty, or that no node can be that
 * machine.
 */
record DeletionGate(OperationContext context) {
    private static final Duration MAX_ANNOTATED_DELAY = Duration.ofMinutes(2);
    private static final Duration MAX_DAEMON_SET_SHUTDOWN = Duration.ofMinutes(10);

    /**
     * The gate's result. The machine may be deleted only if both lists are empty.
     *
     * @param blockers reasons to cancel the removal
     * @param waits reasons to check again later
     */
    record Objections(List<Reason> blockers, List<Reason> waits) {
        static Objections cancelFor(List<Reason> blockers) {
            return new Objections(blockers, List.of());
        }

        static Objections waitFor(List<Reason> waits) {
            return new Objections(List.of(), waits);
        }

        boolean none() {
            return blockers.isEmpty() && waits.isEmpty();
        }
    }

    /** Checks the cluster and then the cloud's listing. The slow read goes first, so that the rest is up to date. */
    Objections check(Operation removal) {
        Objections inCluster;
        try {
            inCluster = removal.type() == ActionType.DRAIN ? checkDrainedNode(removal) : checkForUnseenNodes(removal);
        } catch (ClusterException failure) {
            List<Reason> cause = List.of(failure.problem().reason(subject(removal)));
            // An unregistered machine can wait for a missing permission, since no node stays cordoned meanwhile.
            return failure.problem().kind() == ClusterProblem.Kind.UNREACHABLE || removal.type() == ActionType.DELETE
                    ? Objections.waitFor(cause)
                    : Objections.cancelFor(cause);
        }
        if (!inCluster.none()) {
            return inCluster;
        }
        List<Reason> inCloud = checkListing(removal);
        List<Reason> objections = inCloud.isEmpty() ? context.machineIdentityDoubts(removal) : inCloud;
        // A doomed node stays closed until its cloud takes it.
        return hasTerm(removal, DrainTerms.Term.URGENT)
                ? Objections.waitFor(objections)
                : Objections.cancelFor(objections);
    }

    private Objections checkDrainedNode(Operation drain) {
        String name = requireNonNull(drain.target().node());
        Optional<Node> node = DrainSteps.readNode(context.cluster(), drain);
        List<Pod> pods = context.cluster().readPods(name);
        Optional<Reason> lost = DrainSteps.cordonLostReason(drain, node);
        if (lost.isPresent()) {
            return Objections.cancelFor(List.of(lost.get()));
        }
        DrainCheck check = context.checkPods(drain, node.orElseThrow(), pods);
        List<Reason> blockers = new ArrayList<>(check.blockers());
        List<Reason> arrived =
                check.remaining().stream().map(DrainSteps::podArrivedReason).toList();
        if (blockers.isEmpty() && hasTerm(drain, DrainTerms.Term.URGENT) && !arrived.isEmpty()) {
            return Objections.waitFor(arrived);
        }
        blockers.addAll(arrived);
        if (blockers.isEmpty()
                && hasTerm(drain, DrainTerms.Term.FAILING_NODE)
                && checkListing(drain).isEmpty()) {
            // The node may have recovered, or lost its notice, since the last pass.
            blockers.addAll(context.plannerObjections(drain, node.orElseThrow(), pods));
        }
        return new Objections(
                blockers, drain.step() == Step.DRAINED ? annotatedDelays(drain, node.orElseThrow(), pods) : List.of());
    }

    /**
     * Returns the limited delays that Cluster Autoscaler's annotations ask for: on the node itself, and for evicted
     * DaemonSet pods to terminate. Neither can prevent the deletion.
     */
    private List<Reason> annotatedDelays(Operation drained, Node node, List<Pod> pods) {
        Duration waited = Duration.between(drained.lastStepAt(), context.now());
        List<Reason> delays = new ArrayList<>();
        String annotation = node.marks().deletionDelayAnnotation();
        if (annotation != null && waited.compareTo(MAX_ANNOTATED_DELAY) < 0) {
            delays.add(ReasonCode.DELETION_DELAYED.about(
                    Subject.node(node.name()),
                    "Node %s is annotated %s, which delays its deletion by up to %s."
                            .formatted(node.name(), annotation, Durations.format(MAX_ANNOTATED_DELAY))));
        }
        if (waited.compareTo(MAX_DAEMON_SET_SHUTDOWN) < 0) {
            pods.stream()
                    .filter(DaemonSetEvictions::optsIn)
                    .filter(pod -> pod.terminating() && !pod.longTerminating(context.now()))
                    .map(DrainSteps::podStoppingReason)
                    .forEach(delays::add);
        }
        return delays;
    }

    static boolean isAnnotatedDelay(Reason reason) {
        return reason.code() == ReasonCode.DELETION_DELAYED || reason.code() == ReasonCode.POD_STOPPING;
    }

    /**
     * Waits while the API server has a node that the watch has not shown, since that node may be this machine. The
     * watch can be trusted for the other nodes, because a provider id never changes once it is set.
     */
    private Objections checkForUnseenNodes(Operation deletion) {
        Set<String> unseen = new HashSet<>(context.cluster().readNodeUids());
        context.watchedNodes().forEach(node -> unseen.remove(node.uid()));
        String doubt = "The watch has yet to show a new node, which may be machine %s."
                .formatted(deletion.target().machine());
        return Objections.waitFor(
                unseen.isEmpty() ? List.of() : List.of(ReasonCode.STALE_DATA.about(subject(deletion), doubt)));
    }

    /**
     * Returns a reason if the machine is gone or opted out, or the group has a hazard or is at its minimum. A failing
     * node does nothing for the minimum, so that does not keep it.
     */
    private List<Reason> checkListing(Operation removal) {
        CloudGroup listing = requireNonNull(context.cloudView().listing());
        Subject group = Subject.nodeGroup(context.settings().name());
        String machine = requireNonNull(removal.target().machine());
        List<Reason> leftToCloud = leftToCloud(removal);
        if (!leftToCloud.isEmpty()) {
            return leftToCloud;
        }
        if (!listing.hasLiveMachine(machine)) {
            return List.of(
                    ReasonCode.NODE_GONE.about(group, "%s no longer lists machine %s.".formatted(group, machine)));
        }
        Optional<Reason> optOut = optOutReason(removal, listing, group);
        if (optOut.isPresent()) {
            return List.of(optOut.get());
        }
        List<Reason> hazards = context.hazardReasons(Hazard.Stops.REMOVAL, Hazard.Stops.EVERYTHING);
        if (!hazards.isEmpty() || hasTerm(removal, DrainTerms.Term.FAILING_NODE)) {
            return hazards;
        }
        int minSize = context.settings().boundsWithin(listing, context.now()).minSize();
        long awaitingRetry = context.otherOperations(removal).stream()
                .filter(other -> other.step() == Step.DELETE_DUE)
                .count();
        Reason atMinimum =
                ReasonCode.AT_MIN_SIZE.about(group, "%s is down to its minimum of %d.".formatted(group, minSize));
        return listing.size() - awaitingRetry > minSize
                ? List.of()
                : List.of(CloudBoundReasons.fromCloud(atMinimum, context.settings(), listing, context.now())
                        .orElse(atMinimum));
    }

    /**
     * Returns why a doomed machine is not ours to delete. A group that has launched its replacement, or that evens out
     * zones, would answer a lower target by deleting a machine of its own choice.
     */
    private List<Reason> leftToCloud(Operation removal) {
        if (!hasTerm(removal, DrainTerms.Term.URGENT)) {
            return List.of();
        }
        CloudGroup listing = requireNonNull(context.cloudView().listing());
        String id = requireNonNull(removal.target().machine());
        boolean replacedAhead = listing.slice(requireNonNull(removal.target().slice()))
                .filter(slice -> slice.surge() > 0
                        || slice.machines().stream()
                                .filter(machine -> machine.id().equals(id))
                                .map(Machine::notice)
                                .anyMatch(notice -> notice != null
                                        && notice.replacement() == InterruptionNotice.GroupReplacement.AHEAD))
                .isPresent();
        return replacedAhead || !listing.hasLiveMachine(id)
                ? List.of(ReasonCode.LEFT_TO_CLOUD.about(
                        subject(removal), "The cloud deletes machine " + id + " by itself."))
                : context.hazardReasons(Hazard.Stops.UNEVEN_REMOVAL);
    }

    private boolean hasTerm(Operation removal, DrainTerms.Term term) {
        return context.termsOf(removal).has(term);
    }

    /** Returns a reason if scale-down was disabled, or the machine locked, after the removal was planned. */
    private Optional<Reason> optOutReason(Operation removal, CloudGroup listing, Subject group) {
        if (!context.settings().policy().scaleDown().enabled()
                && context.termsOf(removal).needsScaleDownEnabled()
                && !removal.action().hasReason(ReasonCode.SURPLUS_REPLACEMENT)) {
            return Optional.of(ReasonCode.SCALE_DOWN_DISABLED.about(
                    group,
                    "scaleDown.enabled is false for group %s."
                            .formatted(context.settings().name())));
        }
        return listing.slices().stream()
                .flatMap(slice -> slice.machines().stream())
                .filter(machine -> machine.id().equals(removal.target().machine()) && machine.lock() != null)
                .findFirst()
                .map(machine -> ReasonCode.MACHINE_LOCKED.about(
                        subject(removal), "Machine %s has %s.".formatted(machine.id(), machine.lock())));
    }

    private Subject subject(Operation removal) {
        String node = removal.target().node();
        return node == null ? Subject.nodeGroup(context.settings().name()) : Subject.node(node);
    }
}
