package io.plimsoll.cloud;

import java.net.URI;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a managed cluster for a while.
 *
 * @param certificateAuthority PEM text; null to trust the JDK's
 */
public record ClusterLogin(URI server, @Nullable String certificateAuthority, String token, Instant expiresAt) {

    @Override
    public String toString() {
        return "ClusterLogin[" + server + "]";
    }
}
