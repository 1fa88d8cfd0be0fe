package io.plimsoll.kubernetes.convert;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Detachment;
import java.util.Map;
import java.util.Optional;

/** Names and reads the annotations with which a drain marks a pod that it has detached from its ReplicaSet. */
public final class DetachmentAnnotations {
    /** Holds the id of the operation. */
    public static final String DETACHED_BY = "plimsoll.io/detached-by";

    /** Holds the value of the label that was taken off. */
    public static final String TEMPLATE_HASH = "plimsoll.io/" + Deployment.HASH_LABEL;

    private DetachmentAnnotations() {}

    public static Optional<Detachment> read(ObjectMeta pod) {
        Map<String, String> annotations = ApiFields.map(pod.getAnnotations());
        return formerController(pod)
                .map(owner -> new Detachment(
                        ApiFields.text(annotations.get(DETACHED_BY)), ApiFields.text(annotations.get(TEMPLATE_HASH))));
    }

    /**
     * Returns the ReplicaSet that still owns a detached pod without controlling it. A copy of the pod, such as
     * {@code kubectl debug} makes, has the annotations but no such owner.
     */
    public static Optional<OwnerReference> formerController(ObjectMeta pod) {
        Map<String, String> annotations = ApiFields.map(pod.getAnnotations());
        String hash = annotations.get(TEMPLATE_HASH);
        if (hash == null || !annotations.containsKey(DETACHED_BY)) {
            return Optional.empty();
        }
        return ApiFields.list(pod.getOwnerReferences()).stream()
                .filter(owner -> "ReplicaSet".equals(owner.getKind())
                        && !Boolean.TRUE.equals(owner.getController())
                        && ApiFields.text(owner.getName()).endsWith("-" + hash))
                .findFirst();
    }
}
