package io.plimsoll.engine.price;

import static io.plimsoll.sandbox.SandboxAccount.spot;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.price.Offering;
import io.plimsoll.sandbox.SandboxAccount;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two spot groups could each hold the same busy pod, and nodes are replaced by cheaper ones. */
class MovingSpotPricesTest {
    private static final Offering M5 = spot("m5.xlarge", "a");
    private static final Offering M6 = spot("m6i.xlarge", "a");
    private static final int STEPS_A_DAY = 4;

    private final Simulation world = new Simulation();
    private final SandboxAccount account = world.account().charges(M5, 0.1).charges(M6, 0.1);
    private final ClusterFixture cluster = world.cluster("prod")
            .policy(policy -> policy.replacing(true).noUnneededWait().scanEvery(Duration.ofSeconds(30)));
    private final GroupFixture m5 = cluster.group("m5", 0, 9).launching(M5).size(1);
    private final GroupFixture m6 = cluster.group("m6", 0, 9).launching(M6);
    private final Workload web = cluster.run(app("web").cpu(3.6), "m5-1");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void twoWeeksOfARandomWalkReplaceTheNodeOnceAtMost(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] prices = {0.1, 0.1};
        int cheaper = 0;
        int reversals = 0;
        for (int step = 0; step < 14 * STEPS_A_DAY; step++) {
            step();
            for (int i = 0; i < prices.length; i++) {
                prices[i] = Math.max(0.06, Math.min(0.16, prices[i] * Math.exp(0.25 * random.nextGaussian())));
            }
            account.charges(M5, prices[0]).charges(M6, prices[1]);
            if (prices[1 - cheaper] < 0.9 * prices[cheaper]) {
                cheaper = 1 - cheaper;
                reversals++;
            }
        }

        List<Instant> drains = cluster.operations(ActionType.DRAIN).stream()
                .map(Operation::startedAt)
                .sorted()
                .toList();
        assertThat(reversals)
                .as("how often the other group became a tenth cheaper")
                .isGreaterThan(3);
        assertThat(drains).hasSizeLessThanOrEqualTo(1);
        assertThat(cluster.ready(web)).isOne();
    }

    @Test
    void aFallInPriceIsFollowedOnlyOnceItHasLastedForDays() {
        step();
        account.charges(M6, 0.05);
        days(3);
        assertThat(cluster.latest().groupPrice("m6")).isEqualTo("0.05 CLOUD");
        assertThat(m6.target()).isZero();

        days(4);

        assertThat(List.of(m5.target(), m6.target())).containsExactly(0, 1);
    }

    @Test
    void aRiseInANodesOwnPriceIsNotEnoughEither() {
        step();
        account.charges(M5, 0.2);

        days(3);

        assertThat(cluster.latest().nodePrice("m5-1")).isEqualTo("0.2 CLOUD");
        assertThat(m6.target()).isZero();
    }

    @Test
    void newPodsGoToTheGroupThatIsCheapestNow() {
        step();
        account.charges(M6, 0.05);
        step();

        cluster.deploy(web, 2);
        world.minutes(1);

        assertThat(List.of(m5.target(), m6.target())).containsExactly(1, 1);
    }

    private void days(int count) {
        for (int i = 0; i < count * STEPS_A_DAY; i++) {
            step();
        }
    }

    /** Runs the engine for long enough to replace a node, and skips the rest of the step. */
    private void step() {
        Instant begunAt = world.now();
        world.runTo(begunAt.plus(Duration.ofMinutes(15)));
        world.skipTo(begunAt.plus(Duration.ofHours(24 / STEPS_A_DAY)));
    }
}
