package io.plimsoll.api.recommendations;

import io.plimsoll.api.Routes;
import io.plimsoll.journal.Snapshots;
import io.plimsoll.registry.Directory;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Currency;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Recommendations", description = "Changes that would free nodes, with what each saves.")
final class RecommendationRoutes {
    private final Directory directory;
    private final Snapshots snapshots;
    private final Currency currency;

    RecommendationRoutes(Directory directory, Snapshots snapshots, Currency currency) {
        this.directory = directory;
        this.snapshots = snapshots;
        this.currency = currency;
    }

    @GetMapping(
            path = Routes.V1 + "/clusters/{cluster}/recommendations",
            produces = {MediaType.APPLICATION_JSON_VALUE, MediaType.APPLICATION_YAML_VALUE})
    @Operation(
            summary = "List the changes that would free a cluster's nodes",
            description =
                    "Each is simulated on the latest snapshot, as if all timers had run out. Nodes that would go anyway are not counted.")
    RecommendationList listRecommendations(@PathVariable String cluster) {
        return snapshots
                .latest(directory.cluster(cluster).id())
                .map(snapshot -> RecommendationList.of(snapshot, currency))
                .orElse(RecommendationList.UNPLANNED);
    }
}
