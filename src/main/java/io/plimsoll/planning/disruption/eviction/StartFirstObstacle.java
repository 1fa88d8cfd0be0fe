package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.planning.explain.remedies.PodWorkloads;

/**
 * Says why a pod's replacement cannot be started before the pod is evicted.
 *
 * @param fact a clause, such as "its strategy is Recreate"
 */
record StartFirstObstacle(Kind kind, ReasonCode code, String fact, Remedy remedy) {
    enum Kind {
        /** The workload is moved as any other is. */
        LASTING,
        /** Waiting may help, so the workload is not stopped to save money. */
        PASSING,
        /** What it depends on has yet to be read. */
        UNDECIDED
    }

    static StartFirstObstacle lasting(String fact, String remedy) {
        return new StartFirstObstacle(Kind.LASTING, ReasonCode.CANNOT_START_FIRST, fact, Remedy.of(remedy));
    }

    static StartFirstObstacle passing(String fact, String remedy) {
        return new StartFirstObstacle(Kind.PASSING, ReasonCode.CANNOT_START_FIRST, fact, Remedy.of(remedy));
    }

    /** Words it as a reason about the pod's Deployment. The lead is a sentence on why it matters, without a full stop. */
    Reason reason(Pod pod, String lead) {
        String message = "%s. A new pod cannot be started first: %s".formatted(lead, fact);
        return code.about(PodWorkloads.of(pod), message.endsWith(".") ? message : message + ".")
                .withRemedy(remedy);
    }
}
