package io.plimsoll.planning.eviction;

import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.survey.Words;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Without a budget nothing says how many of a kube-system workload the cluster can spare, so young ones stay. */
final class SystemPod implements EvictionRule {
    /** Labels that differ between the pods of one workload, or between its revisions. */
    private static final Set<String> PER_POD_LABELS = Set.of(
            "pod-template-hash",
            "controller-revision-hash",
            "statefulset.kubernetes.io/pod-name",
            "apps.kubernetes.io/pod-index",
            "batch.kubernetes.io/job-completion-index");

    private final Budgets budgets;
    private final Instant now;

    SystemPod(Budgets budgets, Instant now) {
        this.budgets = budgets;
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
        return Optional.of(ReasonCode.SYSTEM_POD
                .about(Subject.of(pod), message)
                .withRemedy(new Remedy(ReasonCode.SYSTEM_POD.remedy(), budgetFor(pod), null)));
    }

    /** Null when the pod has no label to select it by. Label syntax admits nothing that quotes would not hold. */
    private static @Nullable String budgetFor(Pod pod) {
        Map<String, String> labels = new TreeMap<>(pod.shape().labels());
        labels.keySet().removeAll(PER_POD_LABELS);
        if (labels.isEmpty() || pod.controller().isEmpty()) {
            return null;
        }
        String hash = "-" + pod.shape().labels().getOrDefault("pod-template-hash", "");
        String owner = pod.controller().orElseThrow().name();
        String selector = labels.entrySet().stream()
                .map(label -> "      \"" + label.getKey() + "\": \"" + label.getValue() + "\"\n")
                .collect(Collectors.joining());
        return """
                apiVersion: policy/v1
                kind: PodDisruptionBudget
                metadata:
                  name: "%s"
                  namespace: kube-system
                spec:
                  maxUnavailable: 1
                  selector:
                    matchLabels:
                """.formatted(owner.endsWith(hash) ? owner.substring(0, owner.length() - hash.length()) : owner)
                + selector;
    }
}
