package io.plimsoll.engine.scaleup;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.operation.ActionType;
import io.plimsoll.testing.market.App;
import io.plimsoll.testing.market.Mix;
import io.plimsoll.testing.market.Offer;
import io.plimsoll.testing.market.VirtualPurchase;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BurstTest {
    private static final int SEEDS = 3;

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 4", "5, 0", "5, 4"})
    void mixedPodsCostAboutTheSameHoweverTheyArriveAndTheirNodesBoot(int bootSeconds, int arrivalSeconds) {
        double bills = 0;
        double floors = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            List<App> apps = Mix.MIXED.apps(seed);
            bills += VirtualPurchase.of(apps, seed, Duration.ofSeconds(bootSeconds), Duration.ofSeconds(arrivalSeconds))
                    .bill();
            floors += Offer.floor(apps);
        }

        assertThat(bills / floors).isBetween(1.0, 1.2);
    }

    @Test
    void lonePodsInQuickSuccessionAreEachBoughtForAtOnce() {
        Simulation world = new Simulation();
        ClusterFixture cluster = world.cluster("prod");
        cluster.group("g", 0, 9);
        world.seconds(2);

        for (int pods = 1; pods <= 3; pods++) {
            cluster.deploy(ClusterFixture.big("web-" + pods), 1);
            world.tick(Duration.ofMillis(200));

            assertThat(cluster.operations(ActionType.GROW)).hasSize(pods);
        }
    }

    @ParameterizedTest
    @CsvSource({"5, 2", "20, 1"})
    void noPodOfASteadyStreamWaitsForMoreThanASecondPurchase(int bootSeconds, int podsPerArrival) {
        Simulation world = new Simulation();
        ClusterFixture cluster = world.cluster("prod");
        cluster.group("g", 0, 500).slice().bootIn(Duration.ofSeconds(bootSeconds));
        Random random = new Random(1);
        List<Duration> waits = new ArrayList<>();
        world.onTick(() -> cluster.sandbox().pods().all().stream()
                .filter(pod -> pod.status().node() == null)
                .forEach(pod -> waits.add(Duration.between(pod.createdAt(), world.now()))));

        for (int arrival = 0; arrival < 160; arrival++) {
            cluster.deploy(ClusterFixture.app("app-" + arrival).cpu(0.25 * (1 + random.nextInt(10))), podsPerArrival);
            world.tick(Duration.ofMillis(500));
        }

        assertThat(Collections.max(waits)).isLessThan(Duration.ofSeconds(2 * bootSeconds + 8));
    }

    @Test
    void nothingMoreIsBoughtWhileTheSchedulerHasYetToFillTheNewNodes() {
        Simulation world = new Simulation();
        ClusterFixture cluster = world.cluster("prod");
        GroupFixture group = cluster.group("g", 0, 9);
        // Two nodes hold one pod of each. First fit puts both of the first kind on one.
        cluster.deploy(ClusterFixture.app("compute").cpu(2).memoryGib(2), 2);
        cluster.deploy(ClusterFixture.app("cache").cpu(1).memoryGib(9), 2);
        world.until(() -> group.target() > 0);
        cluster.sandbox().bindAtMost(0);

        world.until(() -> cluster.nodes().size() == 2);
        world.seconds(10);
        assertThat(group.target()).isEqualTo(2);

        // A scheduler that takes longer than its back-off is not waited for.
        world.seconds(10);
        assertThat(group.target()).isEqualTo(3);
    }
}
