package io.plimsoll.kubernetes;

import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a cluster: the chosen context of a kubeconfig, checked, with nothing left to run or read from disk.
 * Certificates and keys are PEM text.
 */
public record ClusterAccess(
        URI server,
        Trust trust,
        Credentials credentials,
        @Nullable URI proxy) {

    /** With no certificate authority, the JDK's own are trusted. */
    public record Trust(
            @Nullable String certificateAuthority, @Nullable String serverName, boolean insecure) {}

    /** A token is either fixed, or comes from a supplier that answers at once. */
    public record Credentials(
            @Nullable String token,
            @Nullable String certificate,
            @Nullable String key,
            @Nullable Supplier<String> newest) {

        public Credentials(@Nullable String token, @Nullable String certificate, @Nullable String key) {
            this(token, certificate, key, null);
        }

        public static Credentials renewing(Supplier<String> newest) {
            return new Credentials(null, null, null, newest);
        }

        public @Nullable String bearer() {
            return newest == null ? token : newest.get();
        }

        @Override
        public String toString() {
            return "Credentials[hidden]";
        }
    }

    /** The proxy is left out, because its address may hold a password. */
    @Override
    public String toString() {
        return "ClusterAccess[" + server + "]";
    }
}
