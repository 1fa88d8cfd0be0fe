package io.plimsoll.planning.disruption.cause;

import static io.plimsoll.model.reason.ReasonCode.ABOVE_THRESHOLD;
import static io.plimsoll.model.reason.ReasonCode.AT_MAX_SIZE;
import static io.plimsoll.model.reason.ReasonCode.DRAIN_LIMIT_REACHED;
import static io.plimsoll.model.reason.ReasonCode.LIMIT_REACHED;
import static io.plimsoll.model.reason.ReasonCode.NO_ROOM_ELSEWHERE;
import static io.plimsoll.model.reason.ReasonCode.OUTSIDE_EVICTION_WINDOW;
import static io.plimsoll.model.reason.ReasonCode.PRICE_UNKNOWN;
import static io.plimsoll.model.reason.ReasonCode.REPLACEABLE;
import static io.plimsoll.model.reason.ReasonCode.REPLACEMENT;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.journal.codec.SnapshotCodec;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.policy.BudgetAllowance;
import io.plimsoll.model.policy.Hold;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Usage;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.Planner;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.testing.simulation.Windows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CheaperNodeTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod")
            .policy(policy -> policy.replacing(true).noUnneededWait().parallelDrains(100));
    private final GroupFixture dear = cluster.group("dear", 0, 900).price(0.2);
    private final GroupFixture spot = cluster.group("spot", 0, 900).price(0.07);
    private final Workload web = app("web").cpu(3.6);

    @Test
    void nothingIsLookedForUnlessItIsTurnedOn() {
        cluster.policy(policy -> policy.replacing(false));
        busy(1);

        assertThat(cluster.plan().does()).isEmpty();
        assertThat(cluster.plan().why("dear-1")).containsExactly(ABOVE_THRESHOLD, NO_ROOM_ELSEWHERE);
    }

    @Test
    void theSavingMustReachTheMinimum() {
        busy(1);

        spot.price(0.181);
        assertThat(cluster.plan().does()).isEmpty();
        spot.price(0.18);
        assertThat(cluster.plan().does()).containsExactly("spot +1");
        cluster.policy(policy -> policy.minSavings(0));
        spot.price(0.2);
        assertThat(cluster.plan().does()).isEmpty();
    }

    @Test
    void theSavingIsOfTheNodesThatThePodsReallyTake() {
        dear.size(1);
        cluster.run(app("pair").cpu(1.8).oneAtMostPer(Node.HOSTNAME_LABEL), "dear-1", "dear-1");

        assertThat(cluster.plan().does()).containsExactly("spot +2");
        spot.price(0.1);
        assertThat(cluster.plan().does()).isEmpty();
    }

    @Test
    void anEstimateReplacesNothing() {
        busy(1);
        spot.bounds(0, 0);
        cluster.group("unpriced", 0, 9).of(GroupFixture.node(4, 4));

        assertThat(cluster.plan().does()).isEmpty();
        assertThat(cluster.plan().reason("dear-1", PRICE_UNKNOWN).subject().name())
                .isEqualTo("unpriced");
    }

    @Test
    void aPreferredGroupIsNotLeftForALesserOneAndWinsAmongCheaperOnes() {
        busy(1);
        dear.priority(1);
        assertThat(cluster.plan().does()).isEmpty();

        spot.priority(1);
        cluster.group("reserved", 0, 9).price(0.15).priority(2);
        assertThat(cluster.plan().does()).containsExactly("reserved +1");
    }

    @Test
    void bothGroupsKeepTheirBounds() {
        busy(5);

        dear.bounds(2, 9);
        assertThat(cluster.plan().does()).containsExactly("spot +3");
        spot.bounds(0, 2);
        assertThat(cluster.plan().does()).containsExactly("spot +2");
        assertThat(cluster.plan().why("dear-5")).contains(AT_MAX_SIZE);
    }

    @Test
    void oldAndNewNodesTogetherStayWithinLimitsAndBudgets() {
        busy(3);
        Limits four = new Limits(4, Resources.NONE, null);
        Snapshot underBudget =
                cluster.snapshot().withAllowances(List.of(new BudgetAllowance("team", four, Usage.NONE)));
        assertThat(Planner.plan(underBudget).actions()).map(Action::count).containsExactly(1);

        cluster.policy(policy -> policy.limits(four));
        assertThat(cluster.plan().does()).containsExactly("spot +1");
        assertThat(cluster.plan().why("dear-3")).contains(LIMIT_REACHED);
    }

    @Test
    void noMoreNodesAreReplacedAtOnceThanMayBeDrained() {
        busy(5);
        cluster.policy(policy -> policy.parallelDrains(2));

        assertThat(cluster.plan().does()).containsExactly("spot +2");
        assertThat(cluster.plan().why("dear-5")).contains(REPLACEABLE, DRAIN_LIMIT_REACHED);
    }

    @Test
    void aBlockedNodeOrOneWhosePodsWantItsGroupStays() {
        dear.of(GroupFixture.labelled(GroupFixture.NODE, "pool", "dear"));
        busy(3);
        cluster.run(app("bare").ownedBy(null), "dear-1");
        cluster.run(app("picky").selecting("pool", "dear"), "dear-2");

        assertThat(cluster.plan().does()).containsExactly("spot +1");
        assertThat(cluster.plan().why("dear-3")).contains(REPLACEMENT);
    }

    @Test
    void nothingIsBoughtOutsideTheEvictionWindowsOrUnderAHold() {
        busy(1);
        for (Hold.Stops stops : Hold.Stops.values()) {
            cluster.putOnHold(new Hold("freeze", stops, "Incident", null));
            world.seconds(15);
        }
        cluster.policy(policy -> policy.evictingOnly(Windows.daily("02:00", "04:00")));
        cluster.putOnHold();
        world.seconds(15);

        assertThat(world.interceptor().writes()).isEmpty();
        assertThat(cluster.latest().why("dear-1")).contains(REPLACEABLE, OUTSIDE_EVICTION_WINDOW);
    }

    @Test
    void anActiveGroupBuysNothingForAnObservedOneNorCountsOnIt() {
        busy(1);

        dear.mode(Mode.OBSERVE);
        assertThat(cluster.plan().does()).isEmpty();
        dear.mode(Mode.ACTIVE);
        spot.mode(Mode.OBSERVE);
        assertThat(cluster.plan().does()).isEmpty();
    }

    @Test
    void nodesAreReplacedInTheirOwnZone() {
        dear.inZones("a", "b");
        spot.inZones("a");
        busy(2);

        PassResult planned = cluster.plan();

        assertThat(planned.does()).containsExactly("spot-a +2");
        assertThat(planned.why("dear-a-2")).contains(REPLACEMENT);
        assertThat(planned.why("dear-b-1")).doesNotContain(REPLACEMENT);
    }

    @Test
    void theSearchIsBoundedAndStillReachesNodesBehindHopelessOnes() {
        spot.price(0.15);
        dear.size(120);
        // Arithmetic cannot tell that these need a new node each.
        Workload loners = app("loners").cpu(0.13).onHostPort(80);
        Workload filler = app("filler").cpu(0.13);
        for (String node : cluster.nodes()) {
            boolean hopeless = node.compareTo("dear-5") < 0;
            IntStream.range(0, 30).forEach(i -> cluster.run(hopeless && i < 2 ? loners : filler, node));
        }
        List<Integer> bought = new ArrayList<>();
        for (int minute = 0; minute < 6; minute++) {
            world.skipTo(world.now().plusSeconds(60));
            bought.add(cluster.plan().actions().stream().mapToInt(Action::count).sum());
        }

        assertThat(bought)
                .as("of the 55 nodes that could be replaced")
                .allMatch(count -> count < 40)
                .anyMatch(count -> count > 0);
    }

    @Test
    void aReplacementIsStoredAsItWasDecided() {
        busy(1);
        Snapshot before = cluster.snapshot();
        Snapshot after = before.withMemory(Planner.plan(before).memory());

        assertThat(SnapshotCodec.decode(SnapshotCodec.encode(after))
                        .memory()
                        .savings()
                        .replacements())
                .hasSize(1)
                .isEqualTo(after.memory().savings().replacements());
    }

    @Test
    void freeRoomOnNodesThatStayMakesTheReplacementSmaller() {
        dear.of(GroupFixture.node(8, 32)).size(1);
        cluster.run(
                app("small").cpu(1).memoryGib(1),
                Collections.nCopies(6, "dear-1").toArray(String[]::new));
        assertThat(cluster.plan().does()).containsExactly("spot +2");

        spot.size(1);
        cluster.run(app("anchor").cpu(2).ownedBy(null), "spot-1");
        assertThat(cluster.plan().does()).containsExactly("spot +1");
    }

    @Test
    void enoughIsBoughtForASchedulerThatSpreadsPods() {
        spot.price(0.05);
        dear.of(GroupFixture.node(8, 32)).size(1);
        // Two nodes could hold these as 2 + 2 and 1.3 + 1.3 + 1.3, but the scheduler gives each a large one.
        cluster.run(app("large").cpu(2), "dear-1", "dear-1");
        cluster.run(app("medium").cpu(1.3), "dear-1", "dear-1", "dear-1");

        assertThat(cluster.plan().does()).containsExactly("spot +3");
    }

    @Test
    void aNodeThatIsToTakeAnUnneededNodesPodsIsReplacedAfterThat() {
        dear.size(2);
        cluster.run(app("main").cpu(0.9), "dear-1", "dear-1", "dear-1", "dear-2");

        PassResult planned = cluster.plan();

        assertThat(planned.does()).containsExactly("drain dear-2");
        assertThat(planned.why("dear-1")).contains(REPLACEABLE, ReasonCode.WAITING_FOR_ROOM);
    }

    private void busy(int nodesPerSlice) {
        dear.size(nodesPerSlice);
        cluster.run(web, cluster.nodes().toArray(String[]::new));
    }
}
