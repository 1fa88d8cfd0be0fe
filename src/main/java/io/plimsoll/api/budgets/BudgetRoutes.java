package io.plimsoll.api.budgets;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.access.Caller;
import io.plimsoll.access.Role;
import io.plimsoll.api.security.RequiresRole;
import io.plimsoll.api.support.ApiRoutes;
import io.plimsoll.api.support.ETags;
import io.plimsoll.api.support.Page;
import io.plimsoll.api.support.Paging;
import io.plimsoll.api.write.DryRun;
import io.plimsoll.api.write.WriteRequest;
import io.plimsoll.api.write.WriteWarnings;
import io.plimsoll.journal.UsageLedger;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.policy.Usage;
import io.plimsoll.registry.cluster.ClusterRegistry;
import io.plimsoll.registry.fleetrule.BudgetRegistry;
import io.plimsoll.registry.fleetrule.BudgetSpec;
import io.plimsoll.registry.fleetrule.RegisteredRule;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Lists, reads and writes budgets. */
@ApiRoutes(ApiRoutes.V1 + "/budgets")
@Tag(name = "Budgets", description = "Caps on nodes, resources or cost that clusters share.")
final class BudgetRoutes {

    private final BudgetRegistry budgets;
    private final ClusterRegistry clusters;
    private final UsageLedger ledger;
    private final WriteWarnings warnings;

    BudgetRoutes(BudgetRegistry budgets, ClusterRegistry clusters, UsageLedger ledger, WriteWarnings warnings) {
        this.warnings = warnings;
        this.budgets = budgets;
        this.clusters = clusters;
        this.ledger = ledger;
    }

    @GetMapping
    @Operation(summary = "List budgets, by name")
    Page<BudgetView> listBudgets(@ParameterObject Paging paging, Caller caller) {
        return paging.slice(budgets.all(caller), RegisteredRule::name).map(viewer(caller, false));
    }

    @PostMapping
    @RequiresRole(Role.ADMIN)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Set a budget", description = "It stops growth. It removes nothing that is over it.")
    BudgetView createBudget(WriteRequest<BudgetView> request) {
        return save(request.name(), request);
    }

    @GetMapping("/{budget}")
    @Operation(summary = "Read a budget")
    BudgetView getBudget(Caller caller, @PathVariable String budget, HttpServletResponse response) {
        return viewer(caller, false).apply(ETags.send(budgets.get(caller, budget), response));
    }

    @PutMapping("/{budget}")
    @RequiresRole(Role.ADMIN)
    @Operation(summary = "Set or replace a budget")
    BudgetView putBudget(@PathVariable String budget, WriteRequest<BudgetView> request) {
        return save(budget, request);
    }

    @PatchMapping("/{budget}")
    @RequiresRole(Role.ADMIN)
    @Operation(summary = "Change some fields of a budget")
    BudgetView patchBudget(@PathVariable String budget, WriteRequest<BudgetView> request) {
        return save(budget, request);
    }

    @DeleteMapping("/{budget}")
    @RequiresRole(Role.ADMIN)
    @Operation(summary = "Remove a budget")
    ResponseEntity<DryRun> deleteBudget(@PathVariable String budget, WriteRequest<BudgetView> request) {
        return request.remove(budgets, budget);
    }

    private BudgetView save(String name, WriteRequest<BudgetView> request) {
        return request.save(
                budgets, name, saved -> viewer(request.caller(), true).apply(saved.resource()));
    }

    private Function<RegisteredRule<BudgetSpec>, BudgetView> viewer(Caller caller, boolean withWarnings) {
        var names = clusters.namesUnderRules(caller);
        List<UsageLedger.Entry> entries = ledger.entries();
        return rule -> {
            var budget = rule.spec().resolve(rule.name());
            List<String> covered = names.apply(rule);
            Usage used = UsageLedger.usageUnder(budget, entries, null);
            List<String> warned = withWarnings ? warnings.ofBudget(budget, covered, used, caller) : null;
            var status = new BudgetView.Status(covered, used.nodes(), used.resources(), used.hourlyCost(), warned);
            return new BudgetView(rule.name(), rule.spec(), rule.id(), rule.generation(), status);
        };
    }

    @Schema(name = "Budget", description = "Caps on all the clusters that match a selector, together.")
    record BudgetView(
            @Schema(requiredMode = Schema.RequiredMode.NOT_REQUIRED, description = WriteRequest.NAME_RULE)
            String name,

            @JsonUnwrapped BudgetSpec spec,

            @Schema(accessMode = Schema.AccessMode.READ_ONLY, description = "Never reused, unlike the name.")
            UUID id,

            @Schema(accessMode = Schema.AccessMode.READ_ONLY, description = "Rises when the spec changes.")
            long generation,

            Status status) {

        @Schema(
                name = "BudgetStatus",
                accessMode = Schema.AccessMode.READ_ONLY,
                description = "What its clusters use, with the nodes on their way.")
        record Status(
                @Schema(description = "The clusters that its selector matches.")
                List<String> clusterNames,

                int nodes,
                Resources resources,

                @Schema(description = "Of the groups that have an `hourlyPrice`, or a price from their cloud account.")
                BigDecimal hourlyCost,

                @Schema(description = WriteWarnings.DESCRIPTION) @Nullable
                List<String> warnings) {}
    }
}
