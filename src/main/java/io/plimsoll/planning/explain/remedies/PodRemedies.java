package io.plimsoll.planning.explain.remedies;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;

/** Chooses the annotation that lets a pod's node be removed. It never suggests evicting a pod that ends by itself. */
public final class PodRemedies {

    private final EvictionHarms harms;

    public PodRemedies(EvictionHarms harms) {
        this.harms = harms;
    }

    public EvictionHarms harms() {
        return harms;
    }

    /** Returns the remedy for a pod that must be marked safe to evict. The summary is unused if it ends by itself. */
    public Remedy markSafe(Pod pod, DrainPolicy policy, String summary) {
        return PodWorkloads.endsByItself(pod) || policy.pods().countsAsJob(pod)
                ? awaitEnd(pod, policy)
                : Remedy.of(summary)
                        .withCommand(KubectlCommands.markSafeToEvict(pod))
                        .withHarms(harms.ofMarkingSafe(pod, policy.pods()));
    }

    /** Returns the remedy for a pod whose annotation forbids evicting it. */
    public Remedy unmark(Pod pod, DrainPolicy policy) {
        if (PodWorkloads.endsByItself(pod) || policy.pods().countsAsJob(pod)) {
            return awaitEnd(pod, policy);
        }
        return Remedy.of("Wait for the pod to end, or remove the annotation.")
                .withCommand(KubectlCommands.removeAnnotation(
                        Subject.of(pod), pod.shape().eviction().consentAnnotation()))
                .withHarms(harms.ofUnmarking(pod, policy));
    }

    private static Remedy awaitEnd(Pod pod, DrainPolicy policy) {
        if (PodWorkloads.awaited(pod) || policy.pods().countsAsJob(pod)) {
            return Remedy.of("Wait for the pod to end. Evicting it would lose its work.");
        }
        return Remedy.of(
                        "The pod ends by itself, and evicting it would lose its work. Select such pods in scaleDown.jobPods, or annotate them "
                                + KubectlCommands.SAFE_TO_EVICT
                                + "=on-completion: a spare node then takes no new pods, and goes when they have ended.")
                .withCommand(KubectlCommands.markOnCompletion(pod));
    }
}
