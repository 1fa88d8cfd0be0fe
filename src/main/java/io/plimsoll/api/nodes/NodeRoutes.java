package io.plimsoll.api.nodes;

import io.plimsoll.access.Caller;
import io.plimsoll.api.body.Body;
import io.plimsoll.api.operations.OperationView;
import io.plimsoll.api.support.ApiException;
import io.plimsoll.api.support.ApiRoutes;
import io.plimsoll.api.support.DataAge;
import io.plimsoll.api.support.Page;
import io.plimsoll.api.support.Paging;
import io.plimsoll.journal.cost.CostStore;
import io.plimsoll.journal.report.ReportStore;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.cost.BlockedCost;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.registry.cluster.ClusterRegistry;
import io.plimsoll.registry.edit.SpecDraft;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.headers.Header;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Shows the verdicts on nodes, and accepts requests to remove one. */
@ApiRoutes(ApiRoutes.V1 + "/clusters/{cluster}/nodes")
@Tag(name = "Nodes", description = "Whether each node stays, with all the reasons.")
final class NodeRoutes {
    private final ClusterRegistry clusters;
    private final ReportStore reports;
    private final RemovalRequests removals;
    private final CostStore costs;
    private final Currency currency;

    NodeRoutes(
            ClusterRegistry clusters,
            ReportStore reports,
            RemovalRequests removals,
            CostStore costs,
            Currency currency) {
        this.clusters = clusters;
        this.reports = reports;
        this.removals = removals;
        this.costs = costs;
        this.currency = currency;
    }

    @GetMapping
    @Operation(summary = "List a cluster's nodes with their verdicts, by name")
    NodePage listNodes(
            Caller caller,
            @PathVariable String cluster,
            @ParameterObject NodeFilter filter,
            @ParameterObject Paging paging) {
        UUID id = clusters.get(caller, cluster).id();
        Optional<Report> report = reports.report(id);
        List<NodeVerdict> nodes = nodesIn(report).filter(filter::matches).toList();
        Map<String, BlockedCost> blocked = costs.blockedNodes(id);
        Page<NodeView> page = paging.slice(nodes, NodeVerdict::name)
                .map(node -> NodeView.of(node, BlockedCostView.of(node, blocked, currency), new DataAge(null, null)));
        DataAge age = DataAge.of(report);
        return new NodePage(page.items(), page.nextCursor(), age.plannedAt(), age.observedAt());
    }

    @GetMapping("/{node}")
    @Operation(summary = "Read a node's verdict")
    NodeView getNode(Caller caller, @PathVariable String cluster, @PathVariable String node) {
        UUID id = clusters.get(caller, cluster).id();
        Optional<Report> report = reports.report(id);
        NodeVerdict verdict = find(report, cluster, node);
        return NodeView.of(verdict, BlockedCostView.of(verdict, costs.blockedNodes(id), currency), DataAge.of(report));
    }

    @PostMapping("/{node}/removal")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @ApiResponse(
            responseCode = "202",
            description = "Accepted",
            headers =
                    @Header(
                            name = "Location",
                            description = "The operation's path.",
                            schema = @Schema(type = "string")))
    @Operation(
            summary = "Ask for a node to be drained and removed",
            description =
                    "Follow the operation at `Location`: the planner buys room where that is needed and admits it, or cancels it with the reasons."
                            + " Answers 409 if the node is in no group, its group is only observed, or it already has a"
                            + " running operation.")
    @RequestBody(content = @Content(schema = @Schema(implementation = RemovalSpec.class)))
    ResponseEntity<OperationView> removeNode(
            Caller caller, @PathVariable String cluster, @PathVariable String node, @Nullable Body<RemovalSpec> body) {
        ClusterSettings settings = clusters.get(caller, cluster).settings();
        Optional<Report> report = reports.report(settings.id());
        NodeVerdict verdict = find(report, cluster, node);
        OperationView operation = OperationView.of(
                removals.request(settings, report.orElseThrow().summary(), verdict, override(body), caller));
        return ResponseEntity.accepted().location(URI.create(operation.path())).body(operation);
    }

    private static List<ReasonCode> override(@Nullable Body<RemovalSpec> body) {
        if (body == null) {
            return List.of();
        }
        SpecDraft<RemovalSpec> written = body.mergedInto(new RemovalSpec(null));
        FieldChecks checks = new FieldChecks(written.unreadable());
        List<ReasonCode> codes = written.spec().codes(checks);
        ApiException.throwIfAny(checks);
        return codes;
    }

    private static NodeVerdict find(Optional<Report> report, String cluster, String name) {
        return nodesIn(report)
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow(() -> ApiException.notFound(
                        report.isEmpty()
                                ? "Cluster '" + cluster + "' has not been planned yet, so none of its nodes is known."
                                : "Cluster '" + cluster + "' has no node named '" + name + "'."));
    }

    private static Stream<NodeVerdict> nodesIn(Optional<Report> report) {
        return report.stream().flatMap(found -> found.nodes().stream());
    }

    @Schema(name = "NodePage", description = "One page of a cluster's nodes.")
    record NodePage(
            List<NodeView> items,

            @Nullable String nextCursor,

            @Nullable Instant plannedAt,

            @Nullable Instant observedAt) {}

    /** The query parameters that filter nodes. All must match, and a code and a namespace must match in the same reason. */
    record NodeFilter(
            @Parameter(description = "Only the nodes of this group.") @Nullable
            String nodeGroup,

            @Parameter(description = "Only nodes with this verdict.") @Nullable
            Verdict verdict,

            @Parameter(description = "Only nodes whose `drift.state` is this.")
            Drift.@Nullable State drift,

            @Parameter(description = "Only nodes with a reason of this code.") @Nullable
            ReasonCode code,

            @Parameter(description = "Only nodes with a reason about something in this namespace.") @Nullable
            String namespace) {

        boolean matches(NodeVerdict node) {
            return (nodeGroup == null || nodeGroup.equals(node.nodeGroup()))
                    && (verdict == null || verdict == node.verdict())
                    && (drift == null
                            || (node.drift() != null && drift == node.drift().state()))
                    && ((code == null && namespace == null)
                            || node.reasons().stream().anyMatch(this::wants));
        }

        private boolean wants(Reason reason) {
            return (code == null || code == reason.code())
                    && (namespace == null || namespace.equals(reason.subject().namespace()));
        }
    }

    @Schema(
            name = "Node",
            description =
                    "A node of a cluster, with its verdict. In a list, `plannedAt` and `observedAt` are on the page instead.")
    record NodeView(
            String name,
            @Nullable String nodeGroup,
            Verdict verdict,
            double utilization,
            @Nullable Drift drift,
            @Nullable NodePrice price,
            List<Reason> reasons,
            @Nullable Instant earliestRemovalAt,

            @Schema(description = "The drain that is removing it.") @Nullable
            UUID operationId,

            @Schema(description = "Says that the cloud will take the node away. Absent if there is no such notice.")
            @Nullable
            InterruptionNotice interruption,

            @Schema(description = "Absent if it has never been blocked.") @Nullable
            BlockedCostView blockedCost,

            @Nullable Instant plannedAt,
            @Nullable Instant observedAt) {

        static NodeView of(NodeVerdict node, @Nullable BlockedCostView blockedCost, DataAge age) {
            return new NodeView(
                    node.name(),
                    node.nodeGroup(),
                    node.verdict(),
                    node.utilization(),
                    node.drift(),
                    node.price(),
                    node.reasons(),
                    node.earliestRemovalAt(),
                    node.operationId(),
                    node.interruption(),
                    blockedCost,
                    age.plannedAt(),
                    age.observedAt());
        }
    }
}
