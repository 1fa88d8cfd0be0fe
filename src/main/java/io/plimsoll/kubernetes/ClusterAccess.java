package io.plimsoll.kubernetes;

import java.net.URI;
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

    public record Credentials(
            @Nullable String token,
            @Nullable String certificate,
            @Nullable String key) {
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
