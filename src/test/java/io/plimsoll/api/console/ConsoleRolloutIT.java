package io.plimsoll.api.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.EngineFixture;
import io.plimsoll.sandbox.Workload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedBrowser.class)
class ConsoleRolloutIT extends EngineFixture {

    private final Browser browser;
    private final String rollouts = path + "/node-groups/web/rollouts";

    ConsoleRolloutIT(Browser browser) {
        this.browser = browser;
    }

    @Test
    void aRolloutIsStartedAfterItsDryRunAndIsWatchedPausedResumedAndCancelled() {
        api().patch(path, json("{'mode': 'ACTIVE'}")).ok();
        run(Workload.named("debug").ownedBy(null), "web-2");
        runTheEngine();
        browser.open(token("OPERATOR", null), "/clusters/" + name + "?node=web-1");
        browser.shows(".node-detail", "Drift unknown");
        browser.shows("[aria-label='Node groups']", "3 unknown");

        browser.click("[aria-label='Rollout of web']");
        browser.press("Preview");
        browser.shows("dialog", "No node would be replaced");
        browser.press("All nodes");
        browser.shows("dialog button:disabled", "Start rollout");
        browser.press("Preview");
        browser.shows("dialog", "2 nodes would be replaced", "web-2 a Blocked", "has no controller");
        assertThat(api().get(rollouts).ok().path("items")).isEmpty();

        browser.press("Start rollout");
        browser.shows("dialog", "Running");
        runUntilARolloutHas("newNode");
        browser.shows("dialog [aria-label=Progress]", "0 of 3 nodes replaced", "New node web-");
        browser.press("Pause");
        browser.shows("dialog", "Paused");
        browser.press("Resume");
        browser.shows("dialog", "It was resumed");
        browser.press("Cancel rollout");
        browser.shows("dialog", "Cancelling");
        runUntilARolloutHas("endedAt");
        browser.shows("dialog", "Cancelled", "New rollout");
    }

    @Test
    void aViewerCanOnlyWatch() {
        api().patch(path, json("{'mode': 'ACTIVE'}")).ok();
        api().post(rollouts, json("{'select': 'ALL'}")).ok();
        runUntilARolloutHas("counts");

        browser.open(token("VIEWER", null), "/clusters/" + name + "?rollout=web");

        browser.shows("dialog", "Running", "web-3");
        browser.has(1, "dialog button");
    }

    /** The engine's virtual clock may be behind the real one that dates a request, so the number of passes varies. */
    private void runUntilARolloutHas(String field) {
        String rollout =
                rollouts + "/" + api().get(rollouts).ok().at("/items/0/id").asString();
        for (int i = 0; i < 50 && api().get(rollout).ok().findValue(field) == null; i++) {
            runTheEngine();
        }
    }
}
