package io.plimsoll.api.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.access.Caller;
import io.plimsoll.api.JournalFixture;
import io.plimsoll.journal.JournalEntries;
import io.plimsoll.journal.LastPass;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.registry.cluster.ClusterRegistry;
import io.plimsoll.registry.cluster.ClusterSpec;
import io.plimsoll.registry.edit.Edits;
import io.plimsoll.registry.edit.SpecDraft;
import io.plimsoll.whatif.dump.parser.Dumps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Tests the console on prepared content: hostile, unknown, old, or very large. */
@ExtendWith(SharedBrowser.class)
class ConsoleContentIT extends JournalFixture {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
    private static final String AS_ELEMENTS = "main img, main b";

    private final Browser browser;
    private final String page = "/clusters/" + name;
    private final Instant now = Instant.now();

    ConsoleContentIT(Browser browser) {
        this.browser = browser;
    }

    @Test
    void markupFromAClusterStaysText() {
        Reason reason = ReasonCode.NO_CONTROLLER
                .about(Subject.node(MARKUP), "Message " + MARKUP)
                .withRemedy(Remedy.of("Remedy " + MARKUP)
                        .withCommand("echo " + MARKUP)
                        .withManifest("kind: " + MARKUP));
        Action drain = Action.drain(JournalEntries.drain("web", MARKUP).target(), reason);
        String decision = decide(JournalEntries.decision(now, drain), JournalEntries.planned(drain));
        report(standing(
                new ReportSummary(now, now, 1, List.of(Condition.unknown("Connected", reason, now)), List.of()),
                List.of(JournalEntries.verdict(MARKUP, "group " + MARKUP, Verdict.BLOCKED, reason)),
                new PendingPods(new Subject("Job", "shop", MARKUP), Resources.NONE, 1, List.of(), 1, List.of(reason))));

        browser.open(api(), page);
        browser.click(".tile");
        browser.shows(
                ".node-detail",
                "group " + MARKUP,
                "Message " + MARKUP,
                "Remedy " + MARKUP,
                "echo " + MARKUP,
                "kind: " + MARKUP);
        Stream.of(".notice", ".operation", "summary").forEach(part -> browser.shows(part, MARKUP));
        browser.has(0, AS_ELEMENTS);

        browser.click(".node-detail a");
        browser.shows("tbody", MARKUP + " in web", "Message " + MARKUP);
        browser.has(0, AS_ELEMENTS);
        browser.go("/history/" + decision);
        browser.shows(".items", MARKUP + " in web");
        browser.has(0, AS_ELEMENTS);
    }

    @Test
    void aDroppedDumpIsReportedWithItsLabelsAsText(@TempDir Path folder) throws IOException {
        browser.open(token("VIEWER", null), "/what-if");
        browser.find("[type=file]")
                .sendKeys(Files.writeString(folder.resolve("cut.json"), "{").toString());
        browser.shows("[role=alert]", "The dump is cut off");
        browser.wasRefused(400);

        browser.run("""
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([arguments[0]], 'dump.yaml'));
                document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));""", """
                kind: List
                items:
                - {apiVersion: v1, kind: Node, metadata: {name: busy, labels: {agentpool: '%1$s'}}, status: {allocatable: {cpu: 4, memory: 8Gi}}}
                - {apiVersion: v1, kind: Node, metadata: {name: idle, labels: {agentpool: '%1$s'}}, status: {allocatable: {cpu: 4, memory: 8Gi}}}
                - {apiVersion: v1, kind: Pod, metadata: {name: shell}, spec: {nodeName: busy, containers: [{name: c}]}, status: {phase: Running}}
                """.formatted(MARKUP));

        browser.shows(".stats", "Nodes 2", "Would be removed 1");
        browser.shows("[aria-label='First actions']", "idle in " + MARKUP);
        browser.has(0, AS_ELEMENTS);

        browser.click("summary");
        browser.type("[name=policy]", "scaleDown: {enabled: false}");
        browser.press("Simulate again");
        browser.shows(".stats", "Would be removed 0");
    }

    @Test
    void aDumpThatLacksPodsLeadsWithThatAndClaimsNothingUntilItIsVouchedFor(@TempDir Path folder) throws IOException {
        ObjectNode bare = Dumps.pod("default", "shell-1", "a", "500m");
        bare.withObject("/metadata").put("resourceVersion", "7").remove("ownerReferences");
        String dump = Dumps.json(Dumps.list(
                Dumps.node("a"),
                Dumps.node("b"),
                Dumps.node("c"),
                bare,
                Dumps.pod("default", "web-1", "b", "3500m"),
                Dumps.pod("default", "web-2", "c", "3600m")));
        browser.open(api(), "/what-if");

        browser.find("[type=file]")
                .sendKeys(Files.writeString(folder.resolve("dump.json"), dump).toString());

        browser.shows("[role=alert]", "The dump lacks pods", "without -A");
        browser.shows(".stats", "Would be removed Unknown");

        browser.press("The cluster has no other pods");

        browser.has(0, "[role=alert]");
        browser.shows(".stats", "Would be removed 0");
        browser.shows(".recommendation", "Pod loss", "Nothing will recreate the pod.");
    }

    @Test
    void theFleetShowsWhatItsCostLeavesOut() {
        List<NodeVerdict> nodes = List.of(JournalEntries.verdict("gpu", null, Verdict.UNMANAGED));
        report(new LastPass(
                new Report(new ReportSummary(now, now, 1, List.of(), List.of()), nodes, List.of()),
                PlannerMemory.EMPTY,
                List.of()));

        browser.open(api(), "/?find=" + name);

        browser.shows("tbody", "Unknown", "1 node without a price");
    }

    @Test
    void theBrowserRefusesInlineCodeAndMarkupFromStrings() {
        browser.open(api(), "/what-if");

        Object refusal = browser.run("""
                const style = document.createElement('style');
                style.textContent = 'body {display: none}';
                document.head.append(style);
                try { document.body.innerHTML = arguments[0]; } catch (error) { return error.message; }""", MARKUP);

        assertThat(String.valueOf(refusal)).contains("TrustedHTML");
        assertThat(browser.find("body").isDisplayed()).isTrue();
        assertThat(browser.complaints()).anyMatch(line -> line.contains("style-src"));
    }

    @Test
    void aDrainShowsItsProgressAndOldDataItsAge() {
        Reason budget = ReasonCode.DISRUPTION_BUDGET.about(Subject.node("n1"), "The budget is spent.");
        Operation drain = JournalEntries.planned(JournalEntries.drain("web", "n1"))
                .moveTo(Step.CLOSED, now, "Closed.")
                .moveTo(Step.EVICTING, now, "Pods to move: 3.")
                .withWaitingFor(List.of(budget));
        decide(JournalEntries.decision(now, drain.action()), drain);
        report(JournalEntries.sized(now.minus(Duration.ofHours(3)), 2, 0));

        browser.open(api(), page);

        browser.shows(".operation", "Drain n1 in web", "Pods to move: 3.", "The budget is spent.");
        assertThat(browser.texts(".stages .done")).containsExactly("Planned", "Closed");
        assertThat(browser.texts(".stages [aria-current=step]")).containsExactly("Evicting");
        browser.shows(".page-head .stale", "Planned 3 h ago");
    }

    @Test
    void aGroupWithOnlyAnAdvisoryConditionIsHealthyAndItsPriceHasACurrency() {
        browser.open(api(), "/what-if");

        browser.run("""
                const modules = ['lib/preact', 'cluster/groups'];
                return Promise.all(modules.map(name => import(`${location.origin}/console/${name}.js`))).then(([p, g]) => {
                  const conditions = [{type: 'Priced', status: 'False', reason: 'CLOUD_PRICE_UNAVAILABLE', message: 'Denied.'}];
                  const slices = [{price: {hourly: 0.1552, source: 'CLOUD'}}];
                  const status = {observedGeneration: 1, effectiveMode: 'ACTIVE', conditions, slices};
                  const holder = document.querySelector('main').appendChild(document.createElement('div'));
                  p.render(g.groupTable([{id: '1', name: 'web', generation: 1, status}], false), holder);
                });""");

        browser.shows("main table", "$0.1552", "Healthy", "Cloud price unavailable", "Denied.");
    }

    /** The service knows no such codes, so they are given to the modules that draw them. */
    @Test
    void codesThatAreNewerThanTheConsoleAreSpelledOut() {
        browser.open(api(), "/what-if");

        browser.run("""
                const modules = ['lib/preact', 'plan/node-map', 'plan/actions', 'cluster/operations'];
                return Promise.all(modules.map(name => import(`${location.origin}/console/${name}.js`))).then(([p, m, a, o]) => {
                  const reasons = [{code: 'LOW_TIDE', message: 'It is aground.', remedy: {summary: 'Wait.', harms: ['WET_FEET']}}];
                  const action = {type: 'TOW_AWAY', node: 'n1', count: 1, reasons};
                  p.render([
                    m.nodeMap([{name: 'n1', verdict: 'AT_ANCHOR', utilization: 0.5, reasons}], {node: 'n1'}),
                    a.actionList([action]),
                    o.operationList([{...action, id: '1', step: 'ROPE_TIED', steps: [{step: 'ROPE_TIED'}],
                      startedAt: new Date().toISOString(), waitingFor: [], cancellationReasons: []}]),
                  ], document.querySelector('main').appendChild(document.createElement('div')));
                });""");

        browser.shows("[aria-label=Verdict]", "At anchor 1");
        browser.shows(".node-detail", "At anchor", "LOW_TIDE", "It is aground.");
        browser.shows(".items", "Tow away n1 It is aground.", "Rope tied");
    }

    @Test
    void aClusterOf5000NodesTakesFiveRequestsAndDraws500() {
        report(JournalEntries.sized(now, 5000, 0));
        browser.open(api(), "/what-if");
        browser.fetched();

        browser.go(page);

        browser.shows(".pager", "1–500 of 5,000");
        assertThat(browser.count(".tile")).isEqualTo(500);
        assertThat(browser.count("*")).isLessThan(2500);
        browser.type("[type=search]", "n4999");
        browser.has(1, ".tile");
        browser.click(".tile");
        browser.shows(".node-detail", "n4999 Needed");
        assertThat(Set.copyOf(browser.fetched()))
                .filteredOn(address -> address.contains("/nodes"))
                .hasSize(5);
    }

    @Test
    void aTimelineWithMoreChangesThanAPageIsSampledUpToItsEnd(@Autowired JdbcClient jdbc) {
        report(JournalEntries.sized(now.minus(Duration.ofMinutes(50)), 2, 0));
        jdbc.sql("""
                INSERT INTO timeline (cluster_id, at, figures)
                SELECT cluster_id, at + make_interval(secs => n), figures FROM timeline, generate_series(1, 1200) n
                WHERE cluster_id = ?""").param(cluster.id()).update();
        report(JournalEntries.sized(now.minus(Duration.ofMinutes(1)), 7, 0));
        report(JournalEntries.sized(now, 7, 0));

        browser.open(api(), page);

        browser.shows("main", "Sampled every 10 s");
        browser.shows("figcaption", "Nodes 7");
        browser.press("15m");
        browser.find("[aria-label='Nodes: between 2 and 7']");
        assertThat(browser.address()).endsWith("?range=15m");
    }

    @Test
    void aFleetOf500ClustersTakesOneRequestAndDraws50(
            @Autowired Edits edits, @Autowired ClusterRegistry clusters, @Autowired JdbcClient jdbc) {
        ClusterSpec spec = JsonMapper.shared()
                .treeToValue(clusterBody(name, "{'labels': {'fleet': '" + name + "'}}"), ClusterSpec.class);
        try {
            for (int i = 1; i <= 500; i++) {
                String numbered = "%s-%03d".formatted(name, i);
                cluster = edits.commit(Caller.ADMIN, edit -> clusters.create(edit, numbered, SpecDraft.of(spec)))
                        .resource()
                        .settings();
                report(JournalEntries.sized(now, i == 321 ? 509 : 9, 0));
            }
            browser.open(token("VIEWER", "fleet=" + name), "/what-if");
            browser.fetched();

            browser.go("/");

            browser.shows(".stats", "Clusters 500", "Nodes 5,000", "≈$912,500");
            assertThat(browser.count("tbody tr")).isEqualTo(50);
            assertThat(browser.count("*")).isLessThan(1500);
            browser.press("Next");
            browser.shows("tbody tr:first-child", name + "-051");
            browser.press("Nodes");
            browser.shows("tbody tr:first-child", name + "-321", "Observe Healthy 509");
            browser.type("[type=search]", "-499");
            browser.has(1, "tbody tr");
            assertThat(browser.fetched())
                    .filteredOn(address -> !address.equals("/caller"))
                    .containsOnly("/fleet?limit=1000");
        } finally {
            browser.forget();
            // Other tests list the whole fleet.
            jdbc.sql("DELETE FROM cluster WHERE name LIKE ?").param(name + "-%").update();
        }
    }

    private static LastPass standing(ReportSummary summary, List<NodeVerdict> nodes, PendingPods pods) {
        return new LastPass(new Report(summary, nodes, List.of(pods)), PlannerMemory.EMPTY, List.of());
    }
}
