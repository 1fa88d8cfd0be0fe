package io.plimsoll.api.holds;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.registry.spec.HoldSpec;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.UUID;

@Schema(description = "An emergency stop for the clusters that match a selector.")
record Hold(
        @Schema(
                requiredMode = Schema.RequiredMode.NOT_REQUIRED,
                description = "Up to 63 lower-case letters, digits or `-`. Required in a POST, and always returned.")
        String name,

        @JsonUnwrapped HoldSpec spec,

        @Schema(accessMode = Schema.AccessMode.READ_ONLY, description = "Never reused, unlike the name.")
        UUID id,

        @Schema(accessMode = Schema.AccessMode.READ_ONLY, description = "Rises when the spec changes.")
        long generation,

        Status status) {

    @Schema(name = "HoldStatus", accessMode = Schema.AccessMode.READ_ONLY, description = "What a hold does now.")
    record Status(
            @Schema(description = "False once it has expired.")
            boolean active,

            @Schema(description = "How many clusters its selector matches.")
            long clusters,

            @Schema(description = "Who last wrote it.") String author) {}
}
