package io.plimsoll.cloud.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.cloud.CallBudget;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.CloudNetwork;
import java.io.IOException;
import java.net.Proxy;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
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
import okhttp3.ResponseBody;
import okio.BufferedSink;
import org.openstack4j.connectors.okhttp.HttpResponseImpl;
import org.openstack4j.core.transport.HttpMethod;
import org.openstack4j.core.transport.HttpRequest;
import org.openstack4j.core.transport.HttpResponse;

/** Sends one account's requests: within its budget, by its proxy, a write at most once, and never after a redirect. */
final class Wire implements AutoCloseable {
    private static final MediaType JSON = MediaType.get("application/json");
    private static final String PROXY_LOGIN = "Proxy-Authorization";

    private final CloudNetwork network;
    private final CallBudget budget;
    private final Optional<String> proxyLogin;
    private final OkHttpClient reads;
    private final OkHttpClient writes;

    Wire(CloudNetwork network, CallBudget budget) {
        this.network = network;
        this.budget = budget;
        this.proxyLogin = network.proxyLogin()
                .map(login -> Credentials.basic(login.getUserName(), new String(login.getPassword()), UTF_8));
        this.reads = trusting(network.trustManagers())
                .proxy(network.proxyAddress()
                        .map(address -> new Proxy(Proxy.Type.HTTP, address))
                        .orElse(Proxy.NO_PROXY))
                .proxyAuthenticator((route, challenge) -> proxyLogin
                        .filter(login -> challenge.request().header(PROXY_LOGIN) == null)
                        .map(login -> challenge
                                .request()
                                .newBuilder()
                                .header(PROXY_LOGIN, login)
                                .build())
                        .orElse(null))
                .followRedirects(false)
                .readTimeout(Duration.ZERO)
                .addNetworkInterceptor(chain -> {
                    Objects.requireNonNull(chain.request().tag(AtomicBoolean.class))
                            .set(true);
                    return chain.proceed(chain.request());
                })
                .build();
        // A kept connection may have been closed meanwhile, which would leave a write in doubt for nothing.
        this.writes = reads.newBuilder()
                .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
                .build();
    }

    /** Throws {@link Rejection} for every status but 2xx, so that openstack4j never turns a 404 into an empty list. */
    HttpResponse send(HttpRequest<?> wanted, boolean write) {
        AtomicBoolean sent = new AtomicBoolean();
        Request request = translate(wanted).tag(AtomicBoolean.class, sent).build();
        network.allow(request.url().uri());
        Call call = (wanted.getMethod() == HttpMethod.GET ? reads : writes).newCall(request);
        call.timeout().timeout(budget.take().toMillis(), TimeUnit.MILLISECONDS);
        Exchange exchange = new Exchange(wanted, write);
        try (Response response = call.execute()) {
            String text = Objects.requireNonNull(response.body()).string();
            if (response.code() == 429) {
                budget.slowDown();
            }
            if (!response.isSuccessful()) {
                throw new Rejection(response.code(), exchange.rejected(response.code(), text));
            }
            // openstack4j would log a stack trace for each.
            if (!text.isEmpty() && !Json.parse(text).isObject()) {
                throw new CloudException(exchange.garbled());
            }
            return HttpResponseImpl.wrap(
                    response.newBuilder().body(ResponseBody.create(JSON, text)).build());
        } catch (IOException broken) {
            throw new CloudException(exchange.broken(broken, sent.get()));
        }
    }

    @Override
    public void close() {
        reads.connectionPool().evictAll();
    }

    private Request.Builder translate(HttpRequest<?> wanted) {
        Request.Builder request = new Request.Builder()
                .url(wanted.getUrl())
                .method(wanted.getMethod().name(), wanted.hasJson() ? new SentOnce(wanted.getJson()) : null)
                .header("Accept", JSON.toString());
        wanted.getHeaders().forEach((name, value) -> request.header(name, value.toString()));
        // Inside a tunnel the header would reach the cloud, and not the proxy.
        if (!request.build().isHttps()) {
            proxyLogin.ifPresent(login -> request.header(PROXY_LOGIN, login));
        }
        return request;
    }

    private static OkHttpClient.Builder trusting(TrustManager[] trusted) {
        try {
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, trusted, null);
            return new OkHttpClient.Builder().sslSocketFactory(tls.getSocketFactory(), (X509TrustManager) trusted[0]);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The JDK has no TLS", e);
        }
    }

    /** OkHttp repeats a request after some failures and statuses, unless its body says that it cannot be. */
    private static final class SentOnce extends RequestBody {
        private final byte[] bytes;

        SentOnce(String json) {
            this.bytes = json.getBytes(UTF_8);
        }

        @Override
        public MediaType contentType() {
            return JSON;
        }

        @Override
        public long contentLength() {
            return bytes.length;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            sink.write(bytes);
        }

        @Override
        public boolean isOneShot() {
            return true;
        }
    }
}
