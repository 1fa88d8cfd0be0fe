package io.plimsoll.api.rollouts;

import io.plimsoll.access.Caller;
import io.plimsoll.api.body.Body;
import io.plimsoll.api.support.ApiException;
import io.plimsoll.api.support.ApiRoutes;
import io.plimsoll.api.support.Page;
import io.plimsoll.api.support.Paging;
import io.plimsoll.api.support.SimulationLimiter;
import io.plimsoll.journal.history.RolloutStore;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.registry.edit.SpecDraft;
import io.plimsoll.registry.nodegroup.NodeGroupRegistry;
import io.plimsoll.registry.nodegroup.RegisteredGroup;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.whatif.simulation.LatestSnapshots;
import io.plimsoll.whatif.simulation.RolloutPreview;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.headers.Header;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Starts, lists, reads, pauses, resumes and cancels the rollouts of a node group. */
@ApiRoutes(ApiRoutes.V1 + "/clusters/{cluster}/node-groups/{group}/rollouts")
@Tag(name = "Rollouts", description = "Replacing a group's nodes, each by a new one.")
final class RolloutRoutes {

    private final NodeGroupRegistry groups;
    private final RolloutStore rollouts;
    private final RolloutRequests requests;
    private final LatestSnapshots live;
    private final SimulationLimiter limiter;

    RolloutRoutes(
            NodeGroupRegistry groups,
            RolloutStore rollouts,
            RolloutRequests requests,
            LatestSnapshots live,
            SimulationLimiter limiter) {
        this.groups = groups;
        this.rollouts = rollouts;
        this.requests = requests;
        this.live = live;
        this.limiter = limiter;
    }

    @GetMapping
    @Operation(summary = "List a node group's rollouts, newest first")
    Page<RolloutView> listRollouts(
            Caller caller, @PathVariable String cluster, @PathVariable String group, @ParameterObject Paging paging) {
        UUID groupId = groups.in(cluster).get(caller, group).id();
        List<RolloutStore.Listed> fetched =
                rollouts.list(groupId, paging.after(Long::parseLong).orElse(Long.MAX_VALUE), paging.size() + 1);
        return paging.page(fetched, listed -> Long.toString(listed.seq()))
                .map(listed -> RolloutView.of(listed.rollout(), cluster, /* withNodes= */ false, null));
    }

    @PostMapping
    @ResponseStatus(HttpStatus.ACCEPTED)
    @ApiResponse(responseCode = "200", description = "The answer to a dry run")
    @ApiResponse(
            responseCode = "202",
            description = "Accepted",
            headers =
                    @Header(name = "Location", description = "The rollout's path.", schema = @Schema(type = "string")))
    @Operation(
            summary = "Replace a node group's nodes",
            description =
                    "Each node gets a new one first. Follow the rollout at `Location`. Answers 409 if the group is only observed, or already has an open rollout.")
    @RequestBody(content = @Content(schema = @Schema(implementation = RolloutSpec.class)))
    ResponseEntity<RolloutView> startRollout(
            Caller caller,
            @PathVariable String cluster,
            @PathVariable String group,
            @Parameter(
                            description =
                                    "Stores nothing, and answers with the nodes that it would replace, in order, and what blocks them.")
                    @RequestParam(required = false)
                    @Nullable
                    Boolean dryRun,
            Body<RolloutSpec> body) {
        RegisteredGroup registered = groups.in(cluster).get(caller, group);
        SpecDraft<RolloutSpec> draft = body.mergedInto(RolloutSpec.EMPTY);
        FieldChecks checks = new FieldChecks(draft.unreadable());
        RolloutRequest request = draft.spec().resolve(checks);
        ApiException.throwIfAny(checks);
        if (Boolean.TRUE.equals(dryRun)) {
            requests.refuseIfOpen(registered);
            RolloutPreview preview = limiter.run(
                    () -> RolloutPreview.of(live.latest(registered.cluster()), registered.settings(), request));
            return ResponseEntity.ok(
                    RolloutView.of(preview.rollout(), cluster, /* withNodes= */ true, preview.warnings()));
        }
        Rollout started = requests.start(registered, request, caller);
        String path = "%s/clusters/%s/node-groups/%s/rollouts/%s".formatted(ApiRoutes.V1, cluster, group, started.id());
        return ResponseEntity.accepted().location(URI.create(path)).body(RolloutView.of(started, cluster));
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read a rollout, with its nodes")
    RolloutView getRollout(
            Caller caller, @PathVariable String cluster, @PathVariable String group, @PathVariable UUID id) {
        return RolloutView.of(requests.get(groups.in(cluster).get(caller, group), id), cluster);
    }

    @PostMapping("/{id}/pause")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Pause a rollout",
            description =
                    "The nodes that are under way are finished, and no other is begun. Asking again changes nothing. Answers 409 once it has ended or is being cancelled.")
    RolloutView pauseRollout(
            Caller caller, @PathVariable String cluster, @PathVariable String group, @PathVariable UUID id) {
        return move(caller, cluster, group, id, RolloutState.PAUSED);
    }

    @PostMapping("/{id}/resume")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Resume a paused or stopped rollout",
            description =
                    "Nodes that it had given up are tried again. Asking again changes nothing. Answers 409 once it has ended or is being cancelled.")
    RolloutView resumeRollout(
            Caller caller, @PathVariable String cluster, @PathVariable String group, @PathVariable UUID id) {
        return move(caller, cluster, group, id, RolloutState.RUNNING);
    }

    @PostMapping("/{id}/cancellation")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Call a rollout off",
            description =
                    "Its drains are rolled back, and their new nodes are removed, or left to scale-down if they run their pods. Nodes that it has replaced stay so. Asking again changes nothing. Answers 409 once it has ended.")
    RolloutView cancelRollout(
            Caller caller, @PathVariable String cluster, @PathVariable String group, @PathVariable UUID id) {
        return move(caller, cluster, group, id, RolloutState.CANCELLING);
    }

    private RolloutView move(Caller caller, String cluster, String group, UUID id, RolloutState wanted) {
        return RolloutView.of(requests.move(groups.in(cluster).get(caller, group), id, wanted, caller), cluster);
    }
}
