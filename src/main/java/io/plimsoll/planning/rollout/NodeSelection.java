package io.plimsoll.planning.rollout;

import io.plimsoll.model.group.Drift;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.RotationPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.planning.state.NodeState;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says which nodes a rollout is for: those that were requested, or else those that the rotation policy names.
 *
 * @param request null for a rotation
 */
record NodeSelection(@Nullable RolloutRequest request, RotationPolicy rotation, Instant now) {

    /** The share of {@code maxAge} by which a node may be due early. */
    private static final double AGE_SPREAD = 0.1;

    /** An odd number with well-mixed bits, so that similar UIDs end up far apart. */
    private static final int SCATTER = 0x9E3779B9;

    int maxSurge() {
        return request == null ? rotation.maxSurge() : request.maxSurge();
    }

    /** Returns why the node is to be replaced, as a sentence. Empty if it is not. */
    Optional<String> why(NodeState node) {
        Drift drift = node.machine().drift();
        Optional<String> outdated = drift.state() == Drift.State.OUTDATED
                ? Optional.of("Node " + node.name() + " is outdated. " + drift.why())
                : Optional.empty();
        if (request == null) {
            return outdated.filter(unused -> rotation.outdated()).or(() -> tooOld(node));
        }
        if (node.kubeNode().createdAt().plus(request.olderThan()).isAfter(now)
                && !request.olderThan().isZero()) {
            return Optional.empty();
        }
        return request.select() == RolloutRequest.Select.ALL
                ? outdated.or(() -> Optional.of("Node " + node.name() + " was selected."))
                : outdated;
    }

    /** Whether the node is being replaced only for being outdated. */
    boolean onlyForDrift(NodeState node) {
        return request == null
                ? rotation.outdated() && tooOld(node).isEmpty()
                : request.select() == RolloutRequest.Select.OUTDATED;
    }

    /** Returns why it cannot be told whether the node is still one to replace. */
    Optional<Reason> doubtAbout(NodeState node) {
        Drift drift = node.machine().drift();
        return drift.state() == Drift.State.UNKNOWN && onlyForDrift(node)
                ? Optional.of(ReasonCode.DRIFT_UNKNOWN.about(
                        node.subject(), "It is not known whether node " + node.name() + " is outdated. " + drift.why()))
                : Optional.empty();
    }

    private Optional<String> tooOld(NodeState node) {
        Duration maxAge = rotation.maxAge();
        if (maxAge.isZero()) {
            return Optional.empty();
        }
        // The UID decides how early, so that nodes which were made together are not due together.
        double early = AGE_SPREAD * Integer.toUnsignedLong(node.uid().hashCode() * SCATTER) / (1L << Integer.SIZE);
        Instant createdAt = node.kubeNode().createdAt();
        return now.isBefore(createdAt.plus(maxAge).minusMillis((long) (maxAge.toMillis() * early)))
                ? Optional.empty()
                : Optional.of("Node %s was made at %s, and rotation.maxAge is %s."
                        .formatted(node.name(), Words.time(createdAt), Durations.format(maxAge)));
    }
}
