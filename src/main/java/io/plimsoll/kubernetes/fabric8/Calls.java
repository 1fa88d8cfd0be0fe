package io.plimsoll.kubernetes.fabric8;

import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.http.ApiServer;
import io.plimsoll.kubernetes.http.Call;
import io.plimsoll.kubernetes.http.CallFailed;
import io.plimsoll.kubernetes.http.Patience;
import io.plimsoll.kubernetes.watch.Kind;
import io.plimsoll.kubernetes.watch.Listing;
import io.plimsoll.kubernetes.watch.Pace;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes blocking calls, each within the deadline, that fail with {@link ClusterException}. */
record Calls(ApiServer server, Pace pace) {

    static final int NOT_FOUND = 404;
    static final int CONFLICT = 409;

    <T> T await(Function<Patience, Future<T>> calls) {
        try {
            return server.await(pace.deadline(), calls);
        } catch (CallFailed e) {
            throw new ClusterException(e.problem());
        }
    }

    <T> List<T> list(Kind<T> kind, Call list) {
        return List.copyOf(await(patience -> Listing.read(server, kind, list, pace, patience))
                .items()
                .values());
    }

    /** Gives nothing if the API server answers with one of the harmless statuses. */
    Future<Optional<JsonObject>> send(Call call, Patience patience, int... harmless) {
        return server.send(call, patience)
                .map(Optional::of)
                .recover(cause -> IntStream.of(harmless).anyMatch(CallFailed.from(cause)::is)
                        ? Future.succeededFuture(Optional.empty())
                        : Future.failedFuture(cause));
    }

    Future<Optional<JsonObject>> node(String name, Patience patience) {
        return send(Call.get("get nodes", nodePath(name)), patience, NOT_FOUND);
    }

    static String nodePath(String name) {
        return "/api/v1/nodes/" + Call.encode(name);
    }
}
