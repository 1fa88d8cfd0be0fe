package io.plimsoll.kubernetes.watch;

import static java.util.Objects.requireNonNull;

import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.http.ApiServer;
import io.plimsoll.kubernetes.http.Call;
import io.plimsoll.kubernetes.http.CallFailed;
import io.plimsoll.kubernetes.http.Patience;
import io.vertx.core.Future;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which cluster answers at the address, by the UID of its {@code kube-system} namespace. */
public final class Identity {

    private final ApiServer server;
    private final Pace pace;
    private @Nullable Future<Optional<String>> reading;
    private volatile Optional<String> uid = Optional.empty();
    private volatile Optional<ClusterProblem> problem = Optional.empty();

    Identity(ApiServer server, Pace pace) {
        this.server = server;
        this.pace = pace;
    }

    public static Future<String> read(ApiServer server, Patience patience) {
        return server.send(Call.get("get namespaces (kube-system)", "/api/v1/namespaces/kube-system"), patience)
                .map(namespace ->
                        requireNonNull(namespace.getJsonObject("metadata").getString("uid")));
    }

    Optional<String> uid() {
        return uid;
    }

    Optional<ClusterProblem> problem() {
        return problem;
    }

    /** Reads it again. The watches ask at about the same time, and share one call. */
    synchronized Future<Optional<String>> confirm() {
        if (reading == null || reading.isComplete()) {
            reading = read(server, Patience.inAll(pace.deadline())).compose(this::found, this::failed);
        }
        return reading;
    }

    private Future<Optional<String>> found(String answer) {
        uid = Optional.of(answer);
        problem = Optional.empty();
        return Future.succeededFuture(uid);
    }

    /** The watches go on without this permission, so that every other missing one is found and named too. */
    private Future<Optional<String>> failed(Throwable cause) {
        ClusterProblem found = CallFailed.from(cause).problem();
        boolean forbidden = found.kind() == ClusterProblem.Kind.FORBIDDEN;
        problem = forbidden ? Optional.of(found) : Optional.empty();
        return forbidden ? Future.succeededFuture(uid) : Future.failedFuture(cause);
    }
}
