package io.plimsoll.api.simulations;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.EngineFixture;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.SnapshotTimes;
import io.plimsoll.journal.postgres.PostgresSnapshotStore;
import io.plimsoll.model.Snapshot;
import io.plimsoll.testing.jar.Reply;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class LiveSimulationRoutesIT extends EngineFixture {
    private static final String DEPLOYMENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: shop}
            spec:
              replicas: 2
              template:
                spec:
                  containers: [{name: shop, resources: {requests: {cpu: 3}}}]
            """;

    @Autowired
    private JdbcClient jdbc;

    @Test
    void aClusterThatWasNeverReadOrIsNotRegisteredSaysSo() {
        assertThat(assertProblem(simulate("{}"), 409).path("detail").asString())
                .contains(name, "has not been read yet");
        assertProblem(api().post(CLUSTERS + "/nowhere/simulations", "{}"), 404);
    }

    @Test
    void aSnapshotThatCannotBeReadSaysSo() {
        runTheEngine();
        jdbc.sql("UPDATE latest_snapshot SET content = substring(content FOR 40) WHERE cluster_id = ?")
                .param(id)
                .update();

        assertThat(assertProblem(simulate("{}"), 409).path("detail").asString()).contains("damaged");
    }

    @Test
    void anOldSnapshotIsAnsweredWithItsAge(@Autowired PostgresSnapshotStore snapshots) {
        runTheEngine();
        Instant then = Instant.now().minusSeconds(3600);
        Snapshot old = new SnapshotTimes(then, then, then, Map.of())
                .applyTo(snapshots.latest(id).orElseThrow());
        snapshots.replaceLatest(new Lease(id, Integer.MAX_VALUE), old);

        assertThat(simulate("{}").ok().path("warnings").toString()).contains("The latest snapshot is 1h");
    }

    @Test
    void aReasonThatHoldsAlreadyKeepsItsDateAndANewOneBeginsWithTheSnapshot() {
        run(app("bare").ownedBy(null), "web-1");
        runTheEngine();
        runTheEngine();
        JsonNode real = api().get(path + "/nodes/web-1").ok().at("/reasons/0");

        JsonNode answer =
                simulate("{'nodeGroups': [{'name': 'web', 'minSize': 5}]}").ok();

        assertThat(real.required("since")).isNotEqualTo(answer.path("snapshotAt"));
        assertThat(answer.at("/nodes/0/reasons")).contains(real);
        assertThat(answer.at("/actions/0/reasons/0/since")).isEqualTo(answer.required("snapshotAt"));
    }

    @Test
    void aPolicyIsMergedIntoTheClustersAndAGroupsOwnStillWins() {
        api().patch(path, json("{'policy': {'scaleDown': {'utilizationThreshold': 0.1}}}"))
                .ok();
        Stream.of("web-1", "web-2", "web-3")
                .forEach(node -> run(app("on-" + node).cpu(1), node));
        runTheEngine();

        assertThat(actions(simulate("{'policy': {'scaleDown': {'evictLocalStorage': true}}}")
                        .ok()))
                .isEmpty();
        assertThat(actions(simulate("{'policy': {'scaleDown': {'utilizationThreshold': 0.9}}}")
                        .ok()))
                .containsExactly("DRAIN web 1", "DRAIN web 1");

        // No pass has seen this change.
        api().patch(path + "/node-groups/web", json("{'policy': {'scaleDown': {'utilizationThreshold': 0.2}}}"))
                .ok();
        assertThat(actions(simulate("{'policy': {'scaleDown': {'utilizationThreshold': 0.9}}}")
                        .ok()))
                .isEmpty();
    }

    @Test
    void groupsAreChangedAddedAndRemovedAndNothingIsStored() {
        busy();
        JsonNode before = api().get(path + "/node-groups").ok();
        JsonNode history = api().get("/api/v1/decisions?cluster=" + name).ok();

        assertThat(actions(simulate("{}").ok())).isEmpty();
        assertThat(actions(simulate("{'nodeGroups': [{'name': 'web', 'minSize': 5}]}")
                        .ok()))
                .containsExactly("GROW web 2");
        JsonNode replaced = simulate(
                        "{'removedNodeGroups': ['web'], 'nodeGroups': [{'name': 'big', 'minSize': 1, 'maxSize': 2,"
                                + " 'template': {'allocatable': {'cpu': 16, 'memory': '64Gi'}}}]}")
                .ok();

        assertThat(actions(replaced)).containsExactly("GROW big 1");
        assertThat(verdicts(replaced)).containsOnly("UNMANAGED");
        assertThat(replaced.path("warnings").toString()).contains("big is not registered", "web is left out");
        assertThat(api().get(path + "/node-groups").ok()).isEqualTo(before);
        assertThat(api().get("/api/v1/decisions?cluster=" + name).ok()).isEqualTo(history);
    }

    @Test
    void aWorkloadTakesTheRoomThatThereIsAndBuysTheRest() {
        run(big("a"), "web-1", "web-2");
        runTheEngine();

        JsonNode asWritten = api().post(
                        path + "/simulations", Map.of("workloads", List.of(Map.of("manifest", DEPLOYMENT))))
                .ok();
        JsonNode scaled = call("POST", path + "/simulations")
                .send(
                        "application/yaml",
                        "workloads:\n  - replicas: 10\n    namespace: shop\n    manifest: |\n" + DEPLOYMENT.indent(6))
                .ok();

        assertThat(actions(asWritten)).containsExactly("GROW web 1");
        assertThat(actions(scaled)).containsExactly("GROW web 2");
        assertThat(scaled.at("/nodeGroups/0/added").asInt()).isEqualTo(2);
        assertThat(scaled.at("/pendingPods/0/workload"))
                .isEqualTo(json("{'kind': 'Deployment', 'namespace': 'shop', 'name': 'shop'}"));
        assertThat(scaled.at("/pendingPods/0/unplaced").asInt()).isEqualTo(7);
        assertThat(scaled.at("/pendingPods/0/reasons").findValuesAsString("code"))
                .contains("AT_MAX_SIZE");
    }

    @Test
    void nodesAreLostByNameAndByLabel() {
        busy();

        JsonNode answer = simulate(
                        "{'lostNodes': {'names': ['web-1'], 'labelSelector': 'topology.kubernetes.io/zone in (b,c)'}}")
                .ok();

        assertThat(answer.path("nodes")
                        .valueStream()
                        .map(node -> node.path("name").asString()))
                .containsExactly("web-2");
        assertThat(actions(answer)).containsExactly("GROW web 2");
    }

    @Test
    void interruptedNodesAreReplacedAndDrained() {
        busy();

        JsonNode answer = simulate("{'interruptedNodes': ['web-1']}").ok();

        assertThat(actions(answer)).hasSize(2).contains("GROW web 1");
        assertThat(answer.at("/nodes/0/interruption/kind").asString()).isEqualTo("SPOT_INTERRUPTION");
        assertThat(badFields(simulate("{'interruptedNodes': ['web-9']}"))).containsExactly("interruptedNodes[0]");
    }

    @Test
    void everyBadFieldIsNamed() {
        runTheEngine();

        assertThat(badFields(simulate("""
                {'polcy': {}, 'policy': {'scaleDown': {'unneededFor': 'soon'}},
                 'nodeGroups': [{'name': 'web', 'minSize': 9}, {'name': 'wbe', 'maxSize': 2},
                                {'name': 'Big', 'template': {'allocatable': {'cpu': 1}}}, {'name': 'web'}, {'maxSize': 1}],
                 'removedNodeGroups': ['gpu'],
                 'workloads': [{'replicas': -1}, {'manifest': 'web.yaml', 'namespace': 'A'}, {'manifest': {'kind': 'Pod'}}, 3,
                               {'manifest': 'kind: Pod\\nspec: {containers: [{name: c}]}', 'replicas': 5001}],
                 'lostNodes': {'names': ['web-1', 'web-9'], 'labelSelector': 'zone=x'}}""")))
                .containsExactlyInAnyOrder(
                        "polcy",
                        "policy.scaleDown.unneededFor",
                        "nodeGroups[0].minSize",
                        "nodeGroups[1].template.allocatable",
                        "nodeGroups[2].name",
                        "nodeGroups[3].name",
                        "nodeGroups[4].name",
                        "nodeGroups[2].maxSize",
                        "nodeGroups[2].template.allocatable",
                        "removedNodeGroups[0]",
                        "workloads[0].replicas",
                        "workloads[0].manifest",
                        "workloads[1].manifest",
                        "workloads[1].namespace",
                        "workloads[2].manifest",
                        "workloads[3]",
                        "workloads[4].replicas",
                        "lostNodes.names[1]",
                        "lostNodes.labelSelector");
        assertThat(badFields(simulate("{'lostNodes': {'labelSelector': ' '}}")))
                .containsExactly("lostNodes.labelSelector");
        assertThat(badFields(simulate("{'lostNodes': {'labelSelector': 'a b'}}")))
                .containsExactly("lostNodes.labelSelector");
        assertThat(badFields(simulate("{'nodeGroups': [{'name': 'web', 'maxSize': 4}], 'removedNodeGroups': ['web']}")))
                .containsExactly("removedNodeGroups[0]");
        assertThat(badFields(simulate("{'nodeGroups': [{'name': 'web', 'minSize': 10001, 'maxSize': 10001}]}")))
                .containsExactly("nodeGroups[0].minSize");
    }

    private void busy() {
        run(big("a"), "web-1", "web-2", "web-3");
        runTheEngine();
    }

    private Reply simulate(String scenario) {
        return api().post(path + "/simulations", json(scenario));
    }
}
