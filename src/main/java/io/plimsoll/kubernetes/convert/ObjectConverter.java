package io.plimsoll.kubernetes.convert;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.DaemonSetSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetSpec;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetStatus;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.plimsoll.kubernetes.InstallationId;
import io.plimsoll.model.cluster.OtherAutoscaler;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.DaemonSet;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import java.util.Map;
import java.util.Optional;

/** Converts the objects of one cluster, sharing what they have in common. It is safe for concurrent use. */
public final class ObjectConverter {

    /** The annotation that marks a cordon as ours. Its value is the id of the operation that set it. */
    public static final String CORDONED_BY = "plimsoll.io/cordoned-by";

    /** The annotation that marks a ToBeDeletedByClusterAutoscaler taint as ours. It repeats the taint's value. */
    public static final String CLOSED_AT = "plimsoll.io/closed-at";

    /** Reads and writes fabric8's classes. All clusters share it, since it caches a serializer for each class. */
    public static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final Interner interner = new Interner();
    private final NodeConverter nodes = new NodeConverter(interner);
    private final PodConverter pods = new PodConverter(interner);
    private final StorageConverter volumes = new StorageConverter(interner);

    public Node node(io.fabric8.kubernetes.api.model.Node node, InstallationId ours) {
        return nodes.convert(node, ours);
    }

    public static Taint taint(io.fabric8.kubernetes.api.model.Taint taint) {
        return new Taint(
                ApiFields.text(taint.getKey()), ApiFields.text(taint.getValue()), ApiFields.text(taint.getEffect()));
    }

    /** Returns empty for a pod that has succeeded or failed. */
    public Optional<Pod> pod(io.fabric8.kubernetes.api.model.Pod pod) {
        return pods.convert(pod);
    }

    public DaemonSet daemonSet(io.fabric8.kubernetes.api.model.apps.DaemonSet set) {
        String namespace = ApiFields.text(set.getMetadata().getNamespace());
        Optional<PodTemplateSpec> template = Optional.ofNullable(set.getSpec()).map(DaemonSetSpec::getTemplate);
        PodSpec spec = template.map(PodTemplateSpec::getSpec).orElseGet(PodSpec::new);
        Map<String, String> labels = interner.labels(template.map(PodTemplateSpec::getMetadata)
                .map(ObjectMeta::getLabels)
                .orElse(null));
        return new DaemonSet(
                ApiFields.text(set.getMetadata().getName()),
                new PodShape(
                        namespace,
                        labels,
                        null,
                        PodShape.Role.DAEMON,
                        new PodDemandsConverter(spec, namespace, labels, interner).ofDaemonSet(),
                        EvictionTermsConverter.terms(Map.of(), spec, true),
                        null,
                        null));
    }

    /** Returns the Job's UID, and what an eviction would do to it. */
    public Map.Entry<String, JobRetries> job(Job job) {
        return Map.entry(ApiFields.text(job.getMetadata().getUid()), interner.intern(JobConverter.convert(job)));
    }

    /** Returns empty if this installation wrote the status. */
    public Optional<OtherAutoscaler> autoscaler(ConfigMap status, InstallationId ours) {
        return AutoscalerStatus.convert(status, ours);
    }

    public StorageConverter volumes() {
        return volumes;
    }

    public DisruptionBudget budget(PodDisruptionBudget budget) {
        var spec = requireNonNullElseGet(budget.getSpec(), PodDisruptionBudgetSpec::new);
        var status = requireNonNullElseGet(budget.getStatus(), PodDisruptionBudgetStatus::new);
        boolean behind = requireNonNullElse(status.getObservedGeneration(), 0L)
                < requireNonNullElse(budget.getMetadata().getGeneration(), 0L);
        return new DisruptionBudget(
                ApiFields.text(budget.getMetadata().getNamespace()),
                ApiFields.text(budget.getMetadata().getName()),
                SelectorConverter.labels(spec.getSelector()),
                rule(spec),
                new DisruptionBudget.Status(
                        behind ? 0 : ApiFields.number(status.getDisruptionsAllowed()),
                        ApiFields.number(status.getExpectedPods()),
                        ApiFields.number(status.getCurrentHealthy()),
                        ApiFields.number(status.getDesiredHealthy())),
                "AlwaysAllow".equals(spec.getUnhealthyPodEvictionPolicy()));
    }

    private static String rule(PodDisruptionBudgetSpec spec) {
        if (spec.getMinAvailable() != null) {
            return "minAvailable " + spec.getMinAvailable().getValue();
        }
        return spec.getMaxUnavailable() == null
                ? "neither minAvailable nor maxUnavailable"
                : "maxUnavailable " + spec.getMaxUnavailable().getValue();
    }
}
