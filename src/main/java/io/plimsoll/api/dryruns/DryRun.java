package io.plimsoll.api.dryruns;

import io.plimsoll.api.simulations.SimulationView;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "What a write would lead to; only in the answer to a dry run. `simulation` is absent if there is no snapshot"
                        + " or nothing to plan, and `connection` unless that is new or changed.")
public record DryRun(
        @Nullable SimulationView simulation,

        @Nullable ConnectionCheck connection,

        @Schema(description = "What could not be found out, and why.")
        List<String> warnings) {}
