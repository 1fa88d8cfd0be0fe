package io.plimsoll.api.nodes;

import static io.plimsoll.journal.JournalEntries.NOW;
import static io.plimsoll.journal.JournalEntries.lastPass;
import static io.plimsoll.journal.JournalEntries.verdict;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.api.JournalFixture;
import io.plimsoll.journal.LastPass;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.testing.jar.Reply;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class NodeRoutesIT extends JournalFixture {
    private static final String DOTTED = "ip-10-0-0-1.ec2.json";

    private final String nodes = path + "/nodes";
    private final LastPass threeNodes = lastPass(
            NOW,
            verdict(DOTTED, "web", Verdict.UNNEEDED),
            verdict(
                    "n1",
                    "web",
                    Verdict.BLOCKED,
                    about(ReasonCode.SYSTEM_POD, "kube-system"),
                    about(ReasonCode.NO_CONTROLLER, "shop")),
            verdict("n2", null, Verdict.UNMANAGED));

    @Test
    void beforeTheFirstPassThereAreNoNodesAndNoTimes() {
        assertThat(api().get(nodes).ok()).isEqualTo(json("{'items': []}"));
        assertThat(assertProblem(api().get(nodes + "/n1"), 404).path("detail").asString())
                .contains("not been planned");
    }

    @Test
    void aVerdictComesWithItsReasonsAndItsAge() {
        report(threeNodes);

        JsonNode list = api().get(nodes).ok();

        assertThat(list.path("plannedAt").asString()).isEqualTo(NOW.toString());
        assertThat(list.path("observedAt").asString())
                .isEqualTo(NOW.minusSeconds(1).toString());
        assertThat(list.at("/items/1/reasons/0")).isEqualTo(json("""
                {'code': 'SYSTEM_POD', 'message': 'It stays.', 'remedy': {'summary': 'Move it.', 'harms': []},
                 'subject': {'kind': 'Pod', 'namespace': 'kube-system', 'name': 'p'}}"""));
        assertThat(api().get(nodes + "/" + DOTTED).ok())
                .isEqualTo(json("""
                {'name': '%s', 'nodeGroup': 'web', 'verdict': 'UNNEEDED', 'utilization': 0.25, 'reasons': [],
                 'plannedAt': '%s', 'observedAt': '%s'}""".formatted(DOTTED, NOW, NOW.minusSeconds(1))));
    }

    @Test
    void aClusterThatWasNeverReachedHasNoObservationTime() {
        report(lastPass(Instant.EPOCH.plusSeconds(1)));

        assertThat(api().get(nodes).ok().propertyNames()).containsExactly("items", "plannedAt");
    }

    @ParameterizedTest
    @CsvSource({
        "nodeGroup=web, " + DOTTED + " n1",
        "verdict=UNMANAGED, n2",
        "code=NO_CONTROLLER, n1",
        "namespace=shop, n1",
        "code=SYSTEM_POD&namespace=kube-system, n1",
        "code=SYSTEM_POD&namespace=shop, ''"
    })
    void filtersNarrowEveryPage(String query, String names) {
        report(threeNodes);

        assertThat(String.join(" ", allPages(nodes + "?limit=1&" + query, "name")))
                .isEqualTo(names);
    }

    @Test
    void everyBadFilterIsNamed() {
        assertThat(badFields(api().get(nodes + "?verdict=IDLE&code=NOPE")))
                .containsExactlyInAnyOrder("verdict", "code");
    }

    @Test
    void anUnknownClusterOrNodeIsNotFound() {
        report(threeNodes);

        assertProblem(api().get(CLUSTERS + "/nowhere/nodes"), 404);
        assertProblem(api().get(nodes + "/n9"), 404);
        assertProblem(api().post(nodes + "/n9/removal"), 404);
    }

    @Test
    void aRemovalIsStoredAndAnnouncedOnce() {
        report(threeNodes);
        int announced = knownClusters.changesAnnounced(cluster.id());

        Reply accepted = api().post(nodes + "/" + DOTTED + "/removal");
        Reply again = api().post(nodes + "/" + DOTTED + "/removal");

        assertThat(accepted.status()).isEqualTo(202);
        assertThat(api().get(accepted.headers().firstValue("Location").orElseThrow())
                        .ok())
                .isEqualTo(accepted.json());
        assertThat(assertProblem(again, 409).path("detail").asString())
                .contains(accepted.json().path("id").asString());
        assertThat(journal.openOperations(cluster.id()))
                .extracting(Operation::step, Operation::target)
                .containsExactly(tuple(Step.REQUESTED, new ActionTarget(web, "web", null, DOTTED, null, null)));
        assertThat(knownClusters.changesAnnounced(cluster.id())).isEqualTo(announced + 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            202 | application/json                  | ''
            202 | application/json                  | null
            202 | application/json                  | {"override": null}
            202 | application/yaml                  | {}
            202 | application/x-www-form-urlencoded | ''
            202 | application/x-www-form-urlencoded | {}
            202 | text/plain                        | { }
            415 | application/x-www-form-urlencoded | {"override": ["LOCAL_STORAGE"]}
            400 | application/json                  | ["LOCAL_STORAGE"]
            400 | application/json                  | {"override": "LOCAL_STORAGE"}
            400 | application/json                  | {"override": [null]}
            """)
    void aBodyThatSaysNothingIsNoneWhateverItsType(int status, String type, String body) {
        report(threeNodes);

        assertThat(call("POST", nodes + "/n1/removal").send(type, body).status())
                .isEqualTo(status);
        assertThat(journal.openOperations(cluster.id())).hasSize(status == 202 ? 1 : 0);
    }

    @Test
    void anOverrideIsStoredShownAndAudited() {
        report(threeNodes);

        Reply accepted = api().post(
                        nodes + "/n1/removal",
                        json("{'override': ['LOCAL_STORAGE', 'ABOVE_THRESHOLD', 'LOCAL_STORAGE']}"));

        assertThat(accepted.json().path("override")).isEqualTo(json("['LOCAL_STORAGE']"));
        assertThat(journal.openOperations(cluster.id()).get(0).progress().override())
                .containsExactly(ReasonCode.LOCAL_STORAGE);
        assertThat(api().get("/api/v1/audit-events?limit=1").ok().at("/items/0").toString())
                .contains("NodeRemoval", "override", "LOCAL_STORAGE");
    }

    @Test
    void everyCodeThatCannotBeOverriddenIsNamed() {
        report(threeNodes);

        Reply refused = api().post(
                        nodes + "/n1/removal",
                        json(
                                "{'override': ['DISRUPTION_BUDGET', 'LOCAL_STORAG', 'NO_CONTROLLER', 'MACHINE_LOCKED', 'MULTIPLE_DISRUPTION_BUDGETS', 7], 'force': true}"));

        assertThat(badFields(refused))
                .containsExactlyInAnyOrder(
                        "override[0]", "override[1]", "override[3]", "override[4]", "override[5]", "force");
        assertThat(refused.text()).contains("never passes a PodDisruptionBudget", "Did you mean 'LOCAL_STORAGE'");
        assertThat(journal.openOperations(cluster.id())).isEmpty();
    }

    @Test
    void anUnmanagedNodeIsNotRemoved() {
        report(threeNodes);

        assertRefused("n2", "no registered node group");
    }

    @Test
    void aNodeOfAnObservedGroupIsNotRemoved() {
        report(threeNodes);
        api().patch(path + "/node-groups/web", json("{'mode': 'OBSERVE'}")).ok();

        assertRefused("n1", "only observed");
    }

    @Test
    void aNodeIsNotRemovedWhileThePlannerOnlyObservesItsGroupUnderThePresentSettings() {
        GroupStatus observed = new GroupStatus(
                web,
                "web",
                1,
                Mode.OBSERVE,
                ScaleDownOptions.NONE,
                null,
                null,
                null,
                null,
                List.of(),
                List.of(),
                List.of(),
                null,
                null);
        ReportSummary summary = new ReportSummary(NOW, NOW, cluster.generation(), List.of(), List.of(observed));
        report(new LastPass(
                new Report(summary, threeNodes.report().nodes(), List.of()), PlannerMemory.EMPTY, List.of()));

        assertRefused("n1", "only observed");

        api().patch(path + "/node-groups/web", json("{'mode': 'ACTIVE'}")).ok();
        assertThat(api().post(nodes + "/n1/removal").status()).isEqualTo(202);
    }

    private void assertRefused(String node, String why) {
        JsonNode problem = assertProblem(api().post(nodes + "/" + node + "/removal"), 409);
        assertThat(problem.path("detail").asString()).contains(why);
        assertThat(journal.openOperations(cluster.id())).isEmpty();
    }

    private static Reason about(ReasonCode code, String namespace) {
        return code.about(new Subject("Pod", namespace, "p"), "It stays.").withRemedy("Move it.");
    }
}
