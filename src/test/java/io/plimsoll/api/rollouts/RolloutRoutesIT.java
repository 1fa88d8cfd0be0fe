package io.plimsoll.api.rollouts;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.EngineFixture;
import io.plimsoll.journal.history.EventLog;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.jar.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

/** Tests the routes on a cluster that the real engine scales, with the real database between them. */
class RolloutRoutesIT extends EngineFixture {

    @Autowired
    private EventLog events;

    private final String group = path + "/node-groups/web";
    private final String rollouts = group + "/rollouts";

    @BeforeEach
    void activateAFullGroup() {
        api().patch(path, json("{'mode': 'ACTIVE', 'policy': {'scanInterval': '1s'}}"))
                .ok();
        api().patch(group, json("{'minSize': 3, 'maxSize': 3}")).ok();
        run(Workload.named("shop").cpu(1), "web-2", "web-3");
        runTheEngine();
    }

    @Test
    void aRolloutIsFollowedToItsEndAndLeavesCurrentNodes() {
        assertThat(api().get(group).ok().at("/status/drift"))
                .isEqualTo(json("{'current': 0, 'outdated': 0, 'unknown': 3}"));
        EventLog.Range before = events.assignPositions();

        Reply started = api().post(rollouts, json("{'select': 'ALL', 'maxSurge': 1}"));
        String rollout = rollouts + "/" + started.ok().path("id").asString();
        assertThat(started.status()).isEqualTo(202);
        assertThat(started.headers().firstValue("Location")).contains(rollout);
        JsonNode ended = runUntil(rollout, "SUCCEEDED");

        assertThat(ended.path("counts"))
                .isEqualTo(
                        json("{'total': 3, 'replaced': 3, 'underWay': 0, 'waiting': 0, 'blocked': 0, 'skipped': 0}"));
        assertThat(api().get(path + "/nodes?drift=CURRENT")
                        .ok()
                        .path("items")
                        .valueStream()
                        .map(node -> node.path("name").asString()))
                .containsExactlyInAnyOrderElementsOf(ended.findValuesAsString("newNode"));
        assertThat(api().get(path + "/nodes?drift=UNKNOWN").ok().path("items")).isEmpty();
        assertThat(events.between(before.newest(), events.assignPositions().newest()))
                .filteredOn(event -> event instanceof EventLog.RolloutStepped
                        && event.entry().cluster().equals(name))
                .extracting(event -> ((EventLog.RolloutStepped) event).step().state())
                .containsExactly(RolloutState.RUNNING, RolloutState.SUCCEEDED);
        String decision = api().get("/api/v1/decisions?action=DRAIN&cluster=" + name)
                .ok()
                .at("/items/0/id")
                .asString();
        assertThat(api().get("/api/v1/decisions/" + decision + "/replay")
                        .ok()
                        .path("identical")
                        .asBoolean())
                .isTrue();
        assertThat(api().post(rollout + "/cancellation", Map.of()).status()).isEqualTo(409);
    }

    @Test
    void aDryRunListsTheNodesInOrderWithWhatBlocksThemAndStoresNothing() {
        run(Workload.named("debug").ownedBy(null), "web-2");
        runTheEngine();

        JsonNode preview =
                api().post(rollouts + "?dryRun=true", json("{'select': 'ALL'}")).ok();

        assertThat(preview.path("nodes")
                        .valueStream()
                        .map(node -> node.path("name").asString() + " "
                                + node.path("state").asString() + node.findValuesAsString("code")))
                .containsExactly("web-3 WAITING[]", "web-1 WAITING[]", "web-2 BLOCKED[NO_CONTROLLER]");
        assertThat(api().post(rollouts + "?dryRun=true", json("{'select': 'ALL', 'olderThan': '30d'}"))
                        .ok()
                        .path("nodes"))
                .isEmpty();
        assertThat(api().post(rollouts + "?dryRun=true", Map.of()).ok().path("nodes"))
                .isEmpty();
        assertThat(api().get(rollouts).ok().path("items")).isEmpty();
    }

    @Test
    void oneIsOpenAtATimeAndEachRequestIsAuditedOnce() {
        String first = start();
        assertThat(api().post(rollouts, Map.of()).status()).isEqualTo(409);
        assertThat(api().post(rollouts + "?dryRun=true", Map.of()).status()).isEqualTo(409);

        for (String move : List.of("pause", "pause", "resume", "cancellation", "cancellation")) {
            assertThat(api().post(first + "/" + move, Map.of()).status()).isEqualTo(202);
        }
        assertThat(api().post(first + "/resume", Map.of()).status()).isEqualTo(409);
        runUntil(first, "CANCELLED");
        start();

        JsonNode newest = api().get(rollouts + "?limit=1").ok();
        assertThat(newest.at("/items/0/state").asString()).isEqualTo("RUNNING");
        assertThat(api().get(rollouts + "?cursor=" + newest.path("nextCursor").asString())
                        .ok()
                        .at("/items/0/state")
                        .asString())
                .isEqualTo("CANCELLED");
        assertThat(api().get("/api/v1/audit-events?kind=Rollout&name=" + name + "/web")
                        .ok()
                        .path("items")
                        .valueStream()
                        .map(event -> event.at("/after/state").asString()))
                .containsExactly("RUNNING", "CANCELLING", "RUNNING", "PAUSED", "RUNNING");
    }

    @Test
    void refusesBadFieldsByNameAndAnObservedGroup() {
        Reply bad = api().post(rollouts, json("{'select': 'SOME', 'olderThan': '1 month', 'maxSurge': 0, 'surge': 1}"));
        assertThat(bad.status()).isEqualTo(400);
        assertThat(bad.json().findValuesAsString("field"))
                .containsExactlyInAnyOrder("select", "olderThan", "maxSurge", "surge");

        api().patch(group, json("{'mode': 'OBSERVE'}")).ok();
        assertThat(api().post(rollouts, Map.of()).status()).isEqualTo(409);
        JsonNode preview =
                api().post(rollouts + "?dryRun=true", json("{'select': 'ALL'}")).ok();
        assertThat(preview.path("nodes")).hasSize(3);
        assertThat(preview.at("/warnings/0").asString()).contains("OBSERVE");
    }

    @Test
    void aViewerOnlyReadsAndAnotherTeamOrGroupSeesNothing() {
        String rollout = start();
        registerGroup(name, "other");

        assertThat(token("VIEWER", null).get(rollout).status()).isEqualTo(200);
        assertThat(token("VIEWER", null).post(rollout + "/pause", Map.of()).status())
                .isEqualTo(403);
        assertThat(token("OPERATOR", "team=other")
                        .post(rollout + "/pause", Map.of())
                        .status())
                .isEqualTo(404);
        assertThat(api().get(rollout.replace("/web/", "/other/")).status()).isEqualTo(404);
    }

    @Test
    void aGroupsRotationPolicyStartsARolloutOfItsOwn() {
        api().patch(path, json("{'policy': {'rotation': {'outdated': true}}}")).ok();
        JsonNode patched = api().patch(group, json("{'policy': {'rotation': {'maxAge': '1s'}}}"))
                .ok();
        assertThat(patched.at("/status/effectivePolicy/rotation"))
                .isEqualTo(json("{'outdated': true, 'maxAge': '1s', 'maxSurge': 1}"));

        runTheEngine();

        JsonNode begun = api().get(rollouts).ok().at("/items/0");
        assertThat(begun.path("rotation").asBoolean()).isTrue();
        assertThat(api().get(group).ok().at("/status/rollout/id")).isEqualTo(begun.path("id"));
    }

    private String start() {
        return rollouts + "/"
                + api().post(rollouts, json("{'select': 'ALL'}"))
                        .ok()
                        .path("id")
                        .asString();
    }

    private JsonNode runUntil(String rollout, String state) {
        for (int i = 0;
                i < 20 && !api().get(rollout).ok().path("state").asString().equals(state);
                i++) {
            runTheEngine();
        }
        JsonNode found = api().get(rollout).ok();
        assertThat(found.path("state").asString()).as("%s", found).isEqualTo(state);
        return found;
    }
}
