package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.explain.remedies.PodRemedies;
import java.util.List;
import java.util.Optional;

/**
 * Keeps a pod with data in a hostPath, an ephemeral volume or a disk-backed emptyDir, since that does not follow it.
 * The emptyDirs of sidecars and at scratch paths are not among its local volumes.
 */
final class LocalStorage implements EvictionRule {

    private final PodRemedies remedies;

    LocalStorage(PodRemedies remedies) {
        this.remedies = remedies;
    }

    @Override
    public boolean judgesByShape(Pod pod) {
        return true;
    }

    @Override
    public Optional<Reason> objection(Pod pod, DrainPolicy policy) {
        List<String> volumes = policy.pods().dataVolumes(pod);
        if (volumes.isEmpty() || pod.safeToEvict() || policy.evictLocalStorage()) {
            return Optional.empty();
        }
        return Optional.of(ReasonCode.LOCAL_STORAGE
                .about(
                        Subject.of(pod),
                        "Pod %s keeps data on the node, in %s %s."
                                .formatted(
                                        pod.qualifiedName(),
                                        volumes.size() == 1 ? "the volume" : "the volumes",
                                        String.join(", ", volumes)))
                .withRemedy(remedies.markSafe(pod, policy, ReasonCode.LOCAL_STORAGE.remedy())));
    }
}
