package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.util.Optional;

/** Keeps a bare pod that counts as a job, such as a CI build, until it has ended. No Job would run it again. */
final class RunnerPod implements EvictionRule {
    @Override
    public boolean judgesByShape(Pod pod) {
        return true;
    }

    @Override
    public Optional<Reason> objection(Pod pod, DrainPolicy policy) {
        if (pod.safeToEvict() || !policy.pods().countsAsJob(pod)) {
            return Optional.empty();
        }
        return Optional.of(ReasonCode.JOB_WOULD_FAIL
                .about(
                        Subject.of(pod),
                        "Pod %s is a job by scaleDown.jobPods, and has not ended yet. Nothing is known to run it again."
                                .formatted(pod.qualifiedName()))
                .withRemedy("Wait for the pod to end. Evicting it would lose its work."));
    }
}
