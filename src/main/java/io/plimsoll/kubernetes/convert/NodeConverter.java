package io.plimsoll.kubernetes.convert;

import static java.util.Objects.requireNonNullElseGet;

import io.fabric8.kubernetes.api.model.NodeCondition;
import io.fabric8.kubernetes.api.model.NodeSpec;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.plimsoll.kubernetes.InstallationId;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.NodeStatus;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Converts nodes. */
final class NodeConverter {

    private static final String SCALE_DOWN_DISABLED = ApiFields.AUTOSCALER + "scale-down-disabled";

    private final Interner interner;

    NodeConverter(Interner interner) {
        this.interner = interner;
    }

    Node convert(io.fabric8.kubernetes.api.model.Node node, InstallationId ours) {
        ObjectMeta metadata = node.getMetadata();
        NodeSpec spec = requireNonNullElseGet(node.getSpec(), NodeSpec::new);
        var status = requireNonNullElseGet(node.getStatus(), io.fabric8.kubernetes.api.model.NodeStatus::new);
        Instant createdAt = ApiFields.time(metadata.getCreationTimestamp()).orElse(Instant.EPOCH);
        // An amount that cannot be read counts as none, so nothing is planned onto it.
        Resources allocatable = interner.intern(ApiFields.resources(status.getAllocatable(), () -> {}));
        List<NodeCondition> conditions = ApiFields.list(status.getConditions());
        return new Node(
                ApiFields.text(metadata.getUid()),
                interner.intern(ApiFields.text(metadata.getName())),
                ApiFields.text(spec.getProviderID()),
                createdAt,
                interner.labels(metadata.getLabels()),
                interner.intern(marks(spec, ApiFields.map(metadata.getAnnotations()), ours)),
                status(allocatable, conditions, createdAt)
                        .withConditions(interner.intern(NodeConditionConverter.convert(conditions))));
    }

    private static NodeMarks marks(NodeSpec spec, Map<String, String> annotations, InstallationId ours) {
        Optional<Taint> softTaint = DeletionCandidateAnnotation.of(
                        ours, annotations.get(DeletionCandidateAnnotation.KEY))
                .map(DeletionCandidateAnnotation::taint);
        List<Taint> taints = ApiFields.list(spec.getTaints()).stream()
                .map(ObjectConverter::taint)
                .filter(taint -> softTaint.filter(taint::equals).isEmpty())
                .toList();
        boolean cordoned = Boolean.TRUE.equals(spec.getUnschedulable());
        String optOut = "true".equals(annotations.get(SCALE_DOWN_DISABLED))
                ? SCALE_DOWN_DISABLED + "=true"
                : ApiFields.doNotDisrupt(annotations).orElse(null);
        String delay = annotations.keySet().stream()
                .filter(key -> key.startsWith("delay-deletion." + ApiFields.AUTOSCALER))
                .min(Comparator.naturalOrder())
                .orElse(null);
        return new NodeMarks(
                withoutOurToBeDeletedTaint(taints, annotations),
                cordoned,
                cordoned ? annotations.get(ObjectConverter.CORDONED_BY) : null,
                optOut,
                delay,
                softTaint.isPresent());
    }

    /**
     * Leaves out a ToBeDeletedByClusterAutoscaler taint that we set, since it comes and goes with our draining taint.
     */
    private static List<Taint> withoutOurToBeDeletedTaint(List<Taint> taints, Map<String, String> annotations) {
        String since = annotations.get(ObjectConverter.CLOSED_AT);
        return since != null && taints.stream().anyMatch(taint -> taint.key().equals(Taint.DRAINING))
                ? taints.stream()
                        .filter(taint -> !taint.equals(Taint.toBeDeleted(since)))
                        .toList()
                : taints;
    }

    /** A node has been ready since the last of its conditions turned good, and unready since the first turned bad. */
    private static NodeStatus status(Resources allocatable, List<NodeCondition> conditions, Instant createdAt) {
        List<NodeCondition> relevant = conditions.stream()
                .filter(condition -> isReadiness(condition)
                        || NodeStatus.UNREADY_CONDITIONS.contains(ApiFields.text(condition.getType())))
                .toList();
        List<NodeCondition> bad = relevant.stream()
                .filter(condition -> isReadiness(condition) != "True".equals(condition.getStatus()))
                .toList();
        if (relevant.stream().noneMatch(NodeConverter::isReadiness)) {
            return new NodeStatus(allocatable, false, createdAt);
        }
        Optional<Instant> since = bad.isEmpty()
                ? transitions(relevant).max(Comparator.naturalOrder())
                : transitions(bad).min(Comparator.naturalOrder());
        return new NodeStatus(allocatable, bad.isEmpty(), since.orElse(createdAt));
    }

    private static boolean isReadiness(NodeCondition condition) {
        return "Ready".equals(condition.getType());
    }

    private static Stream<Instant> transitions(List<NodeCondition> conditions) {
        return conditions.stream().flatMap(condition -> ApiFields.time(condition.getLastTransitionTime()).stream());
    }
}
