package io.plimsoll.api.decisions;

import io.plimsoll.access.Caller;
import io.plimsoll.access.Role;
import io.plimsoll.api.body.Body;
import io.plimsoll.api.security.RequiresRole;
import io.plimsoll.api.support.ApiException;
import io.plimsoll.api.support.ApiRoutes;
import io.plimsoll.api.support.ClusterSelection;
import io.plimsoll.api.support.ErrorStatuses;
import io.plimsoll.api.support.HistoryParameters;
import io.plimsoll.api.support.Page;
import io.plimsoll.api.support.Paging;
import io.plimsoll.api.support.SimulationLimiter;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.DecisionSnapshot;
import io.plimsoll.journal.SnapshotStore;
import io.plimsoll.journal.UnreadableSnapshotException;
import io.plimsoll.journal.history.DecisionHistory;
import io.plimsoll.journal.history.HistoryEntry;
import io.plimsoll.journal.history.HistoryPosition;
import io.plimsoll.journal.history.OperationStore;
import io.plimsoll.journal.history.PositionedEntry;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.Planner;
import io.plimsoll.registry.cluster.ClusterRegistry;
import io.plimsoll.registry.edit.SpecDraft;
import io.plimsoll.registry.policy.PolicySpec;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.whatif.replay.Replay;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;

/** Lists and reads past decisions, and makes one again from its snapshot. */
@ApiRoutes(ApiRoutes.V1 + "/decisions")
@Tag(name = "Decisions", description = "What the planner decided, and why. History outlives a cluster.")
final class DecisionRoutes {
    private static final String WITHOUT_SNAPSHOT = "Answers 409 if the decision has no snapshot that can be read.";

    private final DecisionHistory decisions;
    private final OperationStore operations;
    private final ClusterRegistry clusters;
    private final SnapshotStore snapshots;
    private final SimulationLimiter limiter;

    DecisionRoutes(
            DecisionHistory decisions,
            OperationStore operations,
            ClusterRegistry clusters,
            SnapshotStore snapshots,
            SimulationLimiter limiter) {
        this.decisions = decisions;
        this.operations = operations;
        this.clusters = clusters;
        this.snapshots = snapshots;
        this.limiter = limiter;
    }

    @GetMapping
    @Operation(
            summary = "List decisions, newest first",
            description = "A decision concerns a node or group that its actions, its verdicts or the subjects of its"
                    + " reasons name. The label selector reads the labels that the cluster had at the time.")
    Page<DecisionView> listDecisions(
            Caller caller,
            @ParameterObject HistoryParameters wanted,
            @ParameterObject ClusterSelection selection,
            @ParameterObject Paging paging) {
        List<PositionedEntry<DecisionRecord>> fetched = decisions.list(
                wanted.filter(selection, clusters, caller),
                paging.after(HistoryPosition::parse).orElse(null),
                paging.size() + 1);
        Map<UUID, UUID> succeeded = operations.succeeded(
                fetched.stream().map(listed -> listed.entry().value().id()).toList());
        return paging.page(fetched, listed -> listed.position().toString())
                .map(PositionedEntry::entry)
                .map(entry -> DecisionView.of(entry, succeeded));
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read a decision")
    DecisionView getDecision(Caller caller, @PathVariable UUID id) {
        return DecisionView.of(find(caller, id), operations.succeeded(List.of(id)));
    }

    @GetMapping("/{id}/replay")
    @ErrorStatuses(HttpStatus.CONFLICT)
    @Operation(summary = "Make a decision again", description = WITHOUT_SNAPSHOT)
    ReplayView replayDecision(Caller caller, @PathVariable UUID id) {
        DecisionRecord decision = find(caller, id).value();
        return limiter.run(() -> {
            DecisionSnapshot kept = keptBy(decision);
            return ReplayView.of(decision, kept, kept.snapshot().policy());
        });
    }

    @PostMapping("/{id}/replay")
    @RequiresRole(Role.VIEWER)
    @Operation(summary = "Make a decision again under another policy", description = WITHOUT_SNAPSHOT)
    @RequestBody(content = @Content(schema = @Schema(implementation = ReplayRequest.class)))
    ReplayView replayDecisionUnderPolicy(Caller caller, @PathVariable UUID id, Body<ReplayRequest> body) {
        DecisionRecord decision = find(caller, id).value();
        return limiter.run(() -> underPolicy(decision, body));
    }

    private ReplayView underPolicy(DecisionRecord decision, Body<ReplayRequest> body) {
        DecisionSnapshot kept = keptBy(decision);
        Policy then = kept.snapshot().policy();
        SpecDraft<ReplayRequest> request = body.mergedInto(new ReplayRequest(PolicySpec.of(then)));
        FieldChecks checks = new FieldChecks(request.unreadable());
        PolicySpec written = request.spec().policy();
        Policy policy = written == null ? then : written.over(Policy.DEFAULT, checks.in("policy"));
        ApiException.throwIfAny(checks);
        return ReplayView.of(decision, kept, policy);
    }

    private HistoryEntry<DecisionRecord> find(Caller caller, UUID id) {
        return decisions
                .find(id)
                .filter(found -> caller.sees(found.labels()))
                .orElseThrow(() -> ApiException.notFound("No decision has the id " + id + "."));
    }

    private DecisionSnapshot keptBy(DecisionRecord decision) {
        String refusal = "Decision " + decision.id() + " cannot be replayed. ";
        if (decision.actions().isEmpty()) {
            throw ApiException.conflict(
                    refusal + "It has no actions, and only a decision with actions keeps its snapshot.");
        }
        try {
            return snapshots
                    .forDecision(decision.id())
                    .orElseThrow(() -> ApiException.conflict(refusal
                            + "It has no snapshot. One is stored a moment after its decision, unless the service stops"
                            + " in between, and old ones are deleted."));
        } catch (UnreadableSnapshotException unreadable) {
            throw ApiException.conflict(refusal + unreadable.getMessage());
        }
    }

    @Schema(name = "ReplayRequest", description = "What to change before a decision is made again.")
    record ReplayRequest(
            @Schema(
                    description =
                            "Merged into the policy that the cluster had then. A group keeps the values in which it differed.")
            @Nullable
            PolicySpec policy) {}

    @Schema(
            name = "Replay",
            description = "A past decision, made again from the snapshot that it kept. Nothing is carried out.")
    record ReplayView(
            UUID decisionId,

            @Schema(
                    description =
                            "Whether the actions, verdicts and reasons were compared with the decision's and found the same.")
            boolean identical,

            @Schema(description = "The version of the planner that made this replay.")
            int plannerVersion,

            @Schema(description = "The version that made the decision.")
            int originalPlannerVersion,

            @Schema(description = "The cluster's policy in this replay.")
            PolicySpec effectivePolicy,

            @Schema(description = "One that the decision also had names its operation.")
            List<ActionView> actions,

            @Schema(description = "All verdicts, where the decision lists only those that changed.")
            List<NodeVerdict> nodes,

            List<PendingPods> pendingPods,

            @Schema(description = "The reasons of all node groups.")
            List<Reason> reasons) {
        static ReplayView of(DecisionRecord decision, DecisionSnapshot kept, Policy policy) {
            Replay replay = Replay.under(policy, decision, kept.snapshot());
            return new ReplayView(
                    decision.id(),
                    replay.identical(),
                    Planner.VERSION,
                    kept.plannerVersion(),
                    PolicySpec.of(policy),
                    replay.actions().stream()
                            .map(action -> ActionView.of(action, decision.at()))
                            .toList(),
                    replay.report().nodes(),
                    replay.report().pendingPods(),
                    replay.groupReasons());
        }
    }
}
