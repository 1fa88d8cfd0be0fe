package io.plimsoll.kubernetes.convert;

import static java.util.Objects.requireNonNullElseGet;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.PodShape.Role;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.pod.PodStatus.Phase;
import io.plimsoll.model.policy.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Converts pods. */
final class PodConverter {

    private final Interner interner;

    PodConverter(Interner interner) {
        this.interner = interner;
    }

    Optional<Pod> convert(io.fabric8.kubernetes.api.model.Pod pod) {
        var status = requireNonNullElseGet(pod.getStatus(), io.fabric8.kubernetes.api.model.PodStatus::new);
        if ("Succeeded".equals(status.getPhase()) || "Failed".equals(status.getPhase())) {
            return Optional.empty();
        }
        ObjectMeta metadata = pod.getMetadata();
        PodSpec spec = requireNonNullElseGet(pod.getSpec(), PodSpec::new);
        Map<String, String> annotations = ApiFields.map(metadata.getAnnotations());
        String namespace = interner.intern(ApiFields.text(metadata.getNamespace()));
        ControllerRef controller = controller(metadata);
        Map<String, String> labels = interner.labels(metadata.getLabels());
        String name = ApiFields.text(metadata.getName());
        String uid = ApiFields.text(metadata.getUid());
        Role role = role(annotations, controller);
        Instant createdAt = ApiFields.time(metadata.getCreationTimestamp()).orElse(Instant.EPOCH);
        Phase phase = phase(spec, ApiFields.list(status.getConditions()));
        PodDemandsConverter demands = new PodDemandsConverter(spec, namespace, labels, interner);
        PodShape shape = new PodShape(
                namespace,
                labels,
                controller,
                role,
                daemonSet(controller) ? demands.ofDaemonSetPod(name, uid, status) : demands.ofPod(name, uid, status),
                interner.intern(EvictionTermsConverter.terms(annotations, spec, role == Role.DAEMON)),
                startFirst(annotations),
                DetachmentAnnotations.read(metadata).orElse(null));
        return Optional.of(new Pod(
                uid,
                name,
                createdAt,
                interner.intern(shape),
                interner.intern(new PodStatus(
                        phase,
                        nodeName(spec.getNodeName()),
                        nodeName(status.getNominatedNodeName()),
                        ApiFields.time(metadata.getDeletionTimestamp()).orElse(null),
                        phase == Phase.UNSCHEDULABLE ? scaleUpFrom(annotations, createdAt) : null,
                        evictableFrom(annotations, status.getStartTime()),
                        nodeName(spec.getNodeName()) != null && "Pending".equals(status.getPhase()),
                        indexFailures(annotations)))));
    }

    private static @Nullable Boolean startFirst(Map<String, String> annotations) {
        String value = ApiFields.text(annotations.get(PodShape.START_FIRST_ANNOTATION));
        return (value.equals("true") || value.equals("false")) ? Boolean.valueOf(value) : null;
    }

    /** Reads how often a Job's index has failed. Like the Job controller, it takes an unreadable count for zero. */
    private static int indexFailures(Map<String, String> annotations) {
        String count = annotations.get("batch.kubernetes.io/job-index-failure-count");
        return count != null && count.matches("\\d{1,9}") ? Integer.parseInt(count) : 0;
    }

    private @Nullable ControllerRef controller(ObjectMeta metadata) {
        return ApiFields.list(metadata.getOwnerReferences()).stream()
                .filter(owner -> Boolean.TRUE.equals(owner.getController()))
                .findFirst()
                .or(() -> DetachmentAnnotations.formerController(metadata))
                .map(owner -> interner.intern(new ControllerRef(
                        ApiFields.text(owner.getApiVersion()),
                        ApiFields.text(owner.getKind()),
                        ApiFields.text(owner.getName()),
                        ApiFields.text(owner.getUid()))))
                .orElse(null);
    }

    private static Role role(Map<String, String> annotations, @Nullable ControllerRef controller) {
        if (annotations.containsKey("kubernetes.io/config.mirror")) {
            return Role.MIRROR;
        }
        boolean daemon =
                daemonSet(controller) || "true".equals(annotations.get(ApiFields.AUTOSCALER + "daemonset-pod"));
        return daemon ? Role.DAEMON : Role.WORKLOAD;
    }

    private static boolean daemonSet(@Nullable ControllerRef controller) {
        return controller != null && controller.kind().equals("DaemonSet");
    }

    private static Phase phase(PodSpec spec, List<PodCondition> conditions) {
        if (!ApiFields.text(spec.getNodeName()).isEmpty()) {
            boolean ready = conditions.stream()
                    .anyMatch(condition -> "Ready".equals(condition.getType()) && "True".equals(condition.getStatus()));
            return ready ? Phase.READY : Phase.BOUND;
        }
        if (!ApiFields.list(spec.getSchedulingGates()).isEmpty()) {
            return Phase.GATED;
        }
        boolean refused = conditions.stream()
                .anyMatch(condition -> "PodScheduled".equals(condition.getType())
                        && "False".equals(condition.getStatus())
                        && "Unschedulable".equals(condition.getReason()));
        return refused ? Phase.UNSCHEDULABLE : Phase.QUEUED;
    }

    private @Nullable String nodeName(@Nullable String name) {
        return name == null || name.isEmpty() ? null : interner.intern(name);
    }

    /** Returns when the pod's scale-up delay ends, or null if it has none. */
    private static @Nullable Instant scaleUpFrom(Map<String, String> annotations, Instant createdAt) {
        return duration(annotations.get(ApiFields.AUTOSCALER + "pod-scale-up-delay"))
                .map(createdAt::plus)
                .orElse(null);
    }

    /**
     * Returns when a {@code do-not-disrupt} duration ends. It is null if there is none, the pod has not started, or
     * another annotation forbids its eviction.
     */
    private static @Nullable Instant evictableFrom(Map<String, String> annotations, @Nullable String startTime) {
        Optional<Duration> protection = duration(annotations.get(ApiFields.DO_NOT_DISRUPT));
        if (protection.isEmpty() || EvictionTermsConverter.forbidsEviction(annotations)) {
            return null;
        }
        return ApiFields.time(startTime)
                .map(start -> start.plus(protection.get()))
                .orElse(null);
    }

    /** Parses only Go's form of a duration, which cannot name more than 292 years. */
    private static Optional<Duration> duration(@Nullable String text) {
        return Optional.ofNullable(text)
                .filter(value -> !value.regionMatches(true, 0, "P", 0, 1))
                .flatMap(Durations::parse)
                .filter(duration -> !duration.isZero());
    }
}
