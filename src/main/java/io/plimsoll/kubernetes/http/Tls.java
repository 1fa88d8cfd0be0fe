package io.plimsoll.kubernetes.http;

import io.plimsoll.kubernetes.ClusterAccess;
import io.plimsoll.kubernetes.Pem;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;

/** Sets whom a client trusts and who it says it is. */
final class Tls {

    private static final char[] NO_PASSWORD = {};

    private Tls() {}

    static void configure(HttpClientOptions options, ClusterAccess access) {
        String authority = access.trust().certificateAuthority();
        String certificate = access.credentials().certificate();
        String key = access.credentials().key();
        options.setSsl(true)
                .setTrustAll(access.trust().insecure())
                .setVerifyHost(!access.trust().insecure());
        try {
            if (authority != null) {
                options.setTrustOptions(trusting(authority));
            }
            if (certificate != null && key != null) {
                options.setKeyCertOptions(identity(certificate, key));
            }
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalArgumentException("The certificates for " + access + " cannot be used", e);
        }
    }

    private static TrustOptions trusting(String authorities) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(Pem.trustStore(authorities));
        return TrustOptions.wrap(factory);
    }

    private static KeyCertOptions identity(String chain, String key) throws GeneralSecurityException, IOException {
        KeyStore store = Pem.trustStore("");
        store.setKeyEntry(
                "client",
                Pem.privateKey(key).orElseThrow(),
                NO_PASSWORD,
                Pem.certificates(chain).toArray(Certificate[]::new));
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, NO_PASSWORD);
        return KeyCertOptions.wrap(factory);
    }
}
