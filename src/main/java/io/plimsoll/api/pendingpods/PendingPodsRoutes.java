package io.plimsoll.api.pendingpods;

import io.plimsoll.api.DataAge;
import io.plimsoll.api.Page;
import io.plimsoll.api.Paging;
import io.plimsoll.api.Routes;
import io.plimsoll.journal.Reports;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.registry.Directory;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "PendingPods", description = "What is coming for unschedulable pods, or why each group cannot help.")
final class PendingPodsRoutes {
    private final Directory directory;
    private final Reports reports;

    PendingPodsRoutes(Directory directory, Reports reports) {
        this.directory = directory;
        this.reports = reports;
    }

    @GetMapping(
            path = Routes.V1 + "/clusters/{cluster}/pending-pods",
            produces = {MediaType.APPLICATION_JSON_VALUE, MediaType.APPLICATION_YAML_VALUE})
    @Operation(summary = "List a cluster's unschedulable pods, by workload and shape")
    PendingPodsPage listPendingPods(@PathVariable String cluster, @ParameterObject Paging paging) {
        Optional<Report> report = reports.report(directory.cluster(cluster).id());
        List<PendingPods> pending = report.map(Report::pendingPods).orElse(List.of());
        Page<PendingPods> page = paging.slice(keyed(pending), Map.Entry::getKey).map(Map.Entry::getValue);
        return PendingPodsPage.of(page, DataAge.of(report));
    }

    /** A workload's pods may have several shapes, and so several entries, which are numbered to tell them apart. */
    private static List<Map.Entry<String, PendingPods>> keyed(List<PendingPods> pending) {
        Map<Subject, Integer> shapes = new HashMap<>();
        List<Map.Entry<String, PendingPods>> keyed = new ArrayList<>();
        for (PendingPods pods : pending) {
            int shape = shapes.merge(pods.workload(), 1, Integer::sum);
            keyed.add(Map.entry(pods.workload() + " " + shape, pods));
        }
        return keyed;
    }
}
