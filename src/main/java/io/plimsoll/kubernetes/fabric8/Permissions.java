package io.plimsoll.kubernetes.fabric8;

import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.http.Call;
import io.plimsoll.kubernetes.http.CallFailed;
import io.plimsoll.kubernetes.http.Patience;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Optional;

/** Asks the API server what Plimsoll may do, without trying it. */
final class Permissions {

    private static final List<Permission> TO_DRAIN = List.of(
            new Permission("get", "nodes", ""),
            new Permission("patch", "nodes", ""),
            new Permission("list", "pods", ""),
            new Permission("create", "pods", "eviction"));

    private final Calls calls;

    private record Permission(String verb, String resource, String subresource) {
        String words() {
            return verb + " " + resource + (subresource.isEmpty() ? "" : "/" + subresource);
        }
    }

    Permissions(Calls calls) {
        this.calls = calls;
    }

    List<ClusterProblem> missingToDrain() {
        return calls.await(patience -> {
            List<Future<Optional<ClusterProblem>>> reviews = TO_DRAIN.stream()
                    .map(permission -> review(permission, patience))
                    .toList();
            return Future.all(reviews)
                    .map(all -> reviews.stream()
                            .flatMap(review -> review.result().stream())
                            .toList());
        });
    }

    private Future<Optional<ClusterProblem>> review(Permission permission, Patience patience) {
        JsonObject attributes = JsonObject.of(
                "verb", permission.verb(), "resource", permission.resource(), "subresource", permission.subresource());
        JsonObject review = JsonObject.of(
                "apiVersion", "authorization.k8s.io/v1",
                "kind", "SelfSubjectAccessReview",
                "spec", JsonObject.of("resourceAttributes", attributes));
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
