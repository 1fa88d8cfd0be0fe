package io.plimsoll.operations;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Provider;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.model.decision.DrainCheck;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.ReasonDates;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.ShellCommand;
import io.plimsoll.model.reason.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells an operation about its node group, and commits its steps. The engine implements it for one group at a time.
 *
 * <p>A <i>listing</i> is the cloud's answer on a group's target size and machines. A call to the cloud counts as done
 * only once a later listing shows its effect.
 */
public interface OperationContext {
    /** A call whose effect is not listed after this long is taken to have had none. */
    Duration CALL_EXPIRES_AFTER = Provider.DEADLINE.plusSeconds(10);

    Duration RELIST_INTERVAL = Duration.ofSeconds(2);
    Duration MAX_RETRY_BACKOFF = Duration.ofMinutes(30);

    Instant now();

    GroupSettings settings();

    /** Returns the cluster's connection, which refuses writes once the lease has ended. It throws if there is none. */
    ClusterConnection cluster();

    Provider provider();

    /** Returns the reference by which the cloud provider knows the group. */
    GroupRef groupRef();

    /** Returns the group's latest listing, and the error if the latest attempt to list it failed. */
    CloudView cloudView();

    /** Requests a new listing in the background, unless one was begun after the given time. */
    void relistUnlessBegunAfter(Instant time);

    /** Returns why only rollbacks may be written for the group, such as OBSERVE mode, or that it was deregistered. */
    List<Reason> observeOnlyReasons();

    /** Returns a reason for each hold with this code. A hold is an administrator's pause of scale-up or scale-down. */
    List<Reason> holdReasons(ReasonCode code);

    /** Returns why the watches of the cluster may be out of date. */
    List<Reason> staleDataReasons();

    /** Returns the group's open operations, apart from the given one. */
    List<Operation> otherOperations(Operation operation);

    /**
     * Commits the operation under the cluster's lease, and returns the stored copy.
     *
     * <p>It throws if the lease is lost, if someone else changed the operation, or if the commit was slow. Committing
     * an unchanged operation therefore confirms that the call which follows is still wanted.
     */
    Operation commit(Operation operation);

    /** Calls the Eviction API, and counts the outcome in the metrics. */
    EvictionResult evict(Pod pod);

    /** Takes the pod from its ReplicaSet for the drain, and counts that in the metrics. */
    void detach(Pod pod, Operation drain);

    /** Gives a detached pod back to its ReplicaSet, and counts that in the metrics. */
    void reattach(Pod pod);

    /** Returns the pods that the watch shows detached by a drain that is no longer open. */
    List<Pod> leftoverPods();

    /** Returns the nodes as the watch shows them, which may be seconds behind the API server. */
    List<Node> watchedNodes();

    /** Returns the terms that the cause of a removal states. */
    DrainTerms termsOf(Operation removal);

    /** Applies the eviction rules to a node and its pods, as just read from the API server. */
    DrainCheck checkPods(Operation drain, Node node, List<Pod> pods);

    /** Plans again with the node and pods as just read, and returns why the planner would now cancel the drain. */
    List<Reason> plannerObjections(Operation drain, Node node, List<Pod> pods);

    /** Returns why it is uncertain that the machine backs the operation's node, or backs no node if it names none. */
    List<Reason> machineIdentityDoubts(Operation removal);

    /** Returns why the cause of a drain wants its empty node kept for now. */
    List<Reason> deletionWaits(Operation drain);

    /** Returns why nothing may be removed from the group now: it is only observed, or scale-down is on hold. */
    default List<Reason> removalForbiddenReasons() {
        return Stream.concat(observeOnlyReasons().stream(), holdReasons(ReasonCode.REMOVAL_HELD).stream())
                .toList();
    }

    /** Gives the pods back, each after a commit. It adds a wait for each that it could not. */
    default Operation reattach(Operation operation, List<Pod> pods, List<Reason> waits) {
        Operation current = operation;
        for (Pod pod : pods) {
            current = commit(current);
            try {
                reattach(pod);
            } catch (ClusterException failure) {
                Reason reason = failure.problem().reason(Subject.of(pod));
                if (failure.problem().kind() == ClusterProblem.Kind.UNREACHABLE) {
                    waits.add(reason);
                    break;
                }
                waits.add(stillDetachedReason(pod, reason));
            }
        }
        return current;
    }

    private static Reason stillDetachedReason(Pod pod, Reason refusal) {
        String label = Deployment.HASH_LABEL + "=" + pod.shape().templateHash().orElseThrow();
        return refusal.code()
                .about(
                        refusal.subject(),
                        "Pod %s is still detached from its ReplicaSet, so no rollout updates it. %s"
                                .formatted(pod.qualifiedName(), refusal.message()))
                .withRemedy(Remedy.of("Let Plimsoll patch the pod, or put its label back yourself.")
                        .withCommand(ShellCommand.line(
                                List.of("kubectl", "label", "pod/" + pod.name(), "-n", pod.namespace(), label))));
    }

    /** Commits the operation at its next step. */
    default Operation moveTo(Operation operation, Step next, String note) {
        return commit(operation.moveTo(next, now(), note));
    }

    /** Commits the operation as cancelled, at the given step. If it was cancelled already, its reasons stay. */
    default Operation cancel(Operation operation, Step next, List<Reason> reasons) {
        Operation cancelled = operation.cancelRequested()
                ? operation
                : operation.withCancelRequest(ReasonDates.datedAt(now(), reasons));
        String note = cancelled.progress().cancellation().stream()
                .map(Reason::message)
                .collect(Collectors.joining(" "));
        return moveTo(cancelled, next, note);
    }

    /** Leaves the operation at its step, and commits what it waits for if that has changed. */
    default Operation waitFor(Operation operation, List<Reason> reasons) {
        List<Reason> before = operation.progress().waitingFor();
        List<Reason> dated = ReasonDates.carryOver(before, reasons, now());
        return dated.equals(before) ? operation : commit(operation.withWaitingFor(dated));
    }

    /** Returns the listing if it was begun after the operation reached its step, and requests the next one. */
    default Optional<CloudGroup> pollListingSinceStep(Operation operation) {
        relistUnlessBegunAfter(Collections.max(List.of(operation.lastStepAt(), now().minus(RELIST_INTERVAL))));
        return cloudView().listedAfter(operation.lastStepAt());
    }

    /** Returns whether the listing was begun so long after the call that the call can no longer take effect. */
    default boolean callExpired(Operation operation) {
        return cloudView().listedAt().isAfter(operation.lastStepAt().plus(CALL_EXPIRES_AFTER));
    }

    /**
     * Returns whether another operation has sent a write that no listing has confirmed yet. A group has only one such
     * write at a time, because clouds set sizes without compare-and-set.
     */
    default boolean otherWriteUnconfirmed(Operation operation) {
        return otherOperations(operation).stream()
                .anyMatch(other -> other.step().awaitsCloudOutcome());
    }

    /** Returns whether it is too early to retry. The back-off starts at a second and doubles with each attempt. */
    default boolean inRetryBackoff(Operation operation, Step sentStep) {
        long attempts = operation.steps().stream()
                .filter(past -> past.step() == sentStep)
                .count();
        Duration backoff = attempts == 0 ? Duration.ZERO : Duration.ofSeconds(1L << Math.min(attempts - 1, 20));
        return now().isBefore(operation.lastStepAt().plus(Collections.min(List.of(backoff, MAX_RETRY_BACKOFF))));
    }

    /** Returns the group's hazards of these kinds. A hazard is a cloud setting that makes scaling unsafe. */
    default List<Reason> hazardReasons(Hazard.Stops... kinds) {
        CloudGroup listing = cloudView().listing();
        return listing == null ? List.of() : listing.hazards(settings().name(), kinds);
    }

    /** Returns why the latest attempt to list the group failed, or nothing if it succeeded. */
    default List<Reason> listingFailureReasons() {
        String failure = cloudView().failure();
        String group = settings().name();
        return failure == null
                ? List.of()
                : List.of(ReasonCode.LISTING_FAILED.about(
                        Subject.nodeGroup(group), "Group " + group + " could not be listed: " + failure));
    }
}
