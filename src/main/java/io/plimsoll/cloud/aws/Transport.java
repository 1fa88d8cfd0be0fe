package io.plimsoll.cloud.aws;

import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.CallBudget;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.CloudNetwork;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Credentials;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/**
 * Carries the SDK's requests: each waits for its turn, and is sent at most once. The JDK's URL connection, which the SDK
 * would use, silently sends a POST again when its answer is lost, and cannot sign in to a proxy for HTTPS.
 */
final class Transport implements SdkHttpClient {
    private static final String PROXY_LOGIN = "Proxy-Authorization";

    private final CloudNetwork network;
    private final CallBudget budget;
    private final Optional<String> proxyLogin;
    private final OkHttpClient client;

    Transport(CloudNetwork network, CallBudget budget) {
        this.network = network;
        this.budget = budget;
        this.proxyLogin = network.proxyLogin()
                .map(login -> Credentials.basic(
                        login.getUserName(), new String(login.getPassword()), StandardCharsets.UTF_8));
        TrustManager[] trust = network.trustManagers();
        this.client = new OkHttpClient.Builder()
                .retryOnConnectionFailure(false)
                .followRedirects(false)
                .readTimeout(Duration.ZERO)
                // A write on a connection that AWS is just closing would end in doubt.
                .connectionPool(new ConnectionPool(8, 4, TimeUnit.SECONDS))
                .sslSocketFactory(tls(trust).getSocketFactory(), (X509TrustManager) trust[0])
                .proxy(network.proxyAddress()
                        .map(address -> new Proxy(Proxy.Type.HTTP, address))
                        .orElse(Proxy.NO_PROXY))
                .proxyAuthenticator((route, challenge) ->
                        signedInToProxy(challenge.request()).orElse(null))
                .addNetworkInterceptor(chain -> {
                    requireNonNull(chain.request().tag(AtomicBoolean.class)).set(true);
                    return chain.proceed(chain.request());
                })
                .build();
    }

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
        client.connectionPool().evictAll();
    }

    private HttpExecuteResponse send(HttpExecuteRequest request) throws IOException {
        URI address = request.httpRequest().getUri();
        network.allow(address);
        AtomicBoolean sent = new AtomicBoolean();
        Call call = client.newCall(convert(request, sent));
        call.timeout().timeout(budget.take().toMillis(), TimeUnit.MILLISECONDS);
        try (Response response = call.execute()) {
            return HttpExecuteResponse.builder()
                    .response(SdkHttpResponse.builder()
                            .statusCode(response.code())
                            .headers(response.headers().toMultimap())
                            .build())
                    .responseBody(AbortableInputStream.create(new ByteArrayInputStream(
                            requireNonNull(response.body()).bytes())))
                    .build();
        } catch (IOException failure) {
            if (sent.get()) {
                throw failure;
            }
            throw unreached(address, failure);
        }
    }

    private Request convert(HttpExecuteRequest request, AtomicBoolean sent) throws IOException {
        SdkHttpRequest head = request.httpRequest();
        RequestBody body = null;
        if (request.contentStreamProvider().isPresent()) {
            body = new SentOnce(
                    request.contentStreamProvider().get().newStream().readAllBytes());
        }
        Request.Builder builder = new Request.Builder()
                .url(head.getUri().toString())
                .method(head.method().name(), body)
                .tag(AtomicBoolean.class, sent);
        head.forEachHeader((name, values) -> values.forEach(value -> builder.addHeader(name, value)));
        Request built = builder.build();
        return built.isHttps() ? built : signedInToProxy(built).orElse(built);
    }

    private Optional<Request> signedInToProxy(Request request) {
        return proxyLogin
                .filter(login -> request.header(PROXY_LOGIN) == null)
                .map(login -> request.newBuilder().header(PROXY_LOGIN, login).build());
    }

    private static CloudException unreached(URI address, IOException failure) {
        if (failure.getCause() instanceof CertificateException || failure instanceof SSLPeerUnverifiedException) {
            return CloudException.refused(
                    "The certificate of %s is not trusted for that name. Check the account's certificateAuthority."
                            .formatted(address.getHost()));
        }
        return Calls.tryAgain("%s could not be reached: %s".formatted(address.getHost(), failure.getMessage()));
    }

    private static SSLContext tls(TrustManager[] trust) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The JDK has no TLS", e);
        }
    }

    /** OkHttp would answer some statuses, such as 503, by sending any other body again. */
    private static final class SentOnce extends RequestBody {
        private final byte[] content;

        SentOnce(byte[] content) {
            this.content = content;
        }

        @Override
        public @Nullable MediaType contentType() {
            return null;
        }

        @Override
        public long contentLength() {
            return content.length;
        }

        @Override
        public boolean isOneShot() {
            return true;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            sink.write(content);
        }
    }
}
