package io.plimsoll.registry;

import io.plimsoll.registry.spec.CloudAccountSpec;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A cloud account as stored.
 *
 * @param spec as it was written, without its secrets
 * @param fingerprint null if it has no secret
 */
public record RegisteredAccount(
        UUID id,
        String name,
        long generation,
        CloudAccountSpec spec,
        @Nullable String fingerprint) {

    /** Changes when the spec or a secret does. */
    public String version() {
        return Precondition.version(id, generation);
    }
}
