package io.plimsoll.cloud.aws.client;

import io.plimsoll.cloud.transport.CloudHttpClient;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/**
 * Carries the SDK's requests over {@link CloudHttpClient}. The SDK's own Apache client cannot be given ours, and has no
 * limit on a reply's size and no way to tell whether a failed write was sent.
 */
record AwsHttpAdapter(CloudHttpClient http) implements SdkHttpClient {
    /** Auto Scaling, EC2 and STS take every call as a POST, whose form starts with the operation's name. */
    private static final Pattern OPERATION = Pattern.compile("Action=(\\w+)");

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                return send(request);
            }

            @Override
            public void abort() {
                // The SDK aborts only on timeouts of its own, and is given none.
            }
        };
    }

    @Override
    public void close() {
        http.close();
    }

    private HttpExecuteResponse send(HttpExecuteRequest request) throws IOException {
        SdkHttpRequest head = request.httpRequest();
        ClassicRequestBuilder draft =
                ClassicRequestBuilder.create(head.method().name()).setUri(head.getUri());
        head.forEachHeader((name, values) -> values.forEach(value -> draft.addHeader(name, value)));
        // HttpClient sets this header itself.
        draft.removeHeaders("Content-Length");
        boolean writes = head.method() != SdkHttpMethod.GET;
        if (request.contentStreamProvider().isPresent()) {
            byte[] body = request.contentStreamProvider().get().newStream().readAllBytes();
            draft.setEntity(new ByteArrayEntity(body, null));
            Matcher operation = OPERATION.matcher(new String(body, StandardCharsets.UTF_8));
            // SQS takes JSON, and names the operation in a header.
            writes = AwsErrorTranslator.writes(
                    operation.lookingAt()
                            ? operation.group(1)
                            : head.firstMatchingHeader("X-Amz-Target")
                                    .orElse("")
                                    .replaceFirst(".*\\.", ""));
        }
        CloudHttpClient.Reply reply = http.send(draft, writes);
        SdkHttpResponse.Builder response = SdkHttpResponse.builder().statusCode(reply.status());
        reply.headers().forEach(response::putHeader);
        return HttpExecuteResponse.builder()
                .response(response.build())
                .responseBody(AbortableInputStream.create(
                        new ByteArrayInputStream(reply.body().getBytes(StandardCharsets.UTF_8))))
                .build();
    }
}
