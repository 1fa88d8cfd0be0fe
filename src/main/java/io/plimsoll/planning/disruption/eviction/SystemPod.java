package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.explain.remedies.PdbCoverage;
import io.plimsoll.planning.explain.remedies.PdbProposals;
import io.plimsoll.planning.explain.remedies.PodRemedies;
import java.time.Instant;
import java.util.Optional;

/** Keeps a young kube-system pod without a PDB, since nothing says how many of its workload the cluster can spare. */
final class SystemPod implements EvictionRule {
    private final PdbCoverage budgets;
    private final PdbProposals proposals;
    private final PodRemedies remedies;
    private final Instant now;

    SystemPod(PdbCoverage budgets, PodRemedies remedies, Instant now) {
        this.remedies = remedies;
        this.budgets = budgets;
        this.proposals = new PdbProposals(budgets);
        this.now = now;
    }

    boolean unprotected(Pod pod) {
        return pod.namespace().equals("kube-system")
                && !pod.safeToEvict()
                && budgets.covering(pod).isEmpty();
    }

    @Override
    public Optional<Reason> objection(Pod pod, DrainPolicy policy) {
        Instant movableAt = pod.createdAt().plus(policy.systemPodsMovableAfter());
        if (!unprotected(pod) || !now.isBefore(movableAt)) {
            return Optional.empty();
        }
        String message = "Pod %s has no PodDisruptionBudget, so it is not moved before it is %s old, at %s."
                .formatted(
                        pod.qualifiedName(), Durations.format(policy.systemPodsMovableAfter()), Words.time(movableAt));
        return Optional.of(ReasonCode.SYSTEM_POD.about(Subject.of(pod), message).withRemedy(remedy(pod, policy)));
    }

    @Override
    public boolean judgesByShape(Pod pod) {
        return !unprotected(pod);
    }

    private Remedy remedy(Pod pod, DrainPolicy policy) {
        return proposals
                .proposeFor(pod)
                .map(proposal -> Remedy.of(ReasonCode.SYSTEM_POD.remedy())
                        .withManifest(proposal.manifest())
                        .withHarms(remedies.harms().ofAddingPdbFor(pod)))
                .orElseGet(() -> remedies.markSafe(
                        pod,
                        policy,
                        "No budget can be written for its workload alone. Wait, or mark the pod safe to evict."));
    }
}
