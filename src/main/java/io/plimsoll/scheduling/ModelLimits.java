package io.plimsoll.scheduling;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.AntiAffinityTerm;
import io.plimsoll.model.cluster.Demands;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.PodShape;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows the pods for which {@link Placement} cannot speak for the scheduler. */
public final class ModelLimits {
    private final Snapshot snapshot;
    private final IdentityHashMap<PodShape, List<String>> gaps = new IdentityHashMap<>();
    private @Nullable Set<AntiAffinityTerm> antiAffinity;

    public ModelLimits(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    public Optional<Reason> objection(Pod pod) {
        List<String> unmodelled = gaps.computeIfAbsent(pod.shape(), this::gapsOf);
        if (unmodelled.isEmpty()) {
            return Optional.empty();
        }
        Reason reason = ReasonCode.CANNOT_SIMULATE.about(
                Subject.of(pod),
                "Pod %s has %s, which Plimsoll does not model."
                        .formatted(pod.qualifiedName(), String.join(" and ", unmodelled)));
        return Optional.of(
                knownScheduler(pod.demands())
                        ? reason
                        : reason.withRemedy("If that scheduler filters nodes as the default one does, list it in"
                                + " policy.equivalentSchedulers."));
    }

    private List<String> gapsOf(PodShape shape) {
        List<String> unmodelled = new ArrayList<>(shape.demands().unsimulated());
        if (!knownScheduler(shape.demands())) {
            unmodelled.add("the scheduler " + shape.demands().scheduler());
        }
        // Required anti-affinity is symmetric: it also keeps out a pod that declares none.
        if (shape.demands().antiAffinity().isEmpty()
                && antiAffinity().stream().anyMatch(term -> term.mayRepel(shape))) {
            unmodelled.add("labels that another pod's required anti-affinity selects");
        }
        return unmodelled;
    }

    private boolean knownScheduler(Demands demands) {
        return demands.scheduler().equals(Demands.DEFAULT_SCHEDULER)
                || snapshot.policy().equivalentSchedulers().contains(demands.scheduler());
    }

    private Set<AntiAffinityTerm> antiAffinity() {
        if (antiAffinity == null) {
            antiAffinity = new HashSet<>();
            for (Pod pod : snapshot.cluster().pods()) {
                antiAffinity.addAll(pod.demands().antiAffinity());
            }
        }
        return antiAffinity;
    }
}
