package io.plimsoll.planning.explain.remedies;

import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.SpreadConstraint;
import io.plimsoll.model.reason.ShellCommand;
import io.plimsoll.model.reason.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes kubectl commands for a POSIX shell. Every word that comes from the cluster is quoted where it needs it. */
public final class KubectlCommands {
    public static final String SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";

    public static final String DISPOSABLE_VOLUMES = SAFE_TO_EVICT + "-local-volumes";

    private KubectlCommands() {}

    /** Sets an annotation in a workload's pod template, or removes it if the value is null. */
    public static String annotateTemplate(Subject workload, String key, @Nullable String value) {
        String member = SelectorJson.quoted(key) + ":" + (value == null ? "null" : SelectorJson.quoted(value));
        return command(
                "patch", workload, "-p", "{\"spec\":{\"template\":{\"metadata\":{\"annotations\":{" + member + "}}}}}");
    }

    public static String markSafeToEvict(Pod pod) {
        return command("annotate", Subject.of(pod), SAFE_TO_EVICT + "=true", "--overwrite");
    }

    /**
     * Marks the pod to be waited for. An annotation with another key, such as Karpenter's, would win and is removed.
     */
    static String markOnCompletion(Pod pod) {
        String mark = pod.shape().eviction().consentAnnotation();
        String wanted = SAFE_TO_EVICT + "=on-completion";
        return mark.isEmpty() || mark.startsWith(SAFE_TO_EVICT + "=")
                ? command("annotate", Subject.of(pod), wanted, "--overwrite")
                : command("annotate", Subject.of(pod), wanted, mark.split("=", 2)[0] + "-", "--overwrite");
    }

    /** Removes an annotation, which is given as {@code key=value}. */
    public static String removeAnnotation(Subject object, String annotation) {
        return command("annotate", object, annotation.split("=", 2)[0] + "-");
    }

    /** Sets {@code nodeTaintsPolicy: Honor} on the constraints, if the pod's owner rolls out a changed template. */
    public static Optional<String> honourTaints(Pod pod, List<SpreadConstraint> constraints) {
        Subject workload = PodWorkloads.of(pod);
        if (!PodWorkloads.rollsOutTemplate(pod)) {
            return Optional.empty();
        }
        String changed = constraints.stream()
                .map(spread -> "{\"topologyKey\":" + SelectorJson.quoted(spread.topologyKey())
                        + ",\"nodeTaintsPolicy\":\"Honor\"}")
                .collect(Collectors.joining(","));
        String patch = "{\"spec\":{\"template\":{\"spec\":{\"topologySpreadConstraints\":[" + changed + "]}}}}";
        return Optional.of(command("patch", workload, "-p", patch));
    }

    /** Annotates the template of the pod's Deployment, which rolls it out. */
    public static String annotateStartFirst(Pod pod, boolean value) {
        String patch = "{\"spec\":{\"template\":{\"metadata\":{\"annotations\":{\"%s\":\"%s\"}}}}}"
                .formatted(PodShape.START_FIRST_ANNOTATION, value);
        return command("patch", PodWorkloads.of(pod), "-p", patch);
    }

    /** Patches a PDB's spec with the members of a JSON object. A field that is null is removed. */
    static String patchSpec(DisruptionBudget pdb, String fields) {
        return command("patch", Subject.of(pdb), "--type=merge", "-p", "{\"spec\":{" + fields + "}}");
    }

    static String delete(DisruptionBudget pdb) {
        return command("delete", Subject.of(pdb), "--ignore-not-found");
    }

    private static String command(String verb, Subject object, String... arguments) {
        List<String> words = new ArrayList<>(List.of("kubectl", verb));
        // Written as kind/name, a name cannot be mistaken for an option.
        words.add(object.kind().toLowerCase(Locale.ROOT) + "/" + object.name());
        if (object.namespace() != null) {
            words.addAll(List.of("-n", object.namespace()));
        }
        words.addAll(List.of(arguments));
        return ShellCommand.line(words);
    }
}
