package io.plimsoll.kubernetes.client;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.plimsoll.kubernetes.client.transport.ApiServerClient;
import io.plimsoll.kubernetes.client.transport.CallDeadline;
import io.plimsoll.kubernetes.convert.DetachmentAnnotations;
import io.plimsoll.kubernetes.convert.ObjectConverter;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Detachment;
import io.plimsoll.model.pod.Pod;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes a pod from its ReplicaSet, and gives it back. Either is one patch of the label, the owner reference and the two
 * annotations. It names the version that was read, and starts over if someone else wrote in between.
 */
record PodDetacher(ApiServerClient server) {
    private static final ResourceDefinitionContext UNTYPED_PODS =
            ResourceDefinitionContext.fromResourceType(io.fabric8.kubernetes.api.model.Pod.class);

    boolean detach(Pod pod, String operationId) {
        String replicaSet = pod.controller().orElseThrow().uid();
        return edit(pod, metadata -> {
            String hash = metadata.getLabels().get(Deployment.HASH_LABEL);
            Optional<OwnerReference> controller =
                    controller(metadata).filter(owner -> replicaSet.equals(owner.getUid()));
            if (hash == null || controller.isEmpty() || metadata.getDeletionTimestamp() != null) {
                return Optional.empty();
            }
            controller.get().setController(false);
            return Optional.of(patch(metadata, null, operationId, hash));
        });
    }

    boolean reattach(Pod pod) {
        Detachment expected = Objects.requireNonNull(pod.shape().detachment());
        return edit(pod, metadata -> {
            if (DetachmentAnnotations.read(metadata).filter(expected::equals).isEmpty()) {
                return Optional.empty();
            }
            // A pod has one controller at most, and another may have adopted it.
            if (controller(metadata).isEmpty()) {
                DetachmentAnnotations.formerController(metadata).orElseThrow().setController(true);
            }
            return Optional.of(patch(metadata, expected.templateHash(), null, null));
        });
    }

    /** Returns false if the pod has gone, or if there is no patch for it. */
    private boolean edit(Pod pod, Function<ObjectMeta, Optional<String>> patchFor) {
        CallDeadline deadline = server.newDeadline();
        while (true) {
            Optional<GenericKubernetesResource> current = read(pod, deadline);
            Optional<String> patch =
                    current.map(GenericKubernetesResource::getMetadata).flatMap(patchFor);
            if (patch.isEmpty()) {
                return false;
            }
            if (write(current.orElseThrow(), patch.get(), deadline)) {
                return true;
            }
        }
    }

    private Optional<GenericKubernetesResource> read(Pod pod, CallDeadline deadline) {
        return server.call("get pods", deadline)
                .sendTolerating(
                        client -> client.genericKubernetesResources(UNTYPED_PODS)
                                .inNamespace(pod.namespace())
                                .withName(pod.name())
                                .get(),
                        HTTP_NOT_FOUND)
                .filter(found -> found.getMetadata() != null
                        && pod.uid().equals(found.getMetadata().getUid()));
    }

    private boolean write(GenericKubernetesResource pod, String patch, CallDeadline deadline) {
        return server.call("patch pods", deadline)
                .sendTolerating(
                        client -> client.genericKubernetesResources(UNTYPED_PODS)
                                .inNamespace(pod.getMetadata().getNamespace())
                                .resource(pod)
                                .patch(PatchContext.of(PatchType.JSON_MERGE), patch),
                        HTTP_CONFLICT,
                        HTTP_NOT_FOUND)
                .isPresent();
    }

    private static Optional<OwnerReference> controller(ObjectMeta pod) {
        return pod.getOwnerReferences().stream()
                .filter(owner -> Boolean.TRUE.equals(owner.getController()))
                .findFirst();
    }

    /** Writes a merge patch, in which a null removes its key. */
    private static String patch(
            ObjectMeta pod, @Nullable String label, @Nullable String detachedBy, @Nullable String savedLabel) {
        Map<String, @Nullable String> labels = new HashMap<>();
        labels.put(Deployment.HASH_LABEL, label);
        Map<String, @Nullable String> annotations = new HashMap<>();
        annotations.put(DetachmentAnnotations.DETACHED_BY, detachedBy);
        annotations.put(DetachmentAnnotations.TEMPLATE_HASH, savedLabel);
        return ObjectConverter.JSON.asJson(Map.of(
                "metadata",
                Map.of(
                        "resourceVersion",
                        pod.getResourceVersion(),
                        "labels",
                        labels,
                        "annotations",
                        annotations,
                        "ownerReferences",
                        pod.getOwnerReferences())));
    }
}
