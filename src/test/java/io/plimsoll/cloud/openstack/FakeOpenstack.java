package io.plimsoll.cloud.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.plimsoll.cloud.openstack.FakeCall.Answer;
import io.plimsoll.cloud.openstack.client.OpenstackJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** Serves fakes of Keystone, Glance, Nova and Neutron for one project, on a loopback port. */
final class FakeOpenstack implements AutoCloseable {
    static final String IMAGE = "77d20ac3-8da9-4dad-8b30-362e03bb2a11";
    static final String SECRET = "right-secret";

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    final String project = UUID.randomUUID().toString().replace("-", "");
    final FakeNeutron neutron = new FakeNeutron();
    final FakeNova nova = new FakeNova(neutron);
    final List<FakeCall> calls = new CopyOnWriteArrayList<>();
    final Map<String, Instant> tokens = new ConcurrentHashMap<>();

    /** Replaces the answer to a call, unless it returns null. */
    volatile Function<FakeCall, Answer> before = call -> null;

    /** Whether the answer to a call that has been carried out is lost. */
    volatile Predicate<FakeCall> loses = call -> false;

    volatile String architecture = "x86_64";
    /** The id of the image that is named ubuntu. */
    volatile String ubuntu = IMAGE;

    private final Clock clock;
    private final HttpServer server;

    FakeOpenstack(Clock clock) {
        this(clock, null);
    }

    FakeOpenstack(Clock clock, SSLContext tls) {
        this.clock = clock;
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try {
            server = tls == null ? HttpServer.create(address, 0) : HttpsServer.create(address, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (server instanceof HttpsServer secure) {
            secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        }
        server.createContext("/", this::serve);
        server.start();
    }

    String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    /** Calls that start like this, such as {@code POST /compute}, get this answer and are not carried out. */
    void answer(String call, Answer answer) {
        before = received -> received.is(call) ? answer : null;
    }

    void heal() {
        before = call -> null;
        loses = call -> false;
    }

    List<FakeCall> calls(String start) {
        return calls.stream().filter(call -> call.is(start)).toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            FakeCall call = read(exchange);
            calls.add(call);
            Answer answer = before.apply(call);
            if (answer == null) {
                answer = carryOut(call);
            }
            if (answer.equals(Answer.NONE) || loses.test(call)) {
                return;
            }
            byte[] body = answer.body().getBytes(StandardCharsets.UTF_8);
            answer.headers().forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static FakeCall read(HttpExchange exchange) throws IOException {
        Map<String, String> query = Stream.ofNullable(exchange.getRequestURI().getRawQuery())
                .flatMap(all -> Stream.of(all.split("&")))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], StandardCharsets.UTF_8)));
        String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        return new FakeCall(
                exchange.getRequestMethod(),
                exchange.getRequestURI().getPath(),
                query,
                exchange.getRequestHeaders(),
                OpenstackJson.parse(body));
    }

    private Answer carryOut(FakeCall call) {
        if (call.is("POST /identity/v3/auth/tokens")) {
            return token(call.body().path("auth"));
        }
        if (!clock.instant()
                .isBefore(tokens.getOrDefault(String.valueOf(call.headers().getFirst("X-Auth-Token")), Instant.MIN))) {
            return unauthorized();
        }
        synchronized (nova) {
            if (call.path().startsWith("/compute/v2.1/")) {
                return nova.answer(call);
            }
            return call.path().startsWith("/network/v2.0/") ? neutron.answer(call) : image(call);
        }
    }

    private Answer image(FakeCall call) {
        String image = """
                {"id": "%s", "name": "ubuntu", "status": "active", "architecture": "%s"}""".formatted(ubuntu, architecture);
        if (call.path().equals("/image/v2/images")) {
            return Answer.of(
                    200,
                    "{\"images\": [%s]}".formatted("ubuntu".equals(call.query().get("name")) ? image : ""));
        }
        return call.is("GET /image/v2/images/" + IMAGE) ? Answer.of(200, image) : Answer.of(404, "404 Not Found");
    }

    private Answer token(JsonNode auth) {
        boolean password = auth.at("/identity/password/user/password").asText().equals(SECRET) && auth.has("scope");
        boolean credential =
                auth.at("/identity/application_credential/secret").asText().equals(SECRET) && !auth.has("scope");
        if (!password && !credential) {
            return unauthorized();
        }
        String token = "token-" + UUID.randomUUID();
        tokens.put(token, clock.instant().plus(Duration.ofHours(1)));
        String catalog = Stream.of("compute/v2.1", "network/", "image")
                .map(path -> """
                {"type": "%s", "name": "service", "endpoints": [
                  {"interface": "public", "region": "RegionTwo", "url": "%2$s/wrong"},
                  {"interface": "internal", "region": "RegionOne", "url": "%2$s/wrong"},
                  {"interface": "public", "region": "RegionOne", "url": "%2$s/%3$s"}]}""".formatted(path.split("/")[0], url(), path))
                .collect(Collectors.joining(","));
        // This Keystone's clock is years behind.
        return new Answer(201, """
                {"token": {"user": {"id": "582d", "name": "demo"}, "project": {"id": "%s", "name": "demo"},
                  "issued_at": "2020-01-01T10:44:36.000000Z", "expires_at": "2020-01-01T11:44:36.000000Z",
                  "catalog": [%s]}}""".formatted(project, catalog), Map.of("X-Subject-Token", token));
    }

    private static Answer unauthorized() {
        return Answer.error(401, "error", "The request you have made requires authentication.");
    }
}
