package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.explain.remedies.KubectlCommands;
import io.plimsoll.planning.explain.remedies.PodRemedies;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Nothing would recreate a pod that has no controller, so evicting it loses it. */
record NoController(Set<String> controllers, PodRemedies remedies) implements EvictionRule {
    @Override
    public boolean judgesByShape(Pod pod) {
        return true;
    }

    @Override
    public Optional<Reason> objection(Pod pod, DrainPolicy policy) {
        ControllerRef owner = pod.shape().controller();
        if (owner != null && owner.replacesPods()) {
            return controllers.contains(owner.uid())
                    ? Optional.empty()
                    : Optional.of(reason(
                                    pod,
                                    "belongs to %s %s, which no longer exists".formatted(owner.kind(), owner.name()))
                            .withRemedy("Delete the pod, or recreate its controller."));
        }
        if (pod.safeToEvict()
                || policy.pods().ownerRecreates(pod)
                || policy.pods().countsAsJob(pod)) {
            return Optional.empty();
        }
        return Optional.of(reason(
                        pod,
                        owner == null
                                ? "has no controller, so nothing would recreate it"
                                : "belongs to %s %s, which is not known to recreate it"
                                        .formatted(owner.kind(), owner.name()))
                .withRemedy(remedies.markSafe(pod, policy, remedy(owner))));
    }

    private static String remedy(@Nullable ControllerRef owner) {
        return owner == null
                ? "Run it from a Deployment, StatefulSet or Job, or annotate it " + KubectlCommands.SAFE_TO_EVICT
                        + "=true."
                : "If such an owner recreates its pods, add %s to scaleDown.recreatingOwners, or mark this pod safe to evict."
                        .formatted(owner.groupKind());
    }

    private static Reason reason(Pod pod, String fault) {
        return ReasonCode.NO_CONTROLLER.about(Subject.of(pod), "Pod " + pod.qualifiedName() + " " + fault + ".");
    }
}
