package io.plimsoll.deploy;

import static io.plimsoll.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.aws.AmazonGroup;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.jar.Client;
import io.plimsoll.testing.jar.JsonValues;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.ClusterSetup;
import io.plimsoll.testing.scenario.KwokGroup;
import io.plimsoll.testing.scenario.Scenario;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Scenario
class MonitoringIT {
    private static final String ACCOUNT = "/api/v1/cloud-accounts/monitored";

    @Test
    void everyMetricAndLabelOfTheDashboardAndTheAlertsIsServed(ControlPlane plane, ClusterClient cluster) {
        Client client = cluster.client();
        List<Query> queries = Stream.of(Query.ofAlerts(), Query.ofPanels(), Query.ofVariables())
                .flatMap(List::stream)
                .toList();
        assertThat(queries)
                .isNotEmpty()
                .allSatisfy(query -> assertThat(query.needs()).isNotEmpty());

        try (AmazonGroup amazon = new AmazonGroup("workers", 0)) {
            client.put(ACCOUNT, Map.of("aws", amazon.account())).ok();
            growEvictAndCallOff(plane, cluster);
            plane.kubelet().holdBoot(node -> true);
            client.post(cluster.path() + "/node-groups/g/rollouts", Map.of("select", "ALL"))
                    .ok();
            cluster.put(KwokGroup.group("workers", 0, 1)
                    .with("mode", "OBSERVE")
                    .with("provider", Map.of("awsAsg", Map.of("account", "monitored", "name", "workers"))));

            eventually(() -> {
                List<Query.Series> served = Query.scraped(cluster.metrics());
                assertThat(queries.stream()
                                .flatMap(query -> query.needs().stream())
                                .filter(wanted -> served.stream().noneMatch(series -> series.satisfies(wanted))))
                        .isEmpty();
            });
        }
    }

    /** A counter is served only once it has counted. */
    private static void growEvictAndCallOff(ControlPlane plane, ClusterClient cluster) {
        ClusterSetup.nodes(plane, "g", "n1");
        ClusterSetup.replicas(
                plane, ClusterSetup.slowToStop(Workload.named("web").cpu("2")), "n1");
        cluster.register()
                .policy("scaleDown.unneededFor", "1h")
                .put(KwokGroup.group("g", 1, 3))
                .activate()
                .awaitGroupCondition("g", "WithinBounds", "True");
        var big = Workload.named("big").cpu("3").deployment(1);
        plane.create(big);
        plane.awaitReady("big", 1);
        cluster.awaitEnd(cluster.operations("action=GROW").get(0));

        plane.admin().resource(big).delete();
        plane.kubelet().holdTermination(pod -> pod.getMetadata().getName().startsWith("web"));
        eventually(() ->
                cluster.client().post(cluster.path() + "/nodes/n1/removal").ok());
        JsonNode drain = cluster.awaitDrainWaiting("n1", "POD_STOPPING");
        cluster.client()
                .post("/api/v1/operations/" + JsonValues.text(drain, "/id") + "/cancellation")
                .ok();
        cluster.awaitEnd(drain);
    }
}
