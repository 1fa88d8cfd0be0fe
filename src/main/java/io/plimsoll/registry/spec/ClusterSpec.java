package io.plimsoll.registry.spec;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A cluster as its user wrote it. What was left out is null. */
public record ClusterSpec(
        @Nullable ConnectionSpec connection,

        @Schema(
                description = "`OBSERVE` plans and explains, and writes nothing to cluster or cloud; `ACTIVE` scales."
                        + " Defaults to `OBSERVE` on creation, and is required on replacement.")
        @Nullable
        Mode mode,

        @Schema(description = "For selecting clusters in fleet-wide lists.") @Nullable
        Map<String, String> labels,

        @Nullable PolicySpec policy) {

    /** Fills in the defaults. The connection is not looked at, since its secrets may be the stored ones. */
    public ClusterSettings resolve(UUID id, String name, long generation, Checks checks) {
        return new ClusterSettings(
                id,
                name,
                checks.labels("labels", labels),
                generation,
                mode == null ? Mode.OBSERVE : mode,
                policy == null ? Policy.DEFAULT : policy.over(Policy.DEFAULT, checks.in("policy")));
    }
}
