package io.plimsoll.registry.spec;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Schema(description = "How to reach the cluster's API server. Required on creation.")
public record ConnectionSpec(
        @Schema(
                accessMode = Schema.AccessMode.WRITE_ONLY,
                format = "password",
                description =
                        "The text of a kubeconfig file with embedded credentials. It is never returned. If omitted,"
                                + " the stored one stays, unless `context` or `proxyUrl` changes.")
        @Nullable
        String kubeconfig,

        @Schema(description = "The context to use. By default the file's `current-context`, or its only one.") @Nullable
        String context,

        @Schema(
                description = "A proxy for a private endpoint; overrides the file's `proxy-url`. A password in it is"
                        + " never returned, and stays if the URL is sent back as it was returned.")
        @Nullable
        String proxyUrl) {
    public static final ConnectionSpec EMPTY = new ConnectionSpec(null, null, null);

    /** Greedy, so that a password with an unescaped {@code @} or {@code /} in it goes whole. */
    private static final Pattern PASSWORD = Pattern.compile("(?s)(://[^:]*):.*@");

    public ConnectionSpec withoutSecrets() {
        return new ConnectionSpec(
                null,
                context,
                proxyUrl == null ? null : PASSWORD.matcher(proxyUrl).replaceFirst("$1@"));
    }

    @Override
    public String toString() {
        return "ConnectionSpec[hidden]";
    }
}
