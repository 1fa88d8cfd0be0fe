package io.plimsoll.api.simulations;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.access.Caller;
import io.plimsoll.access.Role;
import io.plimsoll.api.body.Body;
import io.plimsoll.api.security.RequiresRole;
import io.plimsoll.api.support.ApiException;
import io.plimsoll.api.support.ApiRoutes;
import io.plimsoll.api.support.SimulationLimiter;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.registry.cluster.ClusterRegistry;
import io.plimsoll.registry.cluster.RegisteredCluster;
import io.plimsoll.registry.edit.SpecDraft;
import io.plimsoll.registry.nodegroup.NodeGroupRegistry;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.whatif.simulation.LatestSnapshots;
import io.plimsoll.whatif.simulation.Outage;
import io.plimsoll.whatif.simulation.SimulationInput;
import io.plimsoll.whatif.simulation.SupposedInterruptions;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Currency;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;

/** Simulates a scenario on a registered cluster's latest snapshot. */
@ApiRoutes
@Tag(name = "Simulations")
final class LiveSimulationRoutes {
    private final ClusterRegistry clusters;
    private final NodeGroupRegistry groups;
    private final LatestSnapshots live;
    private final SimulationLimiter limiter;
    private final Currency currency;

    LiveSimulationRoutes(
            ClusterRegistry clusters,
            NodeGroupRegistry groups,
            LatestSnapshots live,
            SimulationLimiter limiter,
            Currency currency) {
        this.limiter = limiter;
        this.clusters = clusters;
        this.groups = groups;
        this.live = live;
        this.currency = currency;
    }

    @PostMapping("/clusters/{cluster}/simulations")
    @RequiresRole(Role.VIEWER)
    @Operation(
            summary = "Simulate a change to a registered cluster",
            description =
                    "Plans on the cluster's latest snapshot, and stores nothing. Answers 409 if there is none yet.")
    @RequestBody(content = @Content(schema = @Schema(implementation = Scenario.class)))
    SimulationView simulateCluster(Caller caller, @PathVariable String cluster, Body<Scenario> body) {
        return limiter.run(() -> simulate(clusters.get(caller, cluster), body));
    }

    private SimulationView simulate(RegisteredCluster registered, Body<Scenario> body) {

        ScenarioGroups scenarioGroups = new ScenarioGroups(groups.of(registered.id()));
        SpecDraft<Scenario> draft = body.withItemsMergedInto("nodeGroups", scenarioGroups.unchanged())
                .mergedInto(new Scenario(registered.spec().policy(), null, null, null, null, null));
        Scenario scenario = draft.spec();
        FieldChecks checks = new FieldChecks(draft.unreadable());

        ClusterSettings settings = registered.settings();
        SimulationInput input = live.latest(settings);
        if (scenario.policy() != null) {
            settings = settings.with(settings.mode(), scenario.policy().over(Policy.DEFAULT, checks.in("policy")));
        }
        input = scenarioGroups.applyTo(input, settings, scenario, checks);
        input = AddedWorkload.addAll(requireNonNullElse(scenario.workloads(), List.of()), input, checks);
        Outage outage = scenario.lostNodes() == null
                ? null
                : scenario.lostNodes().resolve(input.snapshot().cluster().nodes(), checks.in("lostNodes"));
        Set<String> interrupted = Scenario.nodeNames(
                "interruptedNodes",
                scenario.interruptedNodes(),
                input.snapshot().cluster().nodes(),
                checks);
        ApiException.throwIfAny(checks);
        if (!interrupted.isEmpty()) {
            input = new SupposedInterruptions(interrupted).applyTo(input);
        }
        if (outage != null) {
            input = outage.applyTo(input);
        }
        return SimulationView.of(input.snapshot(), live.report(settings), input.warnings(), currency);
    }
}
