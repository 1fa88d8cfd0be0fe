package io.plimsoll.engine.scaledown;

import static io.plimsoll.model.reason.ReasonCode.DISRUPTION_BUDGET;
import static io.plimsoll.model.reason.ReasonCode.NOT_UNNEEDED_LONG_ENOUGH;
import static io.plimsoll.model.reason.ReasonCode.OBSERVE_MODE;
import static io.plimsoll.model.reason.ReasonCode.REPLACEABLE;
import static io.plimsoll.model.reason.ReasonCode.REPLACEMENT;
import static io.plimsoll.model.reason.ReasonCode.REPLACEMENT_FAILED;
import static io.plimsoll.model.reason.ReasonCode.WAITING_FOR_ROOM;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.policy.Hold;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplacementTest {
    private static final CloudFailure SOLD_OUT = CloudFailure.of(CloudFailure.Kind.STOCK_OUT, "Sold out.");

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod").policy(policy -> policy.replacing(true));
    private final GroupFixture costly = cluster.group("dear", 0, 9).price(0.2).size(1);
    private final GroupFixture spot = cluster.group("spot", 0, 9).price(0.07);
    private final Workload web = cluster.run(app("web").cpu(3.6), "dear-1");

    @Test
    void aReplacementWhosePartnerAlternatesIsMadeInTheEnd() {
        costly.size(2);
        spot.of(GroupFixture.node(8, 32)).price(0.3).bounds(0, 1);
        cluster.run(web, "dear-2", "dear-3");

        for (int turn = 0; turn < 12; turn++) {
            Workload visitor = cluster.run(app("visitor-" + turn).cpu(0.3), "dear-" + (1 + turn % 3));
            world.minutes(3);
            cluster.deploy(visitor, 0);
        }

        assertThat(spot.target()).isOne();
    }

    @Test
    void onDemandGoesBackToSpotOnceTheNewNodeIsUsable() {
        spot.slice().bootIn(Duration.ofMinutes(3));
        world.minutes(9);
        assertThat(cluster.latest().why("dear-1")).contains(REPLACEABLE, NOT_UNNEEDED_LONG_ENOUGH);
        assertThat(world.interceptor().writes()).isEmpty();

        world.minutes(3);
        assertThat(cluster.latest().why("dear-1")).containsExactly(REPLACEMENT, WAITING_FOR_ROOM);
        assertThat(world.interceptor().writes())
                .map(CallInterceptor.Call::method)
                .containsExactly("grow");

        world.minutes(3);
        assertThat(cluster.nodes()).containsExactly("spot-1");
        assertThat(cluster.ready(web)).isOne();
        assertThat(cluster.history())
                .flatMap(DecisionRecord::actions)
                .hasSize(2)
                .allSatisfy(
                        action -> assertThat(action.reasons())
                                .map(Reason::message)
                                .containsExactly(
                                        "Node dear-1 is replaced by 1 node of group spot, which saves 0.13 of 0.2 an hour (65%)."));
    }

    @Test
    void severalNodesAreReplacedByOneAndNothingMovesAfterwards() {
        spot.of(GroupFixture.node(12, 48)).price(0.45);
        costly.size(2);
        cluster.run(web, "dear-2", "dear-3");
        cluster.sandbox().maxUnavailable("web", web, 1);

        world.until(() -> {
            assertThat(cluster.ready(web)).isGreaterThanOrEqualTo(2);
            assertThat(cluster.closedNodes()).hasSizeLessThan(2);
            return costly.target() == 0;
        });
        idleFor(Duration.ofHours(3));

        assertThat(cluster.nodes()).containsExactly("spot-1");
        assertThat(world.interceptor().count("grow")).isOne();
        assertThat(world.interceptor().count("evict")).isEqualTo(3);
    }

    @Test
    void oneLargeNodeIsReplacedByAsManySmallOnesAsItsPodsNeed() {
        spot.of(GroupFixture.node(2, 8)).price(0.04);
        cluster.deploy(web, 0);
        Workload small = cluster.run(app("small").cpu(1.2), "dear-1", "dear-1", "dear-1");

        world.minutes(13);

        assertThat(cluster.nodes()).containsExactly("spot-1", "spot-2", "spot-3");
        assertThat(cluster.ready(small)).isEqualTo(3);
    }

    @Test
    void aCheaperGroupWithoutStockCostsNoEvictionAndIsAskedLessAndLessOften() {
        costly.size(2);
        cluster.run(web, "dear-2", "dear-3");
        spot.slice().failLaunches(SOLD_OUT);

        idleFor(Duration.ofHours(24));

        assertThat(cluster.nodes()).containsExactly("dear-1", "dear-2", "dear-3");
        assertThat(cluster.operations(ActionType.DRAIN)).isEmpty();
        assertThat(spot.target()).isZero();
        assertThat(world.interceptor().count("grow")).isEqualTo(5);
        assertThat(cluster.latest().reason("dear-1", REPLACEMENT_FAILED).message())
                .contains("Sold out.");

        spot.slice().failLaunches(null);
        spot.clearBackoff();
        world.until(() -> costly.target() == 0);
    }

    @Test
    void theNextCheapestGroupStepsInForOneWithoutStock() {
        spot.slice().failLaunches(SOLD_OUT);
        cluster.group("reserved", 0, 9).price(0.12);

        world.minutes(25);

        assertThat(cluster.nodes()).containsExactly("reserved-1");
    }

    @Test
    void nothingIsEvictedIfRealPodsTakeTheNewNode() {
        world.until(() -> spot.target() == 1);
        Workload urgent = cluster.deploy(big("urgent"), 1);

        idleFor(Duration.ofHours(6));

        assertThat(cluster.ready(urgent)).isOne();
        assertThat(world.interceptor().writes())
                .map(CallInterceptor.Call::method)
                .containsExactly("grow");
        assertThat(cluster.latest().reason("dear-1", REPLACEMENT_FAILED).message())
                .contains("fits on no node");
    }

    @Test
    void theNewNodeIsKeptWhileAPdbRecoversAndGoesIfThatTakesTooLong() {
        cluster.policy(PolicyFixture::noUnneededWait);
        cluster.sandbox().maxUnavailable("web", web, 1);
        world.until(() -> spot.target() == 1);
        // A replica that does not get ready leaves the PDB no eviction.
        cluster.sandbox()
                .pods()
                .update(
                        cluster.sandbox().pods().of(web).get(0),
                        new PodStatus(PodStatus.Phase.BOUND, "dear-1", null, null));
        cluster.sandbox().nodes().setReady("dear-1", false);

        world.minutes(14);
        assertThat(cluster.latest().why("spot-1")).containsExactly(REPLACEMENT);
        assertThat(cluster.latest().why("dear-1")).containsExactly(REPLACEMENT, DISRUPTION_BUDGET);

        world.minutes(4);
        assertThat(cluster.nodes()).containsExactly("dear-1");
        assertThat(world.interceptor().count("evict")).isZero();
    }

    @Test
    void aNewNodeThatIsSmallerThanPromisedIsGivenBack() {
        spot.slice().bootAs(GroupFixture.node(3, 16));

        idleFor(Duration.ofHours(14));

        assertThat(cluster.nodes()).containsExactly("dear-1");
        assertThat(world.interceptor().count("grow")).isOne();
        assertThat(world.interceptor().count("evict")).isZero();
    }

    @Test
    void aStartupTaintDelaysTheDrain() {
        NodeTemplate starting =
                GroupFixture.tainted(GroupFixture.NODE, "node.cloudprovider.kubernetes.io/uninitialized");
        spot.slice().bootAs(starting);
        world.minutes(20);
        assertThat(world.interceptor().writes())
                .map(CallInterceptor.Call::method)
                .containsExactly("grow");

        cluster.mark("spot-1", false, null);
        world.minutes(1);
        assertThat(cluster.nodes()).containsExactly("spot-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"blocker", "minimum", "hold", "observe", "off"})
    void whatChangesWhileTheNewNodeBootsCallsTheReplacementOff(String change) {
        world.until(() -> spot.target() == 1);
        switch (change) {
            case "blocker" -> cluster.run(app("bare").ownedBy(null), "dear-1");
            case "minimum" -> costly.bounds(1, 9);
            case "hold" ->
                cluster.putOnHold(new Hold(
                        "freeze", Hold.Stops.REMOVAL, "Incident", world.now().plusSeconds(1200)));
            case "observe" -> costly.mode(Mode.OBSERVE);
            default -> cluster.policy(policy -> policy.replacing(false));
        }

        idleFor(Duration.ofMinutes(40));

        assertThat(cluster.nodes()).containsExactly("dear-1");
        assertThat(world.interceptor().count("evict")).isZero();
    }

    @Test
    void observingShowsThePurchaseAndWritesNothing() {
        cluster.mode(Mode.OBSERVE);

        idleFor(Duration.ofMinutes(30));

        assertThat(cluster.latest().does()).containsExactly("spot +1");
        assertThat(cluster.latest().why("dear-1")).contains(REPLACEMENT, OBSERVE_MODE);
        assertThat(world.interceptor().writes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0.1, 10", "0.15, 30", "0.18, 90"})
    void theSmallerTheSavingTheLongerItMustHaveBeenPossible(double price, int minutes) {
        spot.price(price);

        idleFor(Duration.ofMinutes(minutes - 1));
        assertThat(spot.target()).isZero();

        idleFor(Duration.ofMinutes(3));
        assertThat(spot.target()).isOne();
    }

    @Test
    void theOldNodeIsSoftlyTaintedWhileTheNewOneBoots() {
        spot.slice().bootIn(Duration.ofMinutes(3));
        world.minutes(9);
        assertThat(softlyTainted()).isEmpty();

        world.minutes(2);
        assertThat(softlyTainted()).containsExactly("dear-1");
    }

    @Test
    void theFreeRoomThatAReplacementCountsOnIsKeptForIt() {
        cluster.policy(PolicyFixture::noUnneededWait);
        spot.of(GroupFixture.node(2, 8)).price(0.04).slice().bootIn(Duration.ofMinutes(10));
        cluster.group("paid", 1, 1).size(1).price(0.01);
        cluster.run(app("anchor").cpu(2).ownedBy(null), "paid-1");
        cluster.deploy(web, 0);
        Workload halves = cluster.run(app("halves").cpu(1.8), "dear-1", "dear-1");
        world.until(() -> spot.target() > 0);
        cluster.group("other", 0, 1).size(1).price(0.01);
        cluster.run(app("rival").cpu(1.5), "other-1");

        world.minutes(15);

        assertThat(cluster.nodes()).contains("spot-1").doesNotContain("dear-1", "spot-2");
        assertThat(cluster.ready(halves)).isEqualTo(2);
    }

    @Test
    void aReplacementThatRisingLoadSpoiledIsTriedAgainOnceTheLoadHasFallen() {
        world.until(() -> spot.target() == 1);
        Workload urgent = cluster.deploy(big("urgent"), 1);
        idleFor(Duration.ofMinutes(20));
        assertThat(cluster.latest().why("dear-1")).contains(REPLACEMENT_FAILED);
        cluster.deploy(urgent, 0);
        cluster.run(app("tenant").cpu(1).ownedBy(null), "spot-1");

        idleFor(Duration.ofMinutes(30));

        assertThat(cluster.nodes()).containsExactly("spot-1", "spot-2");
    }

    @Test
    void buildsThatComeAndGoAreNoFallInLoad() {
        world.until(() -> spot.target() == 1);
        cluster.deploy(big("urgent"), 1);
        cluster.group("ci", 1, 1)
                .of(GroupFixture.tainted(GroupFixture.NODE, "ci"))
                .size(1);
        idleFor(Duration.ofMinutes(20));
        Workload build = cluster.run(
                app("build").cpu(4).ownedBy(null).runningToCompletion().tolerating("ci"), "ci-1");
        world.minutes(3);

        cluster.deploy(build, 0);
        world.minutes(3);

        assertThat(cluster.sandbox().pods().of(build)).isEmpty();

        assertThat(cluster.latest().why("dear-1")).contains(REPLACEMENT_FAILED);
    }

    private List<String> softlyTainted() {
        return cluster.sandbox().nodes().all().stream()
                .filter(node -> node.marks().deletionCandidate())
                .map(Node::name)
                .toList();
    }

    /** Runs with few passes, so that hours of virtual time cost little. */
    private void idleFor(Duration time) {
        cluster.policy(policy -> policy.scanEvery(Duration.ofMinutes(1)));
        world.runTo(world.now().plus(time));
    }
}
