package io.plimsoll.whatif.recommendations;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.PodPolicy;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.planning.disruption.eviction.EvictionRules;
import io.plimsoll.planning.explain.remedies.EvictionHarms;
import io.plimsoll.planning.explain.remedies.KubectlCommands;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the fixes that outlast a pod: one change of the cluster's policy, or one patch of a workload's template. An
 * annotation on the pod itself is gone with its next restart.
 */
final class LastingFixes {
    /** A volume with such a name may hold anyone's data, so it is never made disposable for the whole cluster. */
    private static final Pattern SUGGESTS_DATA = Pattern.compile(".*(data|db|stor|state|persist|vol).*");

    private static final List<String> NAMING_LABELS =
            List.of("app.kubernetes.io/name", "app", "app.kubernetes.io/managed-by");
    private static final int MAX_WORKLOADS_NAMED = 5;

    private final Subject cluster;
    private final PodPolicy policy;
    private final EvictionHarms harms;
    private final Map<String, List<Pod>> byEmptyDir = new HashMap<>();
    private final Map<String, List<Pod>> byOwnerKind = new HashMap<>();
    private final Map<Map.Entry<String, String>, List<Pod>> workByLabel = new HashMap<>();
    private final Set<Map.Entry<String, String>> labelsOfServers = new HashSet<>();
    private final Map<Subject, List<Pod>> byWorkload = new HashMap<>();
    private final Map<List<Object>, Fix> known = new HashMap<>();
    private final Map<String, List<Subject>> workloadsByEmptyDir = new HashMap<>();
    private final Map<Subject, Boolean> markedInTemplate = new HashMap<>();

    LastingFixes(Snapshot snapshot) {
        this.cluster = Subject.cluster(snapshot.settings().name());
        this.policy = snapshot.policy().scaleDown().drain().pods();
        this.harms = new EvictionRules(snapshot).harms();
        EvictionRules.toEvict(snapshot.cluster().pods()).stream()
                .filter(pod -> !pod.safeToEvict())
                .forEach(this::index);
    }

    private void index(Pod pod) {
        EvictionSettings eviction = pod.shape().eviction();
        add(byWorkload, PodWorkloads.of(pod), pod);
        if (!PodWorkloads.endsByItself(pod)) {
            eviction.emptyDirs().forEach(name -> add(byEmptyDir, name, pod));
        }
        if (pod.controller().filter(ControllerRef::replacesPods).isPresent() || policy.countsAsJob(pod)) {
            return;
        }
        pod.controller().ifPresent(owner -> add(byOwnerKind, owner.groupKind(), pod));
        for (Map.Entry<String, String> label : pod.shape().labels().entrySet()) {
            if (eviction.runsToCompletion()) {
                add(workByLabel, label, pod);
            } else {
                labelsOfServers.add(label);
            }
        }
    }

    /** Returns the fixes that together resolve the reason for good, or none if there are none. */
    List<Fix> of(Reason reason, Pod pod) {
        if (PodWorkloads.endsByItself(pod)) {
            return countAsJob(reason, pod).stream().toList();
        }
        ControllerRef owner = pod.shape().controller();
        if (owner == null) {
            return List.of();
        }
        return switch (reason.code()) {
            case LOCAL_STORAGE -> disposeOfVolumes(pod);
            case NO_CONTROLLER -> owner.replacesPods() ? List.of() : List.of(trustOwner(owner.groupKind()));
            case DO_NOT_EVICT -> unmarkTemplate(pod).stream().toList();
            default -> List.of();
        };
    }

    /** Prefers the policy where that spares several patches, or where there is no template to patch. */
    private List<Fix> disposeOfVolumes(Pod pod) {
        List<String> volumes = policy.dataVolumes(pod);
        boolean patchable = PodWorkloads.rollsOutTemplate(pod);
        boolean byPolicy = volumes.stream()
                .allMatch(name -> pod.shape().eviction().emptyDirs().contains(name)
                        && !SUGGESTS_DATA.matcher(name).matches()
                        && (!patchable || workloadsWith(name).size() > 1));
        if (byPolicy) {
            return volumes.stream().map(this::disposeOf).toList();
        }
        return patchable ? List.of(listVolumesInTemplate(PodWorkloads.of(pod))) : List.of();
    }

    private Fix disposeOf(String volume) {
        return once(Fix.Kind.DISPOSABLE_VOLUME, volume, () -> {
            String summary =
                    "Add %s to scaleDown.disposableVolumes. That covers the emptyDir of %s, and of any later pod."
                            .formatted(volume, inWords(workloadsWith(volume)));
            return new Fix(Fix.Kind.DISPOSABLE_VOLUME, cluster, result -> summary)
                    .with(
                            ReasonCode.LOCAL_STORAGE,
                            remedy(summary, podsIn(byEmptyDir, volume), Harm.DATA_LOSS),
                            draft -> draft.disposeOf(volume));
        });
    }

    /** The patch replaces the annotation, so it repeats the volumes that are listed there already. */
    private Fix listVolumesInTemplate(Subject workload) {
        return once(Fix.Kind.LIST_VOLUMES, workload, () -> {
            List<Pod> pods = podsIn(byWorkload, workload);
            Set<String> lost = new TreeSet<>();
            pods.forEach(pod -> lost.addAll(policy.dataVolumes(pod)));
            Set<String> listed = new TreeSet<>(lost);
            pods.forEach(pod -> listed.addAll(pod.shape().eviction().annotatedVolumes()));
            String summary =
                    "List %s as disposable in the template of %s.".formatted(String.join(", ", lost), workload);
            return new Fix(Fix.Kind.LIST_VOLUMES, workload, result -> summary)
                    .with(
                            ReasonCode.LOCAL_STORAGE,
                            remedy(summary, pods, Harm.DATA_LOSS, Harm.RESTART)
                                    .withCommand(KubectlCommands.annotateTemplate(
                                            workload, KubectlCommands.DISPOSABLE_VOLUMES, String.join(",", listed))),
                            draft -> pods.forEach(draft::disposeOfVolumes));
        });
    }

    private Fix trustOwner(String kind) {
        return once(Fix.Kind.RECREATING_OWNER, kind, () -> {
            List<Pod> pods = podsIn(byOwnerKind, kind);
            String summary =
                    "Add %s to scaleDown.recreatingOwners. That covers %s.".formatted(kind, inWords(workloadsOf(pods)));
            Remedy remedy = pods.stream().anyMatch(PodWorkloads::endsByItself)
                    ? remedy(summary, pods, Harm.POSSIBLE_POD_LOSS, Harm.WORK_LOSS)
                    : remedy(summary, pods, Harm.POSSIBLE_POD_LOSS);
            return new Fix(Fix.Kind.RECREATING_OWNER, cluster, result -> summary)
                    .with(ReasonCode.NO_CONTROLLER, remedy, draft -> draft.trustOwner(kind));
        });
    }

    /** An annotation that only one pod has may have been put on that pod by hand, where no patch would reach it. */
    private Optional<Fix> unmarkTemplate(Pod pod) {
        Subject workload = PodWorkloads.of(pod);
        String annotation = pod.shape().eviction().consentAnnotation();
        List<Pod> pods = podsIn(byWorkload, workload);
        if (!PodWorkloads.rollsOutTemplate(pod)
                || !markedInTemplate.computeIfAbsent(
                        workload,
                        unused -> pods.size() > 1
                                && pods.stream()
                                        .allMatch(other -> other.shape()
                                                .eviction()
                                                .consentAnnotation()
                                                .equals(annotation)))) {
            return Optional.empty();
        }
        return Optional.of(once(Fix.Kind.UNMARK, workload, () -> {
            String summary =
                    "Remove the annotation that forbids evicting its pods from the template of %s.".formatted(workload);
            return new Fix(Fix.Kind.UNMARK, workload, result -> summary)
                    .with(
                            ReasonCode.DO_NOT_EVICT,
                            remedy(
                                            summary,
                                            pods,
                                            policy.dataVolumes(pod).isEmpty() ? Harm.RESTART : Harm.DATA_LOSS,
                                            Harm.RESTART,
                                            Harm.WEAKER_PROTECTION)
                                    .withCommand(KubectlCommands.annotateTemplate(
                                            workload, annotation.split("=", 2)[0], null)),
                            draft -> pods.forEach(draft::unmark));
        }));
    }

    /** Selects by the label that the most such pods share, and that no long-running bare pod has. */
    private Optional<Fix> countAsJob(Reason reason, Pod pod) {
        if (pod.controller().filter(ControllerRef::replacesPods).isPresent()) {
            return Optional.empty();
        }
        return pod.shape().labels().entrySet().stream()
                .filter(label -> workByLabel.containsKey(label) && !labelsOfServers.contains(label))
                .filter(label -> podsIn(workByLabel, label).size() > 1 || NAMING_LABELS.contains(label.getKey()))
                .min(Comparator.comparingInt((Map.Entry<String, String> label) ->
                                -podsIn(workByLabel, label).size())
                        .thenComparing(label -> !NAMING_LABELS.contains(label.getKey()))
                        .thenComparing(Map.Entry::getKey))
                .map(label -> countAsJobs(label, reason.code()));
    }

    private Fix countAsJobs(Map.Entry<String, String> label, ReasonCode mended) {
        LabelSelector selector = LabelSelector.of(Map.of(label.getKey(), label.getValue()));
        List<Pod> pods = podsIn(workByLabel, label);
        String summary =
                "Add %s to scaleDown.jobPods. That covers %s now, and the next ones. A node goes when their work has ended."
                        .formatted(selector, Words.count(pods.size(), "pod"));
        return once(Fix.Kind.JOB_PODS, selector, () -> new Fix(Fix.Kind.JOB_PODS, cluster, result -> summary))
                .with(mended, Remedy.of(summary), draft -> draft.countAsJobs(selector, pods));
    }

    private Remedy remedy(String summary, List<Pod> pods, Harm... certain) {
        Set<Harm> all = EnumSet.copyOf(List.of(certain));
        pods.forEach(pod -> all.addAll(harms.ofMoving(pod)));
        return Remedy.of(summary).withHarms(all);
    }

    private List<Subject> workloadsWith(String emptyDir) {
        return workloadsByEmptyDir.computeIfAbsent(emptyDir, name -> workloadsOf(podsIn(byEmptyDir, name)));
    }

    private Fix once(Fix.Kind kind, Object about, Supplier<Fix> fix) {
        return known.computeIfAbsent(List.of(kind, about), unused -> fix.get());
    }

    private static List<Subject> workloadsOf(List<Pod> pods) {
        return pods.stream()
                .map(PodWorkloads::of)
                .distinct()
                .sorted(Comparator.comparing(Subject::toString))
                .toList();
    }

    private static String inWords(List<Subject> workloads) {
        int others = workloads.size() - MAX_WORKLOADS_NAMED;
        return workloads.stream()
                        .limit(MAX_WORKLOADS_NAMED)
                        .map(Subject::toString)
                        .collect(Collectors.joining(", "))
                + (others > 0 ? " and " + others + " more" : "");
    }

    private static <K> List<Pod> podsIn(Map<K, List<Pod>> index, K key) {
        return index.getOrDefault(key, List.of());
    }

    private static <K> void add(Map<K, List<Pod>> index, K key, Pod pod) {
        index.computeIfAbsent(key, unused -> new ArrayList<>()).add(pod);
    }
}
