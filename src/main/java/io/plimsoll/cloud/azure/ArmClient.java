package io.plimsoll.cloud.azure;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Expiry;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.transport.CloudCaches;
import io.plimsoll.cloud.transport.CloudHttpClient;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * Sends requests to Azure Resource Manager (ARM), the SDK's included: once each, on the calling thread, with the
 * account's token. It throws {@link CloudException} for every failure.
 */
final class ArmClient implements HttpClient {
    private static final long MAX_RETRY_AFTER_SECONDS = 600;
    private static final Pattern SUBSCRIPTION_LIMIT_USED_UP = Pattern.compile("HighCost\\w*(?<!Resource);0\\b");

    private final URI root;
    private final CloudHttpClient http;
    private final EntraTokens tokens;
    private final Clock clock;

    /**
     * Holds the end of each kind of request's Retry-After. Azure limits each kind for a resource, or lists for the
     * whole subscription, and also counts the requests that it refuses.
     */
    private final Cache<String, Instant> retryAfter;

    ArmClient(AzureAccount account, CloudHttpClient http, Clock clock) {
        this.root = URI.create(account.resourceManager());
        this.http = http;
        this.tokens = new EntraTokens(account, http, clock);
        this.clock = clock;
        this.retryAfter = CloudCaches.builder(clock)
                .expireAfter(Expiry.<String, Instant>writing((kind, until) -> Duration.between(clock.instant(), until)))
                .build();
    }

    @Override
    public Mono<HttpResponse> send(HttpRequest request) {
        return Mono.fromCallable(() -> {
            ClassicRequestBuilder draft = ClassicRequestBuilder.create(
                            request.getHttpMethod().name())
                    .setUri(request.getUrl().toString());
            Optional.ofNullable(request.getHeaders().getValue(HttpHeaderName.IF_MATCH))
                    .ifPresent(etag -> draft.setHeader("If-Match", etag));
            Optional.ofNullable(request.getBodyAsBinaryData())
                    .ifPresent(
                            body -> draft.setEntity(new ByteArrayEntity(body.toBytes(), ContentType.APPLICATION_JSON)));
            CloudHttpClient.Reply reply = call(draft);
            // The SDK would take any JSON object for an empty list.
            JsonNode body = reply.json();
            if (draft.getMethod().equals("GET") && !body.path("value").isArray() && !body.has("id")) {
                throw notAList();
            }
            return new BufferedResponse(request, reply);
        });
    }

    JsonNode get(String url) {
        return call(ClassicRequestBuilder.get(url)).json();
    }

    /** Returns every item of a list for which the Compute SDK has no paginator. */
    List<JsonNode> listAll(String path) {
        List<JsonNode> items = new ArrayList<>();
        for (String next = root + path; !next.isEmpty(); ) {
            JsonNode page = get(next);
            if (!page.path("value").isArray()) {
                throw notAList();
            }
            page.path("value").forEach(items::add);
            next = page.path("nextLink").asString("");
        }
        return items;
    }

    private CloudHttpClient.Reply call(ClassicRequestBuilder draft) {
        // Answers name the addresses of further pages and of operations.
        if (!origin(draft.getUri()).equalsIgnoreCase(origin(root))) {
            throw CloudException.refused("An answer points away from " + root + ", and the token goes nowhere else.");
        }
        String kind = draft.getMethod() + " " + draft.getUri().getPath();

        String list = kind.matches("(?i)GET .*/virtualMachine(s|ScaleSets)") ? kind.replaceFirst(" .*/", " ") : kind;
        Instant until = retryAfter.asMap().getOrDefault(kind, retryAfter.getIfPresent(list));
        if (until != null) {
            throw CloudException.tryAgain("Azure is limiting the rate of requests until " + until + ".");
        }
        boolean writes = !draft.getMethod().equals("GET");
        CloudHttpClient.Reply reply = http.send(
                draft.setHeader("Accept", "application/json").setHeader("Authorization", "Bearer " + tokens.token()),
                writes);
        if (reply.status() / 100 == 2) {
            return reply;
        }
        String seconds = reply.headers().getOrDefault("retry-after", "");
        if (reply.status() == 429 && seconds.matches("\\d{1,9}")) {
            retryAfter.put(
                    hitSubscriptionLimit(list, reply) ? list : kind,
                    clock.instant().plusSeconds(Math.min(MAX_RETRY_AFTER_SECONDS, Long.parseLong(seconds))));
        } else if (reply.status() == 401) {
            tokens.forget();
        }
        throw new CloudException(AzureErrors.of(reply, writes), reply.status());
    }

    /**
     * Returns whether the subscription's rate limit for lists was hit. Lists of scale sets have no other limit. For
     * any other list, a header names the limit that is used up.
     */
    private static boolean hitSubscriptionLimit(String list, CloudHttpClient.Reply reply) {
        return list.equalsIgnoreCase("GET virtualMachineScaleSets")
                || SUBSCRIPTION_LIMIT_USED_UP
                        .matcher(reply.headers().getOrDefault("x-ms-ratelimit-remaining-resource", ""))
                        .find();
    }

    private CloudException notAList() {
        return CloudException.refused("The answer from " + root.getHost() + " is not a list or a resource.");
    }

    /** Returns the scheme, host and port. Azure's links spell out the default port, so this always does. */
    static String origin(URI url) {
        int usual = "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
        return url.getScheme() + "://" + url.getHost() + ":" + (url.getPort() < 0 ? usual : url.getPort());
    }

    /** Gives the SDK a reply that has already been read whole. */
    private static final class BufferedResponse extends HttpResponse {
        private final CloudHttpClient.Reply reply;

        BufferedResponse(HttpRequest request, CloudHttpClient.Reply reply) {
            super(request);
            this.reply = reply;
        }

        @Override
        public int getStatusCode() {
            return reply.status();
        }

        @Override
        @Deprecated
        public @Nullable String getHeaderValue(String name) {
            return reply.headers().get(name.toLowerCase(Locale.ROOT));
        }

        @Override
        public HttpHeaders getHeaders() {
            return new HttpHeaders(reply.headers());
        }

        @Override
        public Flux<ByteBuffer> getBody() {
            return getBodyAsByteArray().map(ByteBuffer::wrap).flux();
        }

        @Override
        public Mono<byte[]> getBodyAsByteArray() {
            return getBodyAsString().map(text -> text.getBytes(StandardCharsets.UTF_8));
        }

        @Override
        public Mono<String> getBodyAsString() {
            return Mono.just(reply.body());
        }

        @Override
        public Mono<String> getBodyAsString(Charset charset) {
            return getBodyAsString();
        }
    }
}
