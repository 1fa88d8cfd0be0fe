package io.plimsoll.registry;

import io.plimsoll.kubernetes.kubeconfig.Kubeconfig;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Schema(description = "What may be shown of the stored kubeconfig.")
public record ConnectionStatus(
        @Schema(description = "The address of the API server.")
        String server,

        @Schema(description = "The context in use.") String context,

        @Schema(description = "A hash that tells credentials apart.")
        String fingerprint,

        @Schema(description = "When the credential ends, if it says.") @Nullable
        Instant expiresAt) {

    static ConnectionStatus of(Kubeconfig kubeconfig) {
        return new ConnectionStatus(
                kubeconfig.access().server().toString(),
                kubeconfig.context(),
                kubeconfig.fingerprint(),
                kubeconfig.expiresAt().orElse(null));
    }
}
