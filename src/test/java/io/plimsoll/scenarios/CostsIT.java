package io.plimsoll.scenarios;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.jar.JsonValues.texts;
import static io.plimsoll.testing.scenario.KwokGroup.group;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.ClusterSetup;
import io.plimsoll.testing.scenario.Scenario;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Scenario
class CostsIT {

    /** Nodes cost a unit a second. */
    @Test
    void anUntidyClusterIsChargedByRequestsAndItsDrainShowsWhatItSaved(ControlPlane plane, ClusterClient cluster) {
        ClusterSetup.nodes(plane, "g", "g1", "g2", "g3");
        plane.create(new NamespaceBuilder()
                .withNewMetadata()
                .withName("cost-shop")
                .addToLabels("cost.example.com/team-name", "sales")
                .endMetadata()
                .build());
        plane.create(
                Workload.named("half")
                        .namespace("cost-shop")
                        .cpu("2")
                        .memory("8Gi")
                        .on("g1")
                        .barePod(),
                Workload.named("quarter").cpu("1").memory("4Gi").on("g3").barePod(),
                Workload.named("waiting").cpu("64").barePod());
        plane.awaitReady("quarter", 1);
        cluster.register().put(group("g", 0, 3).sized().with("hourlyPrice", 3600));
        eventually(() -> assertThat(texts(List.copyOf(cluster.nodes().values()), "/verdict"))
                .contains("BLOCKED"));
        cluster.awaitPasses(4);
        Instant since = Instant.now();
        cluster.awaitPasses(8);
        Instant until = Instant.now();

        JsonNode drain = cluster.awaitEnd(eventually(
                        () -> cluster.activate().operations("action=DRAIN"),
                        found -> assertThat(found).isNotEmpty())
                .get(0));

        assertThat(drain.at("/costChange/hourly").asInt()).isEqualTo(-3600);
        String address = "/api/v1/costs?cluster=" + cluster.name();
        JsonNode report = eventually(
                () -> cluster.client()
                        .get(address + "&groupBy=label:cost.example.com/team-name")
                        .ok(),
                all -> assertThat(Instant.parse(all.path("observedUntil").asString(since.toString())))
                        .isAfter(until));
        assertThat(texts(report.path("items"), "/key")).containsExactly("__idle__", "sales", "__unlabelled__");
        assertThat(report.at("/items/1/cost").asDouble()
                        / report.at("/items/2/cost").asDouble())
                .isCloseTo(2, within(0.01));
        assertThat(report.path("complete").asBoolean()).isTrue();
        assertThat(cluster.client()
                        .get(address + "&since=" + since + "&until=" + until)
                        .ok()
                        .path("total")
                        .asDouble())
                .isCloseTo(3 * Duration.between(since, until).toNanos() / 1e9, within(0.001));
        assertThat(cluster.nodes().get("g3").at("/blockedCost/cost").asDouble()).isPositive();
    }
}
