package io.plimsoll.api.costs;

import io.plimsoll.access.Caller;
import io.plimsoll.api.support.ApiRoutes;
import io.plimsoll.api.support.ClusterSelection;
import io.plimsoll.journal.cost.CostHistory;
import io.plimsoll.journal.cost.CostQuery;
import io.plimsoll.journal.history.HistoryFilter;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.registry.cluster.ClusterRegistry;
import io.plimsoll.registry.cluster.RegisteredCluster;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;

/** Reports what the clusters have cost. */
@ApiRoutes
@Tag(name = "Costs", description = "What the machines cost over a period, and who requested them.")
final class CostRoutes {

    private final ClusterRegistry clusters;
    private final CostHistory history;
    private final Clock clock;
    private final Currency currency;

    CostRoutes(ClusterRegistry clusters, CostHistory history, Clock clock, Currency currency) {
        this.clusters = clusters;
        this.history = history;
        this.clock = clock;
        this.currency = currency;
    }

    @GetMapping(
            path = "/costs",
            produces = {MediaType.APPLICATION_JSON_VALUE, MediaType.APPLICATION_YAML_VALUE, CostCsv.TYPE})
    @Operation(
            summary = "Report costs over a period, by default the month so far",
            description =
                    "Pods are charged for what they request, and the rest is idle. Scopes and the label selector read"
                            + " the labels that a cluster had at the time, and removed clusters count.")
    ResponseEntity<CostReport> getCosts(
            Caller caller, @ParameterObject CostParameters asked, @ParameterObject ClusterSelection selection) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MICROS);
        CostPeriod period = CostPeriod.of(asked.since(), asked.until(), now);
        HistoryFilter filter = new HistoryFilter(
                asked.clusterId(),
                asked.cluster(),
                caller.narrow(selection.selector()),
                null,
                null,
                null,
                period.since(),
                period.readUntil());
        CostQuery query =
                new CostQuery(filter, asked.grouping(), asked.resolution(period, now), CostReport.MAX_ITEMS + 1);
        Rounding money = asked.rounding();
        ResponseEntity.BodyBuilder answer = ResponseEntity.ok();
        if (asked.asCsv()) {
            answer.contentType(MediaType.parseMediaType(CostCsv.TYPE));
        }
        List<ClusterSettings> registered = clusters.list(caller, selection.selector(), "", Integer.MAX_VALUE).stream()
                .map(RegisteredCluster::settings)
                .filter(cluster -> asked.cluster() == null || asked.cluster().equals(cluster.name()))
                .filter(cluster ->
                        asked.clusterId() == null || asked.clusterId().equals(cluster.id()))
                .toList();
        return answer.body(CostReport.of(asked, period, history.summarize(query, registered, now), money, currency));
    }
}
