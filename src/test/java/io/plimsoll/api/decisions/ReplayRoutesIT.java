package io.plimsoll.api.decisions;

import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.EngineFixture;
import io.plimsoll.testing.jar.JsonValues;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class ReplayRoutesIT extends EngineFixture {
    @Autowired
    private JdbcClient jdbc;

    private JsonNode decision;
    private String replay;

    @BeforeEach
    void growByTwo() {
        api().patch(path, json("{'mode': 'ACTIVE', 'policy': {'scaleDown': {'unneededFor': '7m'}}}"))
                .ok();
        runTheEngine();
        sandbox.pods().scale(big("a"), 5);
        runTheEngine();
        decision =
                api().get("/api/v1/decisions?action=GROW&cluster=" + name).ok().at("/items/0");
        replay = replayOf(decision);
    }

    @Test
    void theEnginesDecisionIsMadeAgainEvenOnceItsClusterIsRemoved() {
        api().delete(path);

        JsonNode again = api().get(replay).ok();

        assertThat(actions(decision)).containsExactly("GROW web 2");
        assertThat(again.path("identical").asBoolean()).isTrue();
        assertThat(JsonValues.withoutCostsChanged(again).path("actions"))
                .isEqualTo(JsonValues.withoutCostsChanged(decision).path("actions"));
        assertThat(verdicts(again)).containsExactly("NEEDED", "NEEDED", "NEEDED");
        assertThat(again.path("plannerVersion")).isEqualTo(again.path("originalPlannerVersion"));
        assertThat(api().post(replay, "{}").ok()).isEqualTo(again);
    }

    @Test
    void theReasonsOfItsActionsOperationsAndReplayAreDated() {
        JsonNode action = decision.at("/actions/0");
        JsonNode operation = api().get(
                        "/api/v1/operations/" + action.path("operationId").asString())
                .ok();

        assertThat(action.at("/reasons/0/since")).isEqualTo(decision.required("at"));
        assertThat(operation.at("/reasons/0/since")).isEqualTo(operation.required("startedAt"));
        assertThat(api().get(replay).ok().findParents("code")).isNotEmpty().allMatch(reason -> reason.has("since"));
    }

    @Test
    void aPolicyIsMergedIntoThatOfTheTime() {
        JsonNode limited = api().post(replay, json("{'policy': {'limits': {'maxNodes': 4}}}"))
                .ok();

        assertThat(limited.path("identical").asBoolean()).isFalse();
        assertThat(actions(limited)).containsExactly("GROW web 1");
        assertThat(limited.at("/effectivePolicy/scaleDown/unneededFor").asString())
                .isEqualTo("7m");
        assertThat(api().post(replay, json("{'policy': {'limits': {'maxNodes': 40}}}"))
                        .ok()
                        .path("identical")
                        .asBoolean())
                .isTrue();
        assertThat(badFields(
                        api().post(replay, json("{'mode': 'ACTIVE', 'policy': {'scanInterval': '1h', 'limit': {}}}"))))
                .containsExactlyInAnyOrder("mode", "policy.scanInterval", "policy.limit");
    }

    @Test
    void aDecisionThatCannotBeReplayedSaysWhy() {
        JsonNode withoutActions = api().get("/api/v1/decisions?cluster=" + name)
                .ok()
                .path("items")
                .valueStream()
                .filter(item -> item.path("actions").isEmpty())
                .findFirst()
                .orElseThrow();
        assertThat(refusal(replayOf(withoutActions))).contains("has no actions");

        jdbc.sql("UPDATE decision_snapshot SET content = set_byte(content, 0, 200) WHERE cluster_id = ?")
                .param(id)
                .update();
        assertThat(refusal(replay)).contains("format 200");

        jdbc.sql("DELETE FROM decision_snapshot WHERE cluster_id = ?").param(id).update();
        assertThat(refusal(replay)).contains("has no snapshot");

        assertProblem(api().get("/api/v1/decisions/" + UUID.randomUUID() + "/replay"), 404);
    }

    private String refusal(String address) {
        return assertProblem(api().get(address), 409).path("detail").asString();
    }

    private static String replayOf(JsonNode decision) {
        return "/api/v1/decisions/" + decision.path("id").asString() + "/replay";
    }
}
