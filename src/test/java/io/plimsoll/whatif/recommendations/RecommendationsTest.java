package io.plimsoll.whatif.recommendations;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.simulations.SimulationView;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudBoundSettings;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.EvictionSettings.Consent;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecommendationsTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @Test
    void twoBudgetsThatOnlyWorkTogetherAreOneRecommendationAndKeepTheirPromise() {
        cluster.group("g", 1, 9).size(4).price(0.196);
        Workload dns = cluster.run(app("dns").in("kube-system"), "g-1", "g-2", "g-3", "g-4");
        Workload metrics = cluster.run(app("metrics").in("kube-system"), "g-1", "g-2", "g-3", "g-4");

        Recommendation both = only();

        assertThat(both.summary()).isEqualTo("2 PodDisruptionBudgets free 3 nodes, about 429 EUR a month.");
        assertThat(both.savings())
                .isEqualTo(new Savings(new BigDecimal("0.588"), new BigDecimal("429.24"), "EUR", false));
        assertThat(both.manifest().split("---\n")).hasSize(2);
        assertThat(recommendations().warnings()).isEmpty();

        cluster.sandbox().maxUnavailable("dns", dns, 1);
        cluster.sandbox().maxUnavailable("metrics", metrics, 1);
        world.minutes(45);
        assertThat(cluster.nodes()).hasSize(4 - both.nodeCount());
    }

    @Test
    void nodesThatWouldGoAnywayAreNotCountedAndFixesThatFreeNothingAreNotAskedFor() {
        cluster.group("g", 0, 9).size(4).price(1);
        cluster.run(app("one").cpu(1).ownedBy(null), "g-1");
        cluster.run(app("two").cpu(2).ownedBy(null), "g-2");

        assertThat(recommendations().items())
                .extracting(RecommendationsTest::gist)
                .containsExactly("[Pod default/one-1] free [g-1]", "[Pod default/two-2] free [g-2]");
    }

    @Test
    void aNodeThatGoesInsteadOfAnotherIsNoGain() {
        cluster.group("g", 0, 9).size(2);
        cluster.run(app("bare").ownedBy(null), "g-1");
        cluster.run(app("web").cpu(1), "g-2");

        assertThat(recommendations().items()).isEmpty();
    }

    @Test
    void aNodeWithAReasonThatNothingMendsIsLeftOut() {
        groupBesideARoomyNode(2);
        cluster.run(app("bare").ownedBy(null), "g-1", "g-2");
        cluster.run(app("device").withUnsimulated("a device claim"), "g-2");

        assertThat(only().commands())
                .containsExactly(
                        "kubectl annotate pod/bare-1 -n default cluster-autoscaler.kubernetes.io/safe-to-evict=true --overwrite");
    }

    @Test
    void marksComeOffBeforeOthersGoOnAndReplicasAreOneChange() {
        groupBesideARoomyNode(2);
        cluster.run(app("cache").withLocalVolume("data").consent(Consent.NEVER), "g-1", "g-2");

        Recommendation found = only();

        assertThat(found.nodes()).containsExactly("g-1", "g-2");
        assertThat(found.changes())
                .extracting(Recommendation.Change::mends)
                .containsExactly(List.of(ReasonCode.DO_NOT_EVICT), List.of(ReasonCode.LOCAL_STORAGE));
        assertThat(found.commands())
                .map(command -> command.substring(command.indexOf("safe-to-evict")))
                .containsExactly(
                        "safe-to-evict-",
                        "safe-to-evict-",
                        "safe-to-evict=true --overwrite",
                        "safe-to-evict=true --overwrite");
    }

    @Test
    void aNodeThatOptedOutIsFreedByRemovingItsAnnotation() {
        groupBesideARoomyNode(1);
        cluster.mark("g-1", false, "karpenter.sh/do-not-disrupt=true");

        assertThat(only().commands()).containsExactly("kubectl annotate node/g-1 karpenter.sh/do-not-disrupt-");
    }

    @Test
    void overlappingBudgetsAreUntangledAndTheOneThatStaysIsLoosened() {
        groupBesideARoomyNode(1);
        Workload web = cluster.run(app("web"), "g-1");
        cluster.sandbox().minAvailable("one", web, 1);
        cluster.sandbox().minAvailable("two", web, 1);

        assertThat(summaries(only()))
                .map(summary -> summary.substring(0, summary.indexOf(" That means downtime")))
                .containsExactly(
                        "Delete PodDisruptionBudget default/two. Each of its pods has another budget.",
                        "Change PodDisruptionBudget default/one to maxUnavailable 1.");
    }

    @Test
    void aBudgetOverUnhealthyPodsPromisesNothing() {
        groupBesideARoomyNode(1);
        Workload dns = cluster.run(app("dns").in("kube-system").startsIn(Duration.ofHours(1)), "g-1");
        cluster.deploy(dns, 2);
        cluster.sandbox().tick();

        assertThat(recommendations().items()).isEmpty();
    }

    @Test
    void aMinimumIsLoweredNoFurtherThanNodesCanGo() {
        cluster.group("g", 5, 9).size(5);
        cluster.fill("g-1", "g-2");

        Recommendation found = only();

        assertThat(summaries(found))
                .containsExactly("Lower minSize of NodeGroup g from 5 to 2. More bursts then wait for a new node.");
        assertThat(found.nodes()).containsExactly("g-3", "g-4", "g-5");
    }

    @Test
    void aCloudsMinimumComesWithTheCommandThatLowersItAsFarAsIsSaid() {
        cluster.group("g", 0, 9).size(5);
        cluster.fill("g-1", "g-2");
        Snapshot free = cluster.snapshot();
        NodeGroup group = free.groups().get(0);
        var setting = new CloudBoundSettings.Setting("its least size", "cloud set --min=");
        CloudGroup bounded = group.cloud()
                .listing()
                .withBounds(new Bounds(5, 9))
                .withBoundSettings(new CloudBoundSettings(setting, setting));
        List<NodeGroup> groups = List.of(new NodeGroup(
                group.settings(), new CloudView(bounded, group.cloud().listedAt(), null)));
        Snapshot snapshot = new Snapshot(
                free.now(),
                free.settings(),
                free.cluster(),
                free.problems(),
                groups,
                free.operations(),
                free.memory(),
                free.watchedUntil(),
                free.allowances(),
                List.of(),
                List.of());

        Recommendation found = Recommendations.of(snapshot, SimulationResult.of(snapshot), Currency.getInstance("EUR"))
                .items()
                .get(0);

        assertThat(found.changes().get(0).summary()).contains("from 5 to 2, in the cloud too: its least size.");
        assertThat(found.commands()).containsExactly("cloud set --min=2");
    }

    @Test
    void aMinimumThatOnlyAnotherFixWouldReachIsOfferedWithIt() {
        cluster.policy(PolicyFixture::noScaleDown).group("g", 2, 9).size(3);
        cluster.fill("g-1");

        assertThat(recommendations().items())
                .map(RecommendationsTest::summaries)
                .containsExactly(
                        List.of(
                                "Set scaleDown.enabled to true for NodeGroup g.",
                                "Lower minSize of NodeGroup g from 2 to 1. More bursts then wait for a new node."),
                        List.of("Set scaleDown.enabled to true for NodeGroup g."));
        assertThat(recommendations().items()).map(Recommendation::nodeCount).containsExactly(2, 1);
    }

    @Test
    void aSpreadWorkloadIsToldToHonourTaints() {
        cluster.group("g", 4, 9).size(5);
        cluster.run(app("web").cpu(0.1).spreadOver(Node.HOSTNAME_LABEL, false), "g-1", "g-2", "g-3", "g-4", "g-5");

        assertThat(recommendations().items())
                .filteredOn(item -> item.changes().size() == 1)
                .singleElement()
                .satisfies(item -> {
                    assertThat(item.changes().get(0).summary()).contains("nodeTaintsPolicy: Honor");
                    assertThat(item.nodeCount()).isOne();
                });
    }

    @Test
    void whatReplacingWouldSaveIsShownUntilItIsTurnedOnAndKeepsItsPromise() {
        cluster.group("dear", 0, 9).size(2).price(0.2);
        cluster.group("spot", 0, 9).price(0.07);
        cluster.run(app("web").cpu(3.6), "dear-1", "dear-2");

        Recommendation found = only();

        assertThat(found.summary()).isEqualTo("Replacing 2 nodes by 2 of group spot saves about 190 EUR a month.");
        assertThat(summaries(found)).containsExactly("Set scaleDown.replace to true for NodeGroup dear.");
        assertThat(found.nodes()).containsExactly("dear-1", "dear-2");
        assertThat(found.newNodes()).isEqualTo(Map.of("spot", 2));

        cluster.policy(policy -> policy.replacing(true));
        assertThat(recommendations().items()).isEmpty();
        world.minutes(15);
        assertThat(cluster.nodes()).containsExactly("spot-1", "spot-2");
    }

    @Test
    void aReplacementThatRestsOnEstimatesAsksForPrices() {
        cluster.group("large", 0, 9).of(GroupFixture.node(16, 64)).size(1);
        cluster.group("small", 0, 9);
        cluster.run(app("web").cpu(2), "large-1");

        Recommendation found = only();

        assertThat(found.savings().estimated()).isTrue();
        assertThat(found.changes())
                .filteredOn(change -> change.mends().contains(ReasonCode.PRICE_UNKNOWN))
                .map(change -> change.subject().name())
                .containsExactly("large", "small");
    }

    @Test
    void anEstimateIsCalledOne() {
        cluster.group("g", 1, 9).size(1);

        assertThat(only().savings().estimated()).isTrue();
        assertThat(only().summary()).isEqualTo("1 change frees 1 node, an estimated 149 EUR a month.");
        assertThat(recommendations().warnings()).singleElement().asString().contains("hourlyPrice");
    }

    @Test
    void aSearchThatIsCutShortSaysSoAndHasTriedAllFixesAndTheMostValuableFirst() {
        groupBesideARoomyNode(50);
        cluster.group("x", 0, 9).size(1).price(9);
        cluster.nodes().stream()
                .filter(node -> !node.equals("roomy"))
                .forEach(node -> cluster.run(app(node).ownedBy(null), node));

        Recommendations found = recommendations();

        assertThat(found.items()).hasSize(40);
        assertThat(found.untried()).isEqualTo(12);
        assertThat(found.warnings()).singleElement().asString().contains("cut short after 40 simulations");
        assertThat(found.items().get(0).nodeCount()).isEqualTo(51);
        assertThat(found.items().get(1).nodes()).containsExactly("x-1");
    }

    @Test
    void aSimulationCarriesThemWithTheirWarnings() {
        cluster.group("g", 1, 9).size(1);

        SimulationView simulation = SimulationView.of(cluster.snapshot(), List.of(), Currency.getInstance("EUR"));

        assertThat(simulation.recommendations()).containsExactly(only());
        assertThat(simulation.warnings())
                .isNotEmpty()
                .isEqualTo(recommendations().warnings());
    }

    @Test
    void aSimulationSaysThatTheJobsOnANodeThatGoesAreFirstWaitedFor() {
        groupBesideARoomyNode(2);
        cluster.run(app("retried").job(JobRetries.DEFAULT), "g-1");
        cluster.run(app("once").job(JobRetries.limitedTo(0)), "g-2");

        SimulationView simulation = SimulationView.of(cluster.snapshot(), List.of(), Currency.getInstance("EUR"));

        assertThat(simulation.nodeGroups().get(0).removed()).isOne();
        assertThat(simulation.recommendations()).isEmpty();
        assertThat(simulation.warnings()).singleElement().asString().contains("1 pod of Jobs", "up to 1h");
    }

    private void groupBesideARoomyNode(int size) {
        cluster.group("g", 0, 99).size(size).price(1);
        cluster.sandbox().nodes().add("roomy", "", GroupFixture.NODE, Duration.ZERO);
    }

    private Recommendations recommendations() {
        Snapshot snapshot = cluster.snapshot();
        return Recommendations.of(snapshot, SimulationResult.of(snapshot), Currency.getInstance("EUR"));
    }

    private Recommendation only() {
        List<Recommendation> items = recommendations().items();
        assertThat(items).hasSize(1);
        return items.get(0);
    }

    private static List<String> summaries(Recommendation item) {
        return item.changes().stream().map(Recommendation.Change::summary).toList();
    }

    private static String gist(Recommendation item) {
        return item.changes().stream().map(Recommendation.Change::subject).toList() + " free " + item.nodes();
    }
}
