package io.plimsoll.whatif.recommendations;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.pod.EvictionSettings.Consent;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.time.Duration;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HarmsTest {

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");
    private final GroupFixture group = cluster.group("g", 0, 9).size(1).price(1);

    @BeforeEach
    void addRoomElsewhere() {
        cluster.sandbox().nodes().add("roomy", "", GroupFixture.NODE, Duration.ZERO);
    }

    @Test
    void aBuildIsAdvisedToBeWaitedForWhicheverRuleKeepsIt() {
        Workload build = app("build").ownedBy(null).runningToCompletion().withLocalVolume("workspace");
        cluster.run(build, "g-1");

        Recommendation advice = only();

        assertThat(advice.summary()).contains("once running work has ended");
        assertThat(advice.harms()).isEmpty();
        assertThat(advice.commands()).isEmpty();
        assertThat(advice.policyPatch()).contains("jobPods");
        assertThat(cluster.plan().node("g-1").reasons())
                .hasSize(2)
                .allMatch(reason -> reason.remedy().command().contains("safe-to-evict=on-completion"));
    }

    @Test
    void aPodThatIsWaitedForAlreadyIsNeverOfferedUpForEviction() {
        group.size(1);
        cluster.run(app("build").ownedBy(null).runningToCompletion().consent(Consent.ON_COMPLETION), "g-1");
        cluster.run(ClusterFixture.job("batch").withLocalVolume("scratch"), "g-2");

        assertThat(recommendations()).isEmpty();
        assertThat(cluster.plan().report().nodes())
                .flatMap(NodeVerdict::reasons)
                .isNotEmpty()
                .noneMatch(reason -> reason.remedy().command() != null);
    }

    @Test
    void aPinnedBuildKeepsItsProtection() {
        cluster.run(app("build").ownedBy("Workflow").runningToCompletion().consent(Consent.NEVER), "g-1");

        assertThat(only().harms()).isEmpty();
        assertThat(cluster.plan()
                        .reason("g-1", ReasonCode.DO_NOT_EVICT)
                        .remedy()
                        .command())
                .endsWith("=on-completion --overwrite");
    }

    @Test
    void looseningTheBudgetOfALoneReplicaMeansDowntime() {
        cluster.sandbox().minAvailable("web", cluster.run(app("web"), "g-1"), 1);

        assertThat(only().harms()).containsExactly(Harm.DOWNTIME, Harm.WEAKER_PROTECTION);
        assertThat(only().changes().get(0).summary()).contains("downtime");
        assertThat(cluster.plan()
                        .reason("g-1", ReasonCode.DISRUPTION_BUDGET)
                        .remedy()
                        .harms())
                .contains(Harm.DOWNTIME);
    }

    @Test
    void looseningTheBudgetOfTwoReplicasDoesNot() {
        cluster.sandbox().minAvailable("web", cluster.run(app("web"), "g-1", "g-1"), 2);

        assertThat(only().harms()).containsExactly(Harm.WEAKER_PROTECTION);
    }

    @Test
    void anOperatorsPodLosesNoDataThatItDoesNotHave() {
        cluster.run(app("db").ownedBy("Database"), "g-1", "roomy");

        Recommendation.Change change = only().changes().get(0);

        assertThat(change.harms()).containsExactly(Harm.POSSIBLE_POD_LOSS);
        assertThat(change.summary()).doesNotContain("lost", "lose");
    }

    @Test
    void replicasThatShareANodeLoseTheirDataButTakeTurns() {
        cluster.run(app("cache").withLocalVolume("data"), "g-1", "g-1");

        assertThat(only().harms()).containsExactly(Harm.DATA_LOSS);
    }

    @Test
    void changesWithAnUnwantedHarmAreLeftOutOfTheSearch() {
        group.size(1);
        cluster.run(app("bare").ownedBy(null), "g-1");
        cluster.run(app("dns").in("kube-system"), "g-2", "roomy");

        assertThat(recommendations().get(0).nodes()).containsExactly("g-1", "g-2");
        assertThat(recommendations(Harm.POD_LOSS)).singleElement().satisfies(harmless -> {
            assertThat(harmless.nodes()).containsExactly("g-2");
            assertThat(harmless.harms()).isEmpty();
        });
    }

    @Test
    void aBlockedNodeAboveTheMaximumIsFreedByItsAnnotation() {
        group.bounds(0, 0);
        cluster.run(app("bare").ownedBy(null), "g-1");

        assertThat(only().nodes()).containsExactly("g-1");
    }

    @Test
    void theRoomThatSuchANodeNeedsIsNamedAndPaidFor() {
        group.bounds(0, 0);
        cluster.group("dear", 0, 9).price(1.5);
        cluster.fill("roomy");
        cluster.run(big("bare").ownedBy(null), "g-1");

        Recommendation advice = only();

        assertThat(advice.newNodes()).isEqualTo(Map.of("dear", 1));
        assertThat(advice.summary()).isEqualTo("1 change frees 1 node, and costs about 365 EUR more a month.");
    }

    private Recommendation only() {
        List<Recommendation> items = recommendations();
        assertThat(items).hasSize(1);
        return items.get(0);
    }

    private List<Recommendation> recommendations(Harm... without) {
        cluster.sandbox().tick();
        Snapshot snapshot = cluster.snapshot();
        return Recommendations.of(snapshot, SimulationResult.of(snapshot), Currency.getInstance("EUR"), Set.of(without))
                .items();
    }
}
