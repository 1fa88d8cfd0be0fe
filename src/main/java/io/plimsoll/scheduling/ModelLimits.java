package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.Demands;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Knows the pods for which {@link Placement} cannot speak for the scheduler. */
public final class ModelLimits {
    private ModelLimits() {}

    public static Optional<Reason> objection(Pod pod, Policy policy) {
        Demands demands = pod.demands();
        boolean knownScheduler = demands.scheduler().equals(Demands.DEFAULT_SCHEDULER)
                || policy.equivalentSchedulers().contains(demands.scheduler());
        if (knownScheduler && demands.unsimulated().isEmpty()) {
            return Optional.empty();
        }
        List<String> unmodelled = new ArrayList<>(demands.unsimulated());
        if (!knownScheduler) {
            unmodelled.add("the scheduler " + demands.scheduler());
        }
        Reason reason = ReasonCode.CANNOT_SIMULATE.about(
                Subject.of(pod),
                "Pod %s has %s, which Plimsoll does not model."
                        .formatted(pod.qualifiedName(), String.join(" and ", unmodelled)));
        return Optional.of(
                knownScheduler
                        ? reason
                        : reason.withRemedy("If that scheduler filters nodes as the default one does, list it in"
                                + " policy.equivalentSchedulers."));
    }
}
