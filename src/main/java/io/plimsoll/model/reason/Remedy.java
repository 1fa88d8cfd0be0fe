package io.plimsoll.model.reason;

import org.jspecify.annotations.Nullable;

/**
 * What would change the outcome.
 *
 * @param manifest YAML for {@code kubectl apply}, where that is all it takes
 * @param command one line for a POSIX shell, where that is all it takes
 */
public record Remedy(
        String summary, @Nullable String manifest, @Nullable String command) {
    public static Remedy of(String summary) {
        return new Remedy(summary, null, null);
    }

    public Remedy byApplying(String yaml) {
        return new Remedy(summary, yaml, command);
    }

    public Remedy byRunning(String line) {
        return new Remedy(summary, manifest, line);
    }
}
