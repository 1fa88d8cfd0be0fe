package io.plimsoll.api.costs;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.CostFixture;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.JournalEntries;
import io.plimsoll.model.cost.CostChange;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.policy.Mode;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ActionAndNodeCostsIT extends CostFixture {
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final Instant hour = now.truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(2));

    @ParameterizedTest
    @CsvSource({"SUCCEEDED, -0.25", "CANCELLED, 0", "FAILED, 0", "CLOSED, 0"})
    void anActionChangesTheBillOnlyOnceItHasSucceeded(Step step, String hourly) {
        Action drain = JournalEntries.drain("web", "n1").withCostChange(new CostChange(new BigDecimal("-0.250"), true));
        UUID decision = UUID.randomUUID();
        Operation operation = Operation.planned(UUID.randomUUID(), decision, drain, now);
        decide(
                new DecisionRecord(
                        decision, now, Mode.ACTIVE, List.of(operation.action()), List.of(), List.of(), List.of()),
                operation.moveTo(step, now, "So it went."));
        JsonNode expected = json("{'hourly': " + hourly + ", 'plannedHourly': -0.25, 'estimated': true}");

        assertThat(List.of(
                        api().get("/api/v1/operations/" + operation.id()).ok().path("costChange"),
                        api().get("/api/v1/decisions/" + decision).ok().at("/actions/0/costChange"),
                        api().get("/api/v1/decisions?cluster=" + name).ok().at("/items/0/actions/0/costChange")))
                .containsOnly(expected);
    }

    @Test
    void aNodeShowsWhatItHasCostWhileBlockedUntilItIsGone() {
        report(JournalEntries.lastPass(
                now,
                JournalEntries.verdict("n1", "web", Verdict.BLOCKED),
                JournalEntries.verdict("n2", "web", Verdict.NEEDED)));
        accrue(cluster, hour, hour.plusSeconds(600), HOURLY);
        accrue(cluster, hour.plusSeconds(600), hour.plusSeconds(700), null);
        accrue(cluster, hour.plusSeconds(700), hour.plusSeconds(1000), HOURLY);
        JsonNode expected = json("{'cost': 1.5, 'currency': 'USD', 'estimated': false, 'hours': 0.25}");

        assertThat(api().get(path + "/nodes").ok().findValues("blockedCost")).containsExactly(expected);
        assertThat(api().get(path + "/nodes/n1").ok().path("blockedCost")).isEqualTo(expected);

        accrue(cluster, hour.plusSeconds(1000), hour.plusSeconds(1010), inNamespaces(Map.of("shop", 1.0)));
        assertThat(api().get(path + "/nodes/n1")
                        .ok()
                        .path("blockedCost")
                        .required("cost")
                        .asDouble())
                .as("a new node of that name")
                .isZero();
    }
}
