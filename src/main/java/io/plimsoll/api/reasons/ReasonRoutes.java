package io.plimsoll.api.reasons;

import io.plimsoll.api.Page;
import io.plimsoll.api.Paging;
import io.plimsoll.api.Routes;
import io.plimsoll.api.SameForAll;
import io.plimsoll.model.reason.ReasonCode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Reasons", description = "The catalogue of reason codes.")
final class ReasonRoutes {
    @GetMapping(
            path = Routes.V1 + "/reasons",
            produces = {MediaType.APPLICATION_JSON_VALUE, MediaType.APPLICATION_YAML_VALUE})
    @SameForAll
    @Operation(summary = "List all reason codes by name, with their meanings and usual remedies")
    Page<ReasonEntry> listReasons(@ParameterObject Paging paging) {
        return paging.slice(List.of(ReasonCode.values()), ReasonCode::name).map(ReasonEntry::of);
    }
}
