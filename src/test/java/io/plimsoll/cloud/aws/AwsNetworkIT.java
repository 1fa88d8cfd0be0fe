package io.plimsoll.cloud.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.client.AwsCredentialProviders;
import io.plimsoll.cloud.aws.group.AsgReader;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.kubernetes.Pem;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.testing.CertificateAuthority;
import io.plimsoll.testing.ProxyServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.http.SdkHttpService;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.Apache5SdkHttpService;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;

class AwsNetworkIT extends AwsFixture {
    private static final String PROXY_LOGIN = "Basic bWU6cEBzcw==";

    private final CertificateAuthority authority = new CertificateAuthority();

    @Test
    void trustsAPrivateAuthorityOnlyWhenGivenItAndOnlyForItsName() throws Exception {
        CloudNetwork trusting = new CloudNetwork(null, authority.certificate());
        try (FakeAws secure = secure("127.0.0.1");
                FakeAws misnamed = secure("other.test")) {
            assertThat(open(secure.url(), trusting).identity()).isNotBlank();

            for (Cloud doubting : List.of(open(secure.url(), Networks.DIRECT), open(misnamed.url(), trusting))) {
                CloudFailure failure = failureOf(doubting::identity);
                assertThat(failure.kind()).isEqualTo(CloudFailure.Kind.REFUSED);
                assertThat(failure.message()).contains("certificateAuthority");
            }
        }
    }

    @Test
    void tunnelsThroughAProxyAndShowsItsPasswordToNobodyElse() throws Exception {
        try (FakeAws secure = secure("127.0.0.1");
                ProxyServer proxy = new ProxyServer(secure.url().toString())) {
            URI proxyUrl = URI.create("http://me:p%40ss@" + proxy.address());

            open(secure.url(), new CloudNetwork(proxyUrl, authority.certificate()))
                    .identity();

            assertThat(proxy.requests)
                    .singleElement()
                    .asString()
                    .startsWith("CONNECT " + secure.url().getAuthority())
                    .contains(PROXY_LOGIN);
            assertThat(secure.lastProxyLogin).isNull();
        }
    }

    @Test
    void signsInToAProxyForPlainHttp() {
        try (FakeAws behind = new FakeAws(null)) {
            open(behind.url(), new CloudNetwork(proxyAt(aws.url().getPort()), null))
                    .identity();

            assertThat(aws.lastProxyLogin).isEqualTo(PROXY_LOGIN);
            assertThat(behind.calls).isEmpty();
        }
    }

    @Test
    void aRefusedConnectionLeavesNoDoubtAboutAWrite() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            AwsAccount account =
                    AwsRig.key("test", "test", URI.create("http://127.0.0.1:" + notListening.getLocalPort()));
            try (AwsClients clients = new AwsClients(account, Networks.DIRECT, new CallRateLimiter(100))) {
                CloudFailure failure = failureOf(
                        () -> new AsgResizer(clients, new AsgReader(clients, time)).protect("g", List.of("i-1"), true));

                assertThat(failure.kind()).isEqualTo(CloudFailure.Kind.THROTTLED);
                assertThat(failure.message()).contains("could not be reached");
            }
        }
    }

    @Test
    void sendsNothingWithoutATurn() {
        Cloud limited = rig.open(AwsRig.key("test", "test", aws.url()), Networks.DIRECT, new CallRateLimiter(1));
        // The first call uses the turn up, and the wait for the next is cut short.
        Thread caller = Thread.currentThread();
        var interruption = CompletableFuture.runAsync(() -> {
            await().until(() -> Stream.of(caller.getStackTrace())
                    .anyMatch(frame -> frame.getMethodName().equals("timedWait")));
            caller.interrupt();
        });
        AtomicInteger answered = new AtomicInteger();

        CloudFailure failure = failureOf(() -> IntStream.range(0, 20).forEach(i -> {
            limited.identity();
            answered.incrementAndGet();
        }));

        assertThat(Thread.interrupted()).isTrue();
        interruption.join();
        assertThat(failure.kind()).isEqualTo(CloudFailure.Kind.THROTTLED);
        assertThat(aws.calls).hasSize(answered.get());
    }

    /** The SDK's chain finds an HTTP client on the class path to exchange a web identity token. No chain runs here. */
    @Test
    void theSdkHasAnHttpClientOfItsOwnThatWorks() {
        assertThat(ServiceLoader.load(SdkHttpService.class)).singleElement().isInstanceOf(Apache5SdkHttpService.class);
        var noProxy = ProxyConfiguration.builder()
                .useSystemPropertyValues(false)
                .useEnvironmentVariableValues(false)
                .build();

        try (StsClient sts = StsClient.builder()
                .httpClientBuilder(Apache5HttpClient.builder().proxyConfiguration(noProxy))
                .region(Region.EU_WEST_1)
                .endpointOverride(aws.url())
                .credentialsProvider(AwsCredentialProviders.base(AwsRig.key("test", "test", aws.url())))
                .overrideConfiguration(settings ->
                        settings.defaultProfileFile(ProfileFile.aggregator().build()))
                .build()) {
            assertThat(sts.getCallerIdentity().arn()).endsWith("user/plimsoll");
        }
    }

    private Cloud open(URI endpoint, CloudNetwork network) {
        return rig.open(AwsRig.key("test", "test", endpoint), network);
    }

    private static URI proxyAt(int port) {
        return URI.create("http://me:p%40ss@127.0.0.1:" + port);
    }

    private FakeAws secure(String host) throws GeneralSecurityException, IOException {
        CertificateAuthority.Identity identity = authority.server(host);
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry(
                "server",
                Pem.privateKey(identity.key()).orElseThrow(),
                new char[0],
                Pem.certificates(identity.certificate()).toArray(Certificate[]::new));
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, new char[0]);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        return new FakeAws(tls);
    }

    /** Nothing is sent. */
    @Test
    void takesNoAddressFromTheHostsSettings() {
        System.setProperty("aws.endpointUrl", aws.url().toString());
        AwsAccount account = new AwsAccount("cn-north-1", "test", "test", null, null, null, null, null);
        try (AwsClients clients = new AwsClients(account, Networks.DIRECT, new CallRateLimiter(1))) {
            assertThat(clients.autoScaling().serviceClientConfiguration().endpointOverride())
                    .contains(URI.create("https://autoscaling.cn-north-1.amazonaws.com.cn"));
        } finally {
            System.clearProperty("aws.endpointUrl");
        }
    }
}
