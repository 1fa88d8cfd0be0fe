package io.plimsoll.cloud.gcp.client;

import com.google.api.gax.httpjson.ApiMethodDescriptor;
import com.google.api.gax.httpjson.HttpJsonCallContext;
import com.google.api.gax.httpjson.HttpJsonCallOptions;
import com.google.api.gax.httpjson.HttpJsonChannel;
import com.google.api.gax.httpjson.HttpJsonClientCall;
import com.google.api.gax.httpjson.HttpJsonMetadata;
import com.google.api.gax.httpjson.HttpRequestFormatter;
import com.google.api.gax.httpjson.RestSerializationException;
import com.google.api.gax.rpc.ClientContext;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.transport.CloudHttpClient;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Sends the SDK's requests through {@link CloudHttpClient}, with the account's token. The SDK's own channel could not
 * keep to the deadline, or say whether a write was sent. Failures are {@link CloudException}s, which the SDK does not
 * retry.
 *
 * @param edit changes each request before it is sent
 */
public record GoogleChannel(
        String root, CloudHttpClient http, GoogleTokens tokens, Consumer<ClassicRequestBuilder> edit)
        implements HttpJsonChannel {
    /** Reads are recognised by name, because some of them are sent as POST. */
    private static final Pattern READ = Pattern.compile(".*/(Get|List|AggregatedList|Wait)\\w*");

    public GoogleChannel(String root, CloudHttpClient http, GoogleTokens tokens) {
        this(root, http, tokens, request -> {});
    }

    GoogleChannel editing(Consumer<ClassicRequestBuilder> otherEdit) {
        return new GoogleChannel(root, http, tokens, otherEdit);
    }

    /** Builds the SDK's context directly, as its settings would read the environment and certificate files. */
    ClientContext context() {
        return ClientContext.newBuilder()
                .setDefaultCallContext(HttpJsonCallContext.createDefault().withChannel(this))
                .build();
    }

    @Override
    public <Q, R> HttpJsonClientCall<Q, R> newCall(ApiMethodDescriptor<Q, R> method, HttpJsonCallOptions options) {
        return new Call<>(message -> exchange(method, message));
    }

    private <Q, R> R exchange(ApiMethodDescriptor<Q, R> method, Q message) {
        boolean writes = !READ.matcher(method.getFullMethodName()).matches();
        CloudHttpClient.Reply reply = send(token -> request(method, message, token), writes);
        try {
            return method.getResponseParser()
                    .parse(new ByteArrayInputStream(reply.body().getBytes(StandardCharsets.UTF_8)));
        } catch (RestSerializationException quotesTheReply) {
            throw CloudException.unanswered(
                    writes, "The answer to " + method.getFullMethodName() + " could not be read.");
        }
    }

    /** Reads a path of an API for which there is no SDK here, and returns the body. */
    public String get(String path, Map<String, String> query) {
        return send(
                        token -> {
                            ClassicRequestBuilder request = ClassicRequestBuilder.get(root + path)
                                    .addHeader("Authorization", "Bearer " + token.value());
                            query.forEach(request::addParameter);
                            return request;
                        },
                        false)
                .body();
    }

    private CloudHttpClient.Reply send(Function<GoogleTokens.Token, ClassicRequestBuilder> request, boolean writes) {
        CloudHttpClient.Reply reply = http.send(request.apply(tokens.current()), writes);
        if (reply.status() == 401) {
            // Google did not carry the request out, so even a write may be sent again.
            reply = http.send(request.apply(tokens.renewed()), writes);
        }
        if (!reply.ok()) {
            if (GoogleErrors.rateLimited(reply)) {
                http.slowDown();
            }
            throw new CloudException(GoogleErrors.of(reply, writes));
        }
        return reply;
    }

    private <Q> ClassicRequestBuilder request(ApiMethodDescriptor<Q, ?> method, Q message, GoogleTokens.Token token) {
        HttpRequestFormatter<Q> format = method.getRequestFormatter();
        ClassicRequestBuilder request = ClassicRequestBuilder.create(method.getHttpMethod())
                .setUri(root + "/" + format.getPath(message).replaceFirst("^/", ""))
                .addHeader("Authorization", "Bearer " + token.value());
        format.getQueryParamNames(message)
                .forEach((name, values) -> values.forEach(value -> request.addParameter(name, value)));
        if (!"GET".equals(method.getHttpMethod())) {
            request.setEntity(
                    Objects.requireNonNullElse(format.getRequestBody(message), ""), ContentType.APPLICATION_JSON);
        }
        edit.accept(request);
        return request;
    }

    /** Adapts a blocking exchange to the SDK's asynchronous interface, by answering inside {@code sendMessage}. */
    private static final class Call<Q, R> extends HttpJsonClientCall<Q, R> {
        private final Function<Q, R> exchange;
        private @Nullable Consumer<R> answer;

        Call(Function<Q, R> exchange) {
            this.exchange = exchange;
        }

        @Override
        public void start(Listener<R> waiting, HttpJsonMetadata headers) {
            answer = reply -> {
                waiting.onMessage(reply);
                // Only the SDK can build trailers, and it reads them only on failure, so the headers stand in.
                waiting.onClose(200, headers);
            };
        }

        @Override
        public void sendMessage(Q message) {
            Objects.requireNonNull(answer).accept(exchange.apply(message));
        }

        @Override
        public void request(int replies) {}

        @Override
        public void halfClose() {}

        @Override
        public void cancel(@Nullable String why, @Nullable Throwable cause) {}
    }
}
