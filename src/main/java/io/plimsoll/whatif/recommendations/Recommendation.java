package io.plimsoll.whatif.recommendations;

import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes that together free nodes, beyond those that would go anyway.
 *
 * @param nodeCount how many more nodes go: {@code nodes} less {@code insteadOf}
 * @param insteadOf nodes that would go anyway, and now stay to take the pods
 * @param newNodes how many each group buys to take the pods, where nodes are replaced or a group is above its maximum
 * @param manifest all the changes that {@code kubectl apply} makes
 * @param commands all the changes that a shell makes, in order
 * @param policyPatch the changes to the policy's lists, as the body of a PATCH of the cluster
 */
public record Recommendation(
        String summary,
        List<Change> changes,
        List<Harm> harms,
        int nodeCount,
        List<String> nodes,
        List<String> insteadOf,
        Map<String, Integer> newNodes,
        Savings savings,
        @Nullable String manifest,
        List<String> commands,
        @Nullable String policyPatch) {

    /** One change, with the codes of the reasons that it resolves. */
    public record Change(String summary, Subject subject, List<ReasonCode> mends, List<Harm> harms) {}

    static Recommendation of(FixOutcome outcome, Currency currency) {
        Set<Fix> fixes = outcome.fixes();
        List<Remedy> remedies = outcome.remedies();
        List<String> manifests = remedies.stream()
                .flatMap(remedy -> Stream.ofNullable(remedy.manifest()))
                .distinct()
                .toList();
        Savings savings = Savings.of(outcome.saved(), currency);
        String noun = fixes.stream().allMatch(fix -> fix.kind() == Fix.Kind.ADD_PDB) ? "PodDisruptionBudget" : "change";
        String changes = Words.count(fixes.size(), noun) + (fixes.size() == 1 ? " frees " : " free ");
        String when =
                fixes.stream().anyMatch(fix -> fix.kind() == Fix.Kind.AWAIT_END || fix.kind() == Fix.Kind.JOB_PODS)
                        ? " once running work has ended"
                        : "";
        return new Recommendation(
                changes + Words.count(outcome.gain(), "node") + when + ", " + savings.inWords() + ".",
                outcome.changes(),
                fixes.stream()
                        .flatMap(fix -> fix.harms().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                outcome.gain(),
                outcome.freed(),
                outcome.kept(),
                outcome.bought(),
                savings,
                manifests.isEmpty() ? null : String.join("---\n", manifests),
                remedies.stream()
                        .flatMap(remedy -> Stream.ofNullable(remedy.command()))
                        .distinct()
                        .toList(),
                outcome.policyPatch());
    }
}
