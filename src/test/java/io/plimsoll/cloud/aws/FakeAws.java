package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.Xml.fields;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.json.JsonMapper;

/** Serves a {@link FakeAccount} on loopback, with the faults that a test asks for. */
final class FakeAws implements AutoCloseable {
    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private static final JsonMapper JSON = new JsonMapper();

    final FakeAccount account = new FakeAccount();

    /** Records every request, named as in an IAM policy. */
    final List<String> calls = Collections.synchronizedList(new ArrayList<>());

    /** Runs before each request is carried out, and may throw a {@link FakeAwsError}. */
    volatile Consumer<String> before = action -> {};

    /** Runs after each request is carried out. */
    volatile Consumer<String> after = action -> {};

    /** If set, this is sent with status 200 in place of every answer. */
    volatile String cannedBody;

    volatile String lastKey;
    volatile String lastProxyLogin;
    private final HttpServer server;
    private volatile int writesUntilLoss;
    private volatile boolean lostAReply;

    FakeAws(SSLContext tls) {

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

    static boolean writes(String action) {
        return action.matches("autoscaling:(Set|Terminate).*");
    }

    URI url() {
        return URI.create((server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort());
    }

    /** Refuses every action whose name has this in it. */
    void refuse(String part, FakeAwsError refusal) {
        before = action -> {
            if (action.contains(part)) {
                throw refusal;
            }
        };
    }

    void stopRefusing() {
        before = action -> {};
    }

    long count(String part) {
        return List.copyOf(calls).stream()
                .filter(action -> action.contains(part))
                .count();
    }

    void loseReplyToWrite(int nth) {
        writesUntilLoss = nth;
    }

    boolean lostAReply() {
        return lostAReply;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            Map<String, String> form = form(new String(body, StandardCharsets.UTF_8));
            String path = exchange.getRequestURI().getPath();
            String name = form.getOrDefault(
                    "Action",
                    Optional.ofNullable(exchange.getRequestHeaders().getFirst("X-Amz-Target"))
                            .map(target -> target.replace("AmazonSQS.", ""))
                            .orElse(path.contains("/node-groups/") ? "DescribeNodegroup" : "DescribeCluster"));
            Signatures.Signer signer = Signatures.of(exchange);
            String action = signer.service() + ":" + name;
            calls.add(action);
            lastKey = signer.key();
            lastProxyLogin = exchange.getRequestHeaders().getFirst("Proxy-Authorization");
            try {
                Signatures.check(exchange, body);
                before.accept(action);
                String answer = cannedBody != null ? cannedBody : answer(signer.service(), name, path, form);
                after.accept(action);
                if (writes(action) && --writesUntilLoss == 0) {
                    lostAReply = true;
                } else {
                    send(exchange, 200, answer);
                }
            } catch (FakeAwsError refusal) {
                // Both invite a client to send the request again.
                exchange.getResponseHeaders().add("Retry-After", "0");
                exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
                send(exchange, refusal.status, error(signer.service(), refusal));
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private String answer(String service, String name, String path, Map<String, String> form) {
        if (service.equals("sqs")) {
            // Its queues are always empty.
            return "{}";
        }
        if (service.equals("eks")) {
            Object found = Optional.ofNullable(account.eks.get(path))
                    .orElseThrow(() -> new FakeAwsError(404, "ResourceNotFoundException", "Nothing found for " + path));
            return JSON.writeValueAsString(Map.of(name.equals("DescribeCluster") ? "cluster" : "nodegroup", found));
        }
        Xml.Part result = account.answer(name, form);
        return fields(name + "Response", service.equals("ec2") ? result : fields(name + "Result", result))
                .markup();
    }

    private static String error(String service, FakeAwsError refusal) {
        Xml.Part error = fields("Error", fields("Code", refusal.code, "Message", refusal.getMessage()));
        return switch (service) {
            case "eks", "sqs" ->
                JSON.writeValueAsString(Map.of("__type", refusal.code, "message", refusal.getMessage()));
            case "ec2" -> fields("Response", fields("Errors", error)).markup();
            default -> fields("ErrorResponse", error).markup();
        };
    }

    private static Map<String, String> form(String body) {
        Map<String, String> form = new LinkedHashMap<>();
        Stream.of(body.split("&"))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> form.put(pair[0], URLDecoder.decode(pair[1], StandardCharsets.UTF_8)));
        return form;
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
