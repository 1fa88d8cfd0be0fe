package io.plimsoll.kubernetes.client;

import io.fabric8.kubernetes.api.model.authorization.v1.ResourceAttributes;
import io.fabric8.kubernetes.api.model.authorization.v1.ResourceAttributesBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReview;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReviewBuilder;
import io.plimsoll.kubernetes.AccessCheck;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.client.transport.ApiCall;
import io.plimsoll.kubernetes.client.transport.ApiCallException;
import io.plimsoll.kubernetes.client.transport.ApiServerClient;
import io.plimsoll.kubernetes.client.transport.CallDeadline;
import io.plimsoll.kubernetes.client.watch.ClusterIdentity;
import io.plimsoll.kubernetes.resources.ResourceKind;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Asks the API server what Plimsoll may do, without trying it. The reviews of one check run at once. */
final class AccessReviewer {
    private static final String REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
    private static final List<Permission> TO_DRAIN = List.of(
            Permission.everywhere("get", "nodes", ""), Permission.everywhere("patch", "nodes", ""),
            Permission.everywhere("list", "pods", ""), Permission.everywhere("create", "pods", "eviction"));
    private static final Permission TO_IDENTIFY = new Permission(
            ClusterIdentity.PERMISSION,
            Permission.of("get", "namespaces")
                    .withNamespace("kube-system")
                    .withName("kube-system")
                    .build());

    private final ApiServerClient server;

    private record Permission(String description, ResourceAttributes attributes) {
        static ResourceAttributesBuilder of(String verb, String resource) {
            return new ResourceAttributesBuilder().withVerb(verb).withResource(resource);
        }

        static Permission everywhere(String verb, String resource, String subresource) {
            return new Permission(
                    verb + " " + resource + (subresource.isEmpty() ? "" : "/" + subresource),
                    of(verb, resource).withSubresource(subresource).build());
        }

        static Permission on(ResourceKind<?> kind, String verb) {
            ResourceAttributesBuilder attributes = of(verb, kind.plural()).withGroup(kind.group());
            Optional.ofNullable(kind.single())
                    .ifPresent(object ->
                            attributes.withNamespace(object.namespace()).withName(object.name()));
            return new Permission(verb + " " + kind.resource(), attributes.build());
        }
    }

    AccessReviewer(ApiServerClient server) {
        this.server = server;
    }

    List<ClusterProblem> missingToDrain() {
        return missing(TO_DRAIN, server.newDeadline());
    }

    boolean mayStartFirst(List<ResourceKind<?>> watched) {
        List<Permission> needed = new ArrayList<>(
                List.of(Permission.everywhere("get", "pods", ""), Permission.everywhere("patch", "pods", "")));
        watched.forEach(kind -> needed.addAll(List.of(Permission.on(kind, "list"), Permission.on(kind, "watch"))));
        return missing(needed, server.newDeadline()).isEmpty();
    }

    /** Checks all that draining and watching these resources need, within one deadline. */
    AccessCheck check(List<ResourceKind<?>> watched) {
        List<Permission> toObserve = new ArrayList<>(List.of(TO_IDENTIFY));
        watched.forEach(kind -> toObserve.addAll(List.of(Permission.on(kind, "list"), Permission.on(kind, "watch"))));
        CallDeadline deadline = server.newDeadline();
        List<ClusterProblem> toDrain = missing(TO_DRAIN, deadline);
        return new AccessCheck(missing(toObserve, deadline), toDrain);
    }

    private List<ClusterProblem> missing(List<Permission> permissions, CallDeadline deadline) {
        List<Future<Optional<ClusterProblem>>> reviews = permissions.stream()
                .map(permission -> review(permission, deadline))
                .toList();
        ApiCall.await(Future.all(reviews));
        return reviews.stream().flatMap(review -> review.result().stream()).toList();
    }

    private Future<Optional<ClusterProblem>> review(Permission permission, CallDeadline deadline) {
        SelfSubjectAccessReview review = new SelfSubjectAccessReviewBuilder()
                .withNewSpec()
                .withResourceAttributes(permission.attributes())
                .endSpec()
                .build();
        return server.call("create selfsubjectaccessreviews", deadline)
                .sendAsync(REVIEWS, review, SelfSubjectAccessReview.class)
                .map(answer -> Boolean.TRUE.equals(answer.getStatus().getAllowed())
                        ? Optional.empty()
                        : Optional.of(ApiCallException.missingPermission(permission.description())));
    }
}
