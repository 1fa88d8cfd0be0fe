package io.plimsoll.planning.price;

import static io.plimsoll.sandbox.SandboxAccount.onDemand;
import static io.plimsoll.sandbox.SandboxAccount.spot;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.journal.codec.SnapshotCodec;
import io.plimsoll.journal.report.ClusterFigures;
import io.plimsoll.journal.report.HourlyCost;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.policy.BudgetAllowance;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Usage;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceSource;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.Planner;
import io.plimsoll.sandbox.SandboxAccount;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.PriceSettingsFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PriceResolverTest {
    private static final Offering M5 = onDemand("m5.xlarge");
    private static final Offering M6 = onDemand("m6i.xlarge");
    private static final String TYPE = "node.kubernetes.io/instance-type";

    private final Simulation world = new Simulation();
    private final SandboxAccount account = world.account().charges(M5, 0.2).charges(M6, 0.3);
    private final ClusterFixture cluster = world.cluster("prod");
    private final GroupFixture web = cluster.group("web", 0, 20).launching(M5);

    @Test
    void theUsersPriceComesBeforeTheAccountsListThenTheCloudsThenAnEstimate() {
        web.size(1);
        assertThat(cluster.plan().nodePrice("web-1")).isEqualTo("0.2 CLOUD");
        assertThat(cluster.plan().node("web-1").price().fetchedAt()).isEqualTo(world.now());

        cluster.pricedBy(PriceSettingsFixture.NO_FETCHES);
        assertThat(cluster.plan().nodePrice("web-1")).isEqualTo("0.204 ESTIMATE");

        cluster.pricedBy(PriceSettingsFixture.listing("m5.xlarge", 0.15));
        assertThat(cluster.plan().nodePrice("web-1")).isEqualTo("0.15 PRICE_LIST");

        web.price(0.5);
        assertThat(cluster.plan().nodePrice("web-1")).isEqualTo("0.5 USER");
        assertThat(cluster.plan().groupPrice("web")).isEqualTo("0.5 USER");
    }

    @Test
    void aDiscountOnDemandCanMakeSpotTheDearerChoice() {
        account.charges(spot("m5.xlarge", "a"), 0.15);
        cluster.group("spot", 0, 20).launching(spot("m5.xlarge", "a"));
        cluster.deploy(big("job"), 1);
        assertThat(cluster.plan().does()).containsExactly("spot +1");

        cluster.pricedBy(PriceSettingsFixture.discount(0.4));

        assertThat(cluster.plan().does()).containsExactly("web +1");
        assertThat(cluster.plan().groupPrice("web")).isEqualTo("0.12 CLOUD");
        assertThat(cluster.plan().groupPrice("spot")).isEqualTo("0.15 CLOUD");
    }

    @Test
    void aGroupOfMixedTypesIsPlannedAtTheirMeanAndEachNodeHasItsOwnPrice() {
        web.size(1).launching(M6, M5).size(2);

        PassResult plan = cluster.plan();

        assertThat(plan.groupPrice("web")).isEqualTo("0.25 CLOUD");
        assertThat(List.of(plan.nodePrice("web-1"), plan.nodePrice("web-2"))).containsExactly("0.2 CLOUD", "0.3 CLOUD");
        assertThat(HourlyCost.of(plan.group("web")).hourly()).isEqualByComparingTo("0.8");
    }

    @Test
    void aNodeOfAnEarlierTypeKeepsItsOwnPriceAndItsGroupsMarket() {
        account.charges(spot("m5.xlarge", "a"), 0.05).charges(spot("m6i.xlarge", "a"), 0.08);
        web.launching(spot("m5.xlarge", "a")).size(1).launching(spot("m6i.xlarge", "a"));

        assertThat(cluster.plan().nodePrice("web-1")).isEqualTo("0.05 CLOUD");
        assertThat(cluster.plan().groupPrice("web")).isEqualTo("0.08 CLOUD");
    }

    @Test
    void aTypeWithoutAPriceLeavesItsGroupToAnEstimateButAZoneWithoutOneDoesNot() {
        account.charges(spot("m5.xlarge", "a"), 0.05);
        web.launching(spot("m5.xlarge", "a"), spot("m5.xlarge", "b"));
        assertThat(cluster.plan().groupPrice("web")).isEqualTo("0.05 CLOUD");
        assertThat(cluster.plan().condition("web", "Priced").status()).isEqualTo(Condition.TRUE);

        web.launching(M5, onDemand("brand.new"));

        assertThat(cluster.plan().groupPrice("web")).endsWith("ESTIMATE");
        assertThat(cluster.plan().condition("web", "Priced").message())
                .isEqualTo("The cloud gives no on-demand price for brand.new.");
    }

    @Test
    void unmanagedNodesArePricedByTheirLabelsAndCountInTheClustersCost() {
        account.charges(spot("m6i.xlarge", "b"), 0.07);
        unmanaged("plain", "aws:///a/i-1", Map.of(TYPE, "m6i.xlarge"));
        unmanaged(
                "karpenter",
                "aws:///b/i-2",
                Map.of(TYPE, "m6i.xlarge", Node.ZONE_LABEL, "b", "karpenter.sh/capacity-type", "spot"));
        unmanaged("old-label", "", Map.of("beta.kubernetes.io/instance-type", "m5.xlarge"));
        unmanaged("no-type", "aws:///a/i-3", Map.of());
        unmanaged(
                "other-region",
                "aws:///a/i-4",
                Map.of(TYPE, "m5.xlarge", "topology.kubernetes.io/region", "us-east-1"));
        unmanaged("other-cloud", "azure:///vm", Map.of(TYPE, "m6i.xlarge", Node.ZONE_LABEL, "westeurope-1"));

        PassResult plan = cluster.plan();

        assertThat(Stream.of("plain", "karpenter", "old-label", "no-type", "other-region", "other-cloud")
                        .map(plan::nodePrice))
                .containsExactly("0.3 CLOUD", "0.07 CLOUD", "0.2 CLOUD", "none", "none", "none");
        HourlyCost cost = ClusterFigures.of(plan.report()).cost();
        assertThat(cost.hourly()).isEqualByComparingTo("0.57");
        assertThat(cost.unpricedNodes()).isEqualTo(3);
    }

    @Test
    void aCheaperZoneDoesNotDrawAllNewNodes() {
        web.bounds(0, 0);
        for (String zone : List.of("a", "b", "c")) {
            account.charges(spot("m5.xlarge", zone), zone.equals("a") ? 0.05 : 0.08);
            cluster.group("in-" + zone, 0, 20).launching(spot("m5.xlarge", zone));
        }
        cluster.deploy(big("job"), 6);

        assertThat(cluster.plan().does()).containsExactlyInAnyOrder("in-a +2", "in-b +2", "in-c +2");
        assertThat(cluster.plan().groupPrice("in-a")).isEqualTo("0.05 CLOUD");
    }

    @Test
    void anEstimateFollowsTheKnownPricesSoThatACurrencyAloneRanksNoGroupFirst() {
        world.countIn("JPY");
        cluster.pricedBy(PriceSettingsFixture.exchangeRate(150));
        cluster.group("huge", 0, 20).of(GroupFixture.node(64, 256));
        cluster.deploy(big("job"), 1);

        assertThat(cluster.plan().groupPrice("web")).isEqualTo("30 CLOUD");
        assertThat(cluster.plan().groupPrice("huge")).isEqualTo("480 ESTIMATE");
        assertThat(cluster.plan().does()).containsExactly("web +1");
    }

    @Test
    void aCostLimitCountsEachNodeAtItsPriceAndANewOneAtTheDearestThatMayCome() {
        web.size(2).launching(M5, M6);
        cluster.fill("web-1", "web-2");
        cluster.policy(policy -> policy.limits(costing("1.05"))).deploy(big("job"), 9);

        assertThat(cluster.plan().does()).containsExactly("web +2");
    }

    @Test
    void aBudgetCountsTheCloudsPricesUnlessATeamHasSetThem() {
        cluster.deploy(big("job"), 9);
        assertThat(underBudget("0.65").does()).containsExactly("web +3");

        cluster.pricedBy(PriceSettingsFixture.discount(0.5));
        assertThat(underBudget("0.65").does()).containsExactly("web +6");

        cluster.pricedBy(PriceSettingsFixture.discount(0.99).withSetByTeam(true));
        assertThat(underBudget("0.65").does()).isEmpty();
        assertThat(underBudget("0.65").whyPending("job")).contains(ReasonCode.PRICE_UNKNOWN);
    }

    @Test
    void aBudgetCountsATeamsOwnPriceAtNoLessThanTheClouds() {
        cluster.deploy(big("job"), 9);
        web.price(0.1);
        assertThat(underBudget("0.65").does()).containsExactly("web +6");

        web.priceFromTeam(0.0001);
        assertThat(underBudget("0.65").does()).containsExactly("web +3");
    }

    @Test
    void labelsCannotMakeNodesCheaperUnderABudget() {
        account.charges(onDemand("t3.nano"), 0.005);
        web.slice().bootAs(GroupFixture.labelled(GroupFixture.NODE, TYPE, "t3.nano"));
        web.size(3);
        cluster.fill("web-1", "web-2", "web-3");
        cluster.deploy(big("job"), 9);

        assertThat(underBudget("0.65").whyPending("job")).contains(ReasonCode.BUDGET_REACHED);
        assertThat(underBudget("0.65").does()).isEmpty();
    }

    @Test
    void aCheaperTypeAndFalseLabelsDoNotLowerWhatABudgetCountsForTheOldMachines() {
        threeNodesPassedOffAsNano();

        assertThat(countedUnderBudget(remembering())).isEqualByComparingTo("0.6");

        cluster.sandbox().nodes().remove("web-1");
        assertThat(countedUnderBudget(remembering())).isEqualByComparingTo("0.6");

        web.slice().delete(web.slice().listing().machines().get(0).id());
        web.slice().raise(1);
        world.minutes(2);
        assertThat(countedUnderBudget(remembering())).isEqualByComparingTo("0.405");
    }

    @Test
    void aTypeWithoutAPriceDoesNotTakeTheOldMachinesOutOfABudget() {
        threeNodesPassedOffAsNano();
        web.launching(onDemand("brand.new"));
        world.minutes(1);

        assertThat(countedUnderBudget(remembering())).isEqualByComparingTo("0.6");
    }

    @Test
    void falseLabelsDoNotLowerWhatABudgetCountsForAGroupThatCannotBeListed() {
        threeNodesPassedOffAsNano();
        web.bounds(0, 3);
        world.interceptor().before(call -> {
            if (call.is("list")) {
                throw CloudException.refused("No.");
            }
        });
        world.restartAfter(Duration.ofMinutes(1));
        world.minutes(1);

        assertThat(remembering().groups().get(0).cloud().listing()).isNull();
        assertThat(countedUnderBudget(remembering())).isEqualByComparingTo("0.6");
    }

    @Test
    void nodesThatWereBoughtOnDemandKeepThatPriceWhenTheirGroupTurnsToSpot() {
        account.charges(spot("m5.xlarge", "a"), 0.05);
        web.slice()
                .bootAs(GroupFixture.labelled(
                        GroupFixture.labelled(GroupFixture.NODE, TYPE, "m5.xlarge"), Node.ZONE_LABEL, "a"));
        web.size(1).bounds(1, 20);
        world.minutes(1);
        web.launching(spot("m5.xlarge", "a")).bounds(2, 20);
        world.minutes(3);

        assertThat(Stream.of("web-1", "web-2").map(cluster.latest()::nodePrice))
                .containsExactly("0.2 CLOUD", "0.05 CLOUD");
    }

    @Test
    void aGroupThatCannotBeListedStillCountsAtThePriceOfItsNodes() {
        web.size(2).bounds(0, 3);
        Snapshot listed = cluster.snapshot();
        Snapshot unlisted = listed.withMemory(Planner.plan(listed).memory())
                .withGroups(List.of(new NodeGroup(listed.groups().get(0).settings(), CloudView.UNREAD)));

        assertThat(Planner.plan(unlisted).usageChange().before().hourlyCost()).isEqualByComparingTo("0.6");
    }

    @Test
    void theSnapshotKeepsItsPricesThroughStorageAndSimulation() {
        web.size(1);
        Snapshot stored = SnapshotCodec.decode(SnapshotCodec.encode(cluster.snapshot()));

        assertThat(SimulationResult.of(stored).nodes().get(0).price())
                .isEqualTo(new NodePrice(new BigDecimal("0.2"), PriceSource.CLOUD, world.now()));
    }

    private void threeNodesPassedOffAsNano() {
        account.charges(onDemand("t3.nano"), 0.005);
        cluster.mode(Mode.OBSERVE);
        web.size(3);
        world.minutes(1);
        web.launching(onDemand("t3.nano"));
        cluster.nodes()
                .forEach(node -> cluster.sandbox()
                        .nodes()
                        .updateTemplate(node, own -> GroupFixture.labelled(own, TYPE, "t3.nano")));
        world.minutes(1);
    }

    /** Returns the engine's latest snapshot, which has the planner's memory. */
    private Snapshot remembering() {
        world.minutes(2);
        return SnapshotCodec.decode(SnapshotCodec.encode(
                world.snapshots().latest(cluster.snapshot().settings().id()).orElseThrow()));
    }

    private static BigDecimal countedUnderBudget(Snapshot snapshot) {
        return Planner.plan(snapshot.withAllowances(List.of(new BudgetAllowance("team", costing("9"), Usage.NONE))))
                .usageChange()
                .before()
                .hourlyCost();
    }

    private PassResult underBudget(String maxHourlyCost) {
        cluster.sandbox().tick();
        Decision decision = Planner.plan(cluster.snapshot()
                .withAllowances(List.of(new BudgetAllowance("team", costing(maxHourlyCost), Usage.NONE))));
        return new PassResult(decision.actions(), decision.report());
    }

    private static Limits costing(String most) {
        return new Limits(null, Resources.NONE, new BigDecimal(most));
    }

    private void unmanaged(String name, String providerId, Map<String, String> labels) {
        cluster.sandbox()
                .nodes()
                .add(
                        name,
                        providerId,
                        new NodeTemplate(GroupFixture.NODE.allocatable(), labels, List.of()),
                        Duration.ZERO);
    }
}
