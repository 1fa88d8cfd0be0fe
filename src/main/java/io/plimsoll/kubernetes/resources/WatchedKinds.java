package io.plimsoll.kubernetes.resources;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ReplicationController;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClassSpec;
import io.plimsoll.kubernetes.InstallationId;
import io.plimsoll.kubernetes.convert.KarpenterNodePool;
import io.plimsoll.kubernetes.convert.ObjectConverter;
import io.plimsoll.kubernetes.convert.UnreadableObjects;
import io.plimsoll.model.cluster.KarpenterPool;
import io.plimsoll.model.cluster.OtherAutoscaler;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.DaemonSet;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists the resources that Plimsoll watches in one cluster. */
public final class WatchedKinds {

    private final ObjectConverter converter = new ObjectConverter();

    private final InstallationId installation;
    private final ResourceKind<Node> nodes;

    private final ResourceKind<OtherAutoscaler> autoscalerStatus;

    private final ResourceKind<Pod> pods = ResourceKind.of(
                    io.fabric8.kubernetes.api.model.Pod.class, converter::pod, UnreadableObjects::pod)
            .where("status.phase!=Succeeded,status.phase!=Failed")
            .skipping(unneededOfPods());

    final ResourceKind<DaemonSet> daemonSets = ResourceKind.of(
            io.fabric8.kubernetes.api.model.apps.DaemonSet.class, set -> Optional.of(converter.daemonSet(set)));

    final ResourceKind<DisruptionBudget> budgets = ResourceKind.of(
            PodDisruptionBudget.class, budget -> Optional.of(converter.budget(budget)), UnreadableObjects::budget);

    /** Reads the controllers of pods, and keeps only their UIDs. */
    final List<ResourceKind<String>> controllers =
            List.of(uids(ReplicaSet.class), uids(ReplicationController.class), uids(StatefulSet.class));

    /** Reads Jobs, as each one's UID and what an eviction would do to it. */
    final ResourceKind<Map.Entry<String, JobRetries>> jobs = ResourceKind.of(
                    Job.class, job -> Optional.of(converter.job(job)), UnreadableObjects::job)
            .skipping(SkippedFields.BOOKKEEPING.and("metadata", "managedFields").and("spec", "template"));

    /** Reads namespaces, as each one's name and labels. */
    final ResourceKind<Map.Entry<String, Map<String, String>>> namespaces = ResourceKind.ofMetadata(
            Namespace.class,
            metadata -> Optional.of(Map.entry(metadata.getString("name", ""), ResourceKind.labels(metadata))));

    /** Reads DeviceClasses, as the name of the extended resource that each serves. */
    final ResourceKind<String> deviceClasses = ResourceKind.of(
            DeviceClass.class,
            device -> Optional.ofNullable(device.getSpec()).map(DeviceClassSpec::getExtendedResourceName));

    private final ResourceKind<KarpenterPool> karpenterPools =
            ResourceKind.of(KarpenterNodePool.class, KarpenterNodePool::convert);

    final StorageKinds storage = new StorageKinds(converter.volumes());

    private final DeploymentKinds deployments = new DeploymentKinds();

    public WatchedKinds() {
        this(InstallationId.ANY);
    }

    public WatchedKinds(InstallationId installation) {
        this.installation = installation;
        this.nodes = ResourceKind.of(
                        io.fabric8.kubernetes.api.model.Node.class,
                        node -> Optional.of(converter.node(node, installation)),
                        UnreadableObjects::node)
                .skipping(SkippedFields.BOOKKEEPING
                        .and("metadata", "managedFields")
                        .and("status", "images"));
        this.autoscalerStatus = ResourceKind.of(ConfigMap.class, map -> converter.autoscaler(map, installation))
                .only(OtherAutoscaler.STATUS_MAP);
    }

    public InstallationId installation() {
        return installation;
    }

    /** Returns every resource without which there is no state. */
    public List<ResourceKind<?>> all() {
        List<ResourceKind<?>> all = new ArrayList<>(List.of(nodes, pods, daemonSets, budgets, autoscalerStatus));
        all.addAll(controllers);
        all.add(jobs);
        all.add(namespaces);
        all.addAll(storage.all());
        return List.copyOf(all);
    }

    /**
     * Returns the resources that scaling can do without. The cluster may not have them, or may not let them be
     * read.
     */
    public List<ResourceKind<?>> optional() {
        return List.of(deviceClasses, karpenterPools);
    }

    /** Returns the resources without which no replacement is started first. A role may lack them. */
    public DeploymentKinds deployments() {
        return deployments;
    }

    public ResourceKind<KarpenterPool> karpenterPools() {
        return karpenterPools;
    }

    public ResourceKind<Node> nodes() {
        return nodes;
    }

    public ResourceKind<Pod> pods() {
        return pods;
    }

    public ResourceKind<OtherAutoscaler> autoscalerStatus() {
        return autoscalerStatus;
    }

    private static SkippedFields unneededOfPods() {
        String[] ofContainers = {
            "env",
            "envFrom",
            "command",
            "args",
            "securityContext",
            "lifecycle",
            "startupProbe",
            "readinessProbe",
            "livenessProbe"
        };
        String[] ofStatuses = {"state", "lastState", "image", "imageID", "containerID", "volumeMounts", "user"};
        return SkippedFields.BOOKKEEPING
                .and("metadata", "managedFields")
                .and("spec", "ephemeralContainers")
                .and("spec.containers", ofContainers)
                .and("spec.initContainers", ofContainers)
                .and("spec.volumes", "projected")
                .and("status.containerStatuses", ofStatuses)
                .and("status.initContainerStatuses", ofStatuses);
    }

    /** Returns a resource of which only the UIDs are kept. */
    public static ResourceKind<String> uids(Class<? extends HasMetadata> type) {
        return ResourceKind.ofMetadata(type, metadata -> Optional.ofNullable(metadata.getString("uid")));
    }
}
