package io.plimsoll.cloud.gcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.cloud.transport.CallRateLimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Serves fakes of Google's token endpoint, Compute Engine and GKE on a loopback port, and injects faults. It checks
 * all traffic against Google's discovery documents, and closing it fails the test on any mismatch.
 */
final class FakeGoogle implements AutoCloseable {
    static final String PROJECT = "shop-prod";

    static {
        // Otherwise each reply waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    final FakeSignIn signIn;
    final FakeCompute compute = new FakeCompute();
    final FakeGke gke = new FakeGke();
    final FakeBilling billing = new FakeBilling();

    private final Clock clock;
    private final HttpServer server;
    private final Optional<ApiDescription> description = ApiDescription.shared();
    private final List<Request> requests = new ArrayList<>();
    private final Set<String> misfits = new TreeSet<>();
    private final Map<Predicate<Request>, Function<Request, Reply>> faults = new LinkedHashMap<>();

    record Request(String method, String path, Map<String, String> query, JsonNode body) {
        /** Returns the last part of the path. */
        String verb() {
            return ComputeRef.lastPart(path);
        }

        boolean writes() {
            return method.equals("POST")
                    && !Set.of("listManagedInstances", "wait", "token").contains(verb());
        }
    }

    record Reply(int status, String body) {
        /** This reply closes the connection without an answer. */
        static final Reply NONE = new Reply(0, "");

        static Reply of(Object json) {
            return new Reply(200, JsonMapper.shared().writeValueAsString(json));
        }

        static Reply error(int status, String reason, String message) {
            Object errors = List.of(Map.of("reason", reason, "message", message));
            return new Reply(
                    status,
                    of(Map.of("error", Map.of("code", status, "message", message, "errors", errors)))
                            .body());
        }

        static Reply notFound(Request request) {
            return error(
                    404, "notFound", "The resource '" + request.path().replace("/compute/v1/", "") + "' was not found");
        }
    }

    FakeGoogle(Clock clock) {
        this(clock, null);
    }

    /** Speaks TLS if it is given a context. */
    FakeGoogle(Clock clock, SSLContext tls) {
        this.clock = clock;
        this.signIn = new FakeSignIn(clock);
        try {
            InetSocketAddress loopback = new InetSocketAddress("127.0.0.1", 0);
            server = tls == null ? HttpServer.create(loopback, 0) : HttpsServer.create(loopback, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (server instanceof HttpsServer secure) {
            secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        }
        server.createContext("/", this::handle);
        server.start();
    }

    String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    GcpAccount account() {
        return new GcpAccount(null, FakeSignIn.keyFile(url() + "/token").toPrettyString(), null, url());
    }

    Cloud open(GcpAccount settings, CloudNetwork network, CallRateLimiter rateLimiter) {
        AccountConfig account =
                new AccountConfig(new UUID(0, 1), "main", 1, settings, network, 1, PriceSettings.DEFAULT);
        return new GcpCloudFactory().open(account, rateLimiter, clock).orElseThrow();
    }

    /** Answers the matching requests otherwise, until the returned action is run. */
    synchronized Runnable on(Predicate<Request> which, Function<Request, Reply> instead) {
        faults.put(which, instead);
        return () -> {
            synchronized (this) {
                faults.remove(which);
            }
        };
    }

    Runnable on(String verb, Reply instead) {
        return on(request -> request.verb().equals(verb), request -> instead);
    }

    /** Returns the requests received since the last call of this method. */
    synchronized List<Request> takeRequests() {
        List<Request> taken = List.copyOf(requests);
        requests.clear();
        return taken;
    }

    /** Answers as Google would, ignoring injected faults. */
    Reply serve(Request request) {
        Reply reply = request.path().startsWith("/compute/")
                ? compute.serve(request)
                : request.path().startsWith("/v1/services/") ? billing.serve(request) : gke.serve(request);
        JsonNode body = reply.status() == 200 ? JsonMapper.shared().readTree(reply.body()) : null;
        description.ifPresent(
                api -> api.faults(request, body).forEach(fault -> misfits.add(request.verb() + ": " + fault)));
        return reply;
    }

    @Override
    public void close() {
        server.stop(0);
        synchronized (this) {
            assertThat(misfits)
                    .as("traffic that does not fit Google's description")
                    .isEmpty();
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply =
                    answer(exchange, new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            if (reply.status() > 0) {
                byte[] body = reply.body().getBytes(StandardCharsets.UTF_8);
                if (reply.status() / 100 == 3) {
                    exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
                }
                exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private synchronized Reply answer(HttpExchange exchange, String body) {
        URI uri = exchange.getRequestURI();
        boolean signsIn = uri.getPath().equals("/token");
        Request request = new Request(
                exchange.getRequestMethod(),
                uri.getPath(),
                form(signsIn ? body : Objects.requireNonNullElse(uri.getRawQuery(), "")),
                JsonMapper.shared().readTree(signsIn ? "" : body));
        requests.add(request);
        if (!signsIn && !signIn.accepts(exchange.getRequestHeaders().getFirst("Authorization"))) {
            return Reply.error(401, "authError", "Request had invalid authentication credentials.");
        }
        try {
            return faults.entrySet().stream()
                    .filter(fault -> fault.getKey().test(request))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(signsIn ? signIn::serve : this::serve)
                    .apply(request);
        } catch (RuntimeException broken) {
            misfits.add(request.path() + ": " + broken);
            throw broken;
        }
    }

    private static Map<String, String> form(String text) {
        return Stream.of(text.split("&"))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> URLDecoder.decode(pair[0], StandardCharsets.UTF_8),
                        pair -> URLDecoder.decode(pair[1], StandardCharsets.UTF_8)));
    }
}
