package io.plimsoll.kubernetes.fabric8;

import io.plimsoll.kubernetes.AccessCheck;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.http.Call;
import io.plimsoll.kubernetes.http.CallFailed;
import io.plimsoll.kubernetes.http.Patience;
import io.plimsoll.kubernetes.watch.Kind;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks the API server what Plimsoll may do, without trying it. */
final class Permissions {

    private static final List<Permission> TO_DRAIN = List.of(
            Permission.everywhere("get", "nodes", ""), Permission.everywhere("patch", "nodes", ""),
            Permission.everywhere("list", "pods", ""), Permission.everywhere("create", "pods", "eviction"));
    private static final Permission TO_IDENTIFY = new Permission(
            "get namespaces (kube-system)",
            JsonObject.of("verb", "get", "resource", "namespaces", "namespace", "kube-system", "name", "kube-system"));
    private static final Pattern COLLECTION = Pattern.compile(
            "/(?:api|apis/(?<group>[^/]+))/[^/]+(?:/namespaces/(?<namespace>[^/]+))?/(?<resource>[^/]+)");
    private static final String BY_NAME = "metadata.name=";

    private final Calls calls;

    private record Permission(String words, JsonObject attributes) {
        static Permission everywhere(String verb, String resource, String subresource) {
            return new Permission(
                    verb + " " + resource + (subresource.isEmpty() ? "" : "/" + subresource),
                    JsonObject.of("verb", verb, "resource", resource, "subresource", subresource));
        }

        /** As the API server reads it from the request. */
        static Permission on(Kind<?> kind, String verb) {
            Matcher path = COLLECTION.matcher(kind.path());
            if (!path.matches()) {
                throw new IllegalArgumentException(kind.path() + " is not the path of a collection");
            }
            String selector = kind.fieldSelector();
            return new Permission(
                    verb + " " + kind.resource(),
                    JsonObject.of(
                            "verb",
                            verb,
                            "group",
                            Objects.toString(path.group("group"), ""),
                            "namespace",
                            Objects.toString(path.group("namespace"), ""),
                            "resource",
                            path.group("resource"),
                            "name",
                            selector.startsWith(BY_NAME) ? selector.substring(BY_NAME.length()) : ""));
        }
    }

    Permissions(Calls calls) {
        this.calls = calls;
    }

    List<ClusterProblem> missingToDrain() {
        return calls.await(patience -> missing(TO_DRAIN, patience));
    }

    /** All that watching these kinds and draining need, within one deadline. */
    AccessCheck check(List<Kind<?>> watched) {
        List<Permission> toObserve = new ArrayList<>(List.of(TO_IDENTIFY));
        watched.forEach(kind -> toObserve.addAll(List.of(Permission.on(kind, "list"), Permission.on(kind, "watch"))));
        return calls.await(patience -> missing(TO_DRAIN, patience)
                .compose(toDrain -> missing(toObserve, patience).map(found -> new AccessCheck(found, toDrain))));
    }

    private Future<List<ClusterProblem>> missing(List<Permission> permissions, Patience patience) {
        List<Future<Optional<ClusterProblem>>> reviews = permissions.stream()
                .map(permission -> review(permission, patience))
                .toList();
        return Future.all(reviews)
                .map(all -> reviews.stream()
                        .flatMap(review -> review.result().stream())
                        .toList());
    }

    private Future<Optional<ClusterProblem>> review(Permission permission, Patience patience) {
        JsonObject review = JsonObject.of(
                "apiVersion", "authorization.k8s.io/v1",
                "kind", "SelfSubjectAccessReview",
                "spec", JsonObject.of("resourceAttributes", permission.attributes()));
        Call call = Call.write(
                "create selfsubjectaccessreviews",
                HttpMethod.POST,
                "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
                review.encode());
        return calls.server()
                .send(call, patience)
                .map(answer -> answer.getJsonObject("status").getBoolean("allowed", false)
                        ? Optional.empty()
                        : Optional.of(CallFailed.lacking(permission.words())));
    }
}
