package io.plimsoll.planning.price;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.journal.report.HourlyCost;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.Simulation;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class PrepaidNodesTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod").policy(policy -> policy.noUnneededWait());
    private final GroupFixture reserved =
            cluster.group("reserved", 0, 20).price(0.2).prepaid(3);
    private final GroupFixture spot = cluster.group("spot", 0, 20).price(0.07);

    @Test
    void theyAreUsedBeforeACheaperGroupOfHigherPriorityAndOnlyAsFarAsTheyGo() {
        spot.priority(10);
        reserved.size(1);
        cluster.fill("reserved-1");
        cluster.deploy(big("job"), 5);

        PassResult plan = cluster.plan();

        assertThat(plan.does()).containsExactlyInAnyOrder("reserved +2", "spot +3");
        assertThat(plan.actions())
                .map(action -> action.costChange().hourly().doubleValue())
                .containsExactlyInAnyOrder(0.0, 0.21);
    }

    @Test
    void theyAreNotBoughtForPodsThatCannotUseThem() {
        reserved.of(GroupFixture.tainted(GroupFixture.NODE, "dedicated"));
        cluster.deploy(big("job"), 2);

        assertThat(cluster.plan().does()).containsExactly("spot +2");
    }

    @Test
    void onlyTheNodesBeyondThemCost() {
        reserved.size(4);

        PassResult plan = cluster.plan();

        assertThat(cluster.nodes().stream().map(plan::nodePrice))
                .containsExactly("0 PREPAID", "0 PREPAID", "0 PREPAID", "0.2 USER");
        assertThat(HourlyCost.of(plan.group("reserved")).hourly()).isEqualByComparingTo("0.2");
    }

    @Test
    void theyAreGivenUpLastEvenIfTheyHoldLess() {
        reserved.size(1);
        spot.size(1);
        cluster.run(app("one").cpu(0.5), "reserved-1");
        cluster.run(app("one").cpu(0.5), "spot-1");
        cluster.run(app("two").cpu(0.5), "reserved-1", "spot-1", "spot-1");
        assertThat(cluster.plan().does()).containsExactly("drain spot-1");

        reserved.prepaid(0);

        assertThat(cluster.plan().does()).containsExactly("drain reserved-1");
    }

    @Test
    void anEmptyOneTakesThePodsOfAPaidNode() {
        reserved.size(1);
        spot.size(1);
        cluster.run(app("one").cpu(0.5), "spot-1");

        assertThat(cluster.plan().does()).containsExactly("drain spot-1");
    }

    @Test
    void theyCountInFullAgainstACostLimit() {
        spot.bounds(0, 0);
        cluster.policy(policy -> policy.limits(new Limits(null, Resources.NONE, new BigDecimal("0.5"))))
                .deploy(big("job"), 5);

        assertThat(cluster.plan().does()).containsExactly("reserved +2");
    }

    @Test
    void onlyTheNodesBeyondThemAreReplaced() {
        cluster.policy(policy -> policy.replacing(true).parallelDrains(100));
        reserved.size(4);
        cluster.run(app("web").cpu(3.6), "reserved-1", "reserved-2", "reserved-3", "reserved-4");

        assertThat(cluster.plan().does()).containsExactly("spot +1");
    }

    @Test
    void paidNodesAreReplacedByThoseThatAreUnusedAndNoMore() {
        cluster.policy(policy -> policy.replacing(true).parallelDrains(100));
        spot.size(5);
        cluster.run(app("web").cpu(3.6), "spot-1", "spot-2", "spot-3", "spot-4", "spot-5");

        assertThat(cluster.plan().does()).containsExactly("reserved +3");
    }
}
