package io.plimsoll.cloud.gcp;

import io.plimsoll.cloud.CallBudget;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.cloud.CloudNetwork;
import java.util.concurrent.CompletableFuture;
import java.security.GeneralSecurityException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import java.io.UncheckedIOException;

import io.plimsoll.model.group.CloudFailure.Kind;

import java.io.InputStream;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.http.HttpEntity;
import org.apache.http.HttpHost;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.CredentialsProvider;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.client.methods.RequestBuilder;
import org.apache.http.conn.ConnectTimeoutException;
import org.apache.http.impl.client.BasicCredentialsProvider;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClientBuilder;
import org.apache.http.impl.client.HttpClients;

/**
 * Sends each request once, on the calling thread, within the account's budget and deadline, and follows no redirect.
 * The SDK's own transport promises none of that.
 */
final class Http implements AutoCloseable {
    private static final int LARGEST_REPLY = 64 << 20;
    private static final int CONNECTIONS = 64;

    private final CloudNetwork network;
    private final CallBudget budget;
    private final CloseableHttpClient client;

    record Reply(int status, String body) {
        boolean ok() {
            return status == 200;
        }

        @Override
        public String toString() {
            return "Reply[" + status + "]";
        }
    }

    Http(CloudNetwork network, CallBudget budget) {
        this.network = network;
        this.budget = budget;
        HttpClientBuilder builder = HttpClients.custom()
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                // Google compresses replies only for agents that say so in their name.
                .setUserAgent("plimsoll (gzip)")
                .setMaxConnPerRoute(CONNECTIONS)
                .setMaxConnTotal(CONNECTIONS)
                .setConnectionTimeToLive(4, TimeUnit.MINUTES);
        if (network.certificateAuthority() != null) {
            builder.setSSLContext(trusting(network));
        }
        network.proxyAddress().ifPresent(address -> {
            HttpHost proxy = new HttpHost(address.getHostString(), address.getPort());
            CredentialsProvider logins = new BasicCredentialsProvider();
            network.proxyLogin()
                    .ifPresent(login -> logins.setCredentials(
                            new AuthScope(proxy),
                            new UsernamePasswordCredentials(login.getUserName(), new String(login.getPassword()))));
            builder.setProxy(proxy).setDefaultCredentialsProvider(logins);
        });
        this.client = builder.build();
    }

    Reply send(RequestBuilder draft, boolean writes) {
        network.allow(draft.getUri());
        int millis = Math.toIntExact(budget.take().toMillis());
        HttpUriRequest request = draft.setConfig(RequestConfig.custom()
                        .setConnectionRequestTimeout(millis / 3)
                        .setConnectTimeout(millis / 3)
                        .build())
                .build();
        // A socket's timeout would not end a reply that trickles in.
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        var unused = ended.completeOnTimeout(false, millis, TimeUnit.MILLISECONDS).thenAccept(inTime -> {
            if (!inTime) {
                request.abort();
            }
        });
        try (CloseableHttpResponse response = client.execute(request)) {
            return new Reply(response.getStatusLine().getStatusCode(), text(response.getEntity()));
        } catch (IOException broken) {
            throw failure(request, broken, writes);
        } finally {
            ended.complete(true);
        }
    }

    /** The exception for a reply that is not a success. */
    CloudException refusal(CloudFailure failure, boolean rateLimited) {
        if (rateLimited) {
            budget.slowDown();
        }
        return new CloudException(failure);
    }

    @Override
    public void close() {
        try {
            client.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(@Nullable HttpEntity entity) throws IOException {
        if (entity == null) {
            return "";
        }
        // Closing the stream would read it to its end. Closing the response does not.
        InputStream content = entity.getContent();
        byte[] bytes = content.readNBytes(LARGEST_REPLY);
        if (bytes.length == LARGEST_REPLY) {
            throw new IOException("The reply is too large");
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static CloudException failure(HttpUriRequest request, IOException cause, boolean writes) {
        String host = request.getURI().getHost();
        if (cause instanceof SSLPeerUnverifiedException || cause.getCause() instanceof CertificateException) {
            return CloudException.refused("The certificate of " + host
                    + " is not trusted, or is for another name. Check the account's certificateAuthority.");
        }
        boolean unsent = cause instanceof ConnectException
                || cause instanceof ConnectTimeoutException
                || cause instanceof UnknownHostException
                || cause instanceof NoRouteToHostException
                || cause instanceof SSLHandshakeException;
        String why = request.isAborted() ? "the time ran out" : cause.getClass().getSimpleName();
        return new CloudException(CloudFailure.of(
                writes && !unsent ? Kind.UNKNOWN_OUTCOME : Kind.THROTTLED,
                (unsent ? "Could not connect to " : "No answer came from ") + host + " (" + why + ")."));
    }

    private static SSLContext trusting(CloudNetwork network) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, network.trustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The JDK has no TLS", e);
        }
    }
}
