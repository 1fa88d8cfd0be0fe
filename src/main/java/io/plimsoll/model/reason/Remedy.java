package io.plimsoll.model.reason;

import org.jspecify.annotations.Nullable;

/**
 * What would change the outcome.
 *
 * @param manifest YAML for {@code kubectl apply}, where that is all it takes
 */
public record Remedy(String summary, @Nullable String manifest) {}
