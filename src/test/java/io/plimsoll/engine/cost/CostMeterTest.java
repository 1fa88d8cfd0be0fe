package io.plimsoll.engine.cost;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.cost.Accrual;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.sandbox.SandboxAccount;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Replica;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each node costs one unit a second, so a cost reads as node-seconds. */
class CostMeterTest {

    private static final Offset<Double> EXACTLY = within(1e-6);

    private final Simulation world = new Simulation();
    private final Instant start = world.now();
    private final ClusterFixture cluster = world.cluster("prod").policy(PolicyFixture::noScaleDown);
    private final GroupFixture web = cluster.group("web", 0, 9).price(3600).size(2);

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 60})
    void theRecordIsNeverMoreThanHalfAMinuteBehind(int scanSeconds) {
        cluster.mode(Mode.OBSERVE).policy(policy -> policy.scanEvery(Duration.ofSeconds(scanSeconds)));
        world.seconds(35);

        for (int i = 0; i < 200; i++) {
            world.seconds(1);
            assertThat(Duration.between(end(), world.now())).isLessThanOrEqualTo(Duration.ofSeconds(30));
        }
        assertThat(begin()).isBefore(start.plusSeconds(2));
        assertThat(gaps()).isZero();
        assertThat(cost()).isCloseTo(2 * seconds(begin(), end()), EXACTLY);
    }

    @Test
    void aChangeCountsFromThePassThatSeesItAndFrequentChangesAddFewAccruals() {
        cluster.policy(policy -> policy.scanEvery(Duration.ofMillis(250)));
        Workload half = app("a").cpu(2).memoryGib(8).in("shop");
        long podSeconds = 0;
        for (int i = 0; i < 600; i++) {
            cluster.deploy(half, i < 590 && i % 7 < 3 ? 1 : 0);
            world.seconds(1);
            podSeconds += cluster.sandbox().pods().all().stream()
                    .filter(pod -> pod.status().node() != null)
                    .count();
        }
        world.minutes(1);

        assertThat(podSeconds).isBetween(200L, 400L);
        assertThat(charges().namespaces().amounts().get("shop")).isCloseTo(podSeconds / 2.0, within(1.0));
        assertThat(world.costs().accruals())
                .hasSizeLessThan(100)
                .allSatisfy(accrual -> assertThat(accrual.until())
                        .isBeforeOrEqualTo(
                                accrual.since().truncatedTo(ChronoUnit.MINUTES).plusSeconds(60)));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 7, 14, 21, 28})
    void aCrashLosesNothingThatWasWatchedAndTheOutageIsAGap(int secondsAfterAScaleUp) {
        cluster.policy(policy -> policy.scanEvery(Duration.ofSeconds(1)));
        world.seconds(100);
        web.slice().addRunning(1);
        world.seconds(3 + secondsAfterAScaleUp);
        Instant crashedAt = world.now();

        world.restartAfter(Duration.ofMinutes(5));
        world.minutes(2);

        assertThat(gaps()).isBetween(300.0, 302.0);
        assertThat(costUntil(crashedAt))
                .isCloseTo(2 * seconds(begin(), crashedAt) + 3 + secondsAfterAScaleUp, within(4.0));
    }

    @Test
    void anOwnerThatCrashesBeforeItsFirstWriteDoesNotMakeTheOutageLookWatched() {
        world.minutes(2);
        world.restartAfter(Duration.ofMinutes(10));
        world.interceptor().beforeFirst("accrue", Simulation::crash);
        world.minutes(2);

        assertThat(world.crashes()).isEqualTo(2);
        assertThat(gaps()).isGreaterThanOrEqualTo(600);
    }

    @Test
    void noAccrualSpansAChangeInTheMachinesSoThatATotalIsExactAtAnyInstant() {
        cluster.policy(policy -> policy.scanEvery(Duration.ofSeconds(1)));
        world.seconds(34);
        web.slice().addRunning(1);
        world.minutes(1);

        assertThat(charged()
                        .map(accrual -> accrual.charges().totals().cost() / seconds(accrual.since(), accrual.until())))
                .allSatisfy(nodes -> assertThat(nodes).isCloseTo(Math.rint(nodes), within(1e-9)));
    }

    @Test
    void aHandoverLeavesNoGap() {
        Replica first = new Replica(world, "first");
        world.seconds(77);
        new Replica(world, "second");
        first.leave();
        world.minutes(2);

        assertThat(end()).isAfter(world.now().minusSeconds(31));
        assertThat(gaps()).isZero();
        assertThat(cost()).isCloseTo(2 * seconds(begin(), end()), EXACTLY);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWriteThatFailsOrWhoseAnswerIsLostCountsOnce(boolean tookEffect) {
        world.tolerateErrors();
        AtomicInteger writes = new AtomicInteger();
        world.interceptor().intercept((call, port) -> {
            if (call.is("accrue") && writes.incrementAndGet() % 3 != 0) {
                if (tookEffect) {
                    port.get();
                }
                throw new IllegalStateException("The connection broke.");
            }
            return port.get();
        });
        world.minutes(5);

        assertThat(writes).hasValueGreaterThan(20);
        assertThat(gaps()).isZero();
        assertThat(cost()).isCloseTo(2 * seconds(begin(), end()), EXACTLY);
    }

    @Test
    void anOwnerThatLostItsLeaseWritesNoMore() {
        world.seconds(59);
        cluster.loseLease();
        Instant recorded = end();
        world.seconds(10);

        assertThat(end()).isEqualTo(recorded);
    }

    @Test
    void aClusterThatCannotBeReadIsNotChargedOnceItsDataIsStale() {
        world.minutes(1);
        cluster.sandbox().hang(true);
        world.minutes(12);
        cluster.sandbox().hang(false);
        world.minutes(1);

        assertThat(gaps()).isBetween(590.0, 610.0);
        assertThat(world.costs().accruals()).anyMatch(accrual -> accrual.charges() == null);
        assertThat(cost()).isCloseTo(2 * (seconds(begin(), end()) - gaps()), EXACTLY);
    }

    @Test
    void aRemovedClusterIsChargedUpToItsRemoval() {
        world.seconds(50);
        Instant removedAt = world.now();
        cluster.remove();
        world.minutes(2);

        assertThat(end()).isEqualTo(removedAt);
        assertThat(cost()).isCloseTo(2 * seconds(begin(), removedAt), EXACTLY);
    }

    @Test
    void aClusterThatIsRemovedWhileNobodyWatchesItKeepsThatGap() {
        world.minutes(1);
        UUID id = cluster.snapshot().settings().id();
        world.crashFor(Duration.ofMinutes(11));
        world.minutes(10);
        Instant removedAt = world.now();
        cluster.remove();

        world.minutes(3);

        assertThat(end()).isBefore(removedAt.minusSeconds(590));
        assertThat(world.costs().costCursor(id).orElseThrow().until()).isEqualTo(removedAt);
    }

    @Test
    void groupsThatANewOwnerCannotListAreStillChargedAsBefore() {
        world.account().charges(SandboxAccount.onDemand("m5.xlarge"), 0.2);
        cluster.group("cloud", 0, 9)
                .launching(SandboxAccount.onDemand("m5.xlarge"))
                .prepaid(1)
                .size(3);
        cluster.group("guessed", 0, 9).size(1);
        world.minutes(2);
        Charges before = hourly();
        world.interceptor().before(call -> {
            if (call.is("list")) {
                throw CloudException.refused("No.");
            }
        });

        world.restartAfter(Duration.ofSeconds(1));
        world.minutes(2);

        assertThat(before.nodeGroups().amounts()).containsEntry("web", 7200.0).containsEntry("cloud", 0.4);
        assertThat(hourly().nodeGroups().amounts())
                .containsOnlyKeys("web", "cloud", "guessed")
                .allSatisfy((group, cost) ->
                        assertThat(cost).isCloseTo(before.nodeGroups().amounts().get(group), within(0.01)));
        assertThat(hourly().totals().unpricedNodeHours()).isZero();
        assertThat(List.of(before, hourly()))
                .allMatch(charges -> charges.totals().prepaidNodeHours() == 1);
    }

    @Test
    void aClusterThatIsRegisteredTwiceIsChargedOnce() {
        world.seconds(5);
        world.cluster("again", cluster.sandbox())
                .group("web", 0, 9, web.settings())
                .price(3600);
        world.minutes(2);

        assertThat(world.costs().accruals())
                .filteredOn(accrual -> accrual.cluster().name().equals("again") && accrual.charges() != null)
                .isNotEmpty()
                .allMatch(accrual -> accrual.charges().totals().cost() == 0);
    }

    @Test
    void aResizeByOthersSaysWhatItChangedInTheBill() {
        cluster.mode(Mode.OBSERVE);
        world.seconds(15);
        web.slice().resize(5);
        world.seconds(30);

        assertThat(cluster.history().stream().flatMap(decision -> decision.actions().stream()))
                .filteredOn(action -> action.type() == ActionType.EXTERNAL_RESIZE)
                .singleElement()
                .satisfies(resize -> assertThat(resize.costChange().hourly()).isEqualByComparingTo("10800"));
    }

    @Test
    void theMetricsShowTheHourlyCostWhileTheClusterIsRead() {
        cluster.run(app("a").cpu(2).memoryGib(8), "web-1");
        world.seconds(15);

        assertThat(world.meters()
                        .get("plimsoll.cluster.hourly.cost")
                        .tag("use", "idle")
                        .gauge()
                        .value())
                .isCloseTo(5400, EXACTLY);
        assertThat(world.meters()
                        .get("plimsoll.cluster.hourly.cost")
                        .tag("use", "requested")
                        .gauge()
                        .value())
                .isCloseTo(1800, EXACTLY);

        cluster.sandbox().hang(true);
        world.minutes(3);
        assertThat(world.meters().find("plimsoll.cluster.hourly.cost").gauges()).isEmpty();
    }

    private Stream<Accrual> charged() {
        return world.costs().accruals().stream().filter(accrual -> accrual.charges() != null);
    }

    private Charges hourly() {
        return world.costs()
                .costCursor(cluster.snapshot().settings().id())
                .orElseThrow()
                .hourly();
    }

    private Charges charges() {
        return charged().map(Accrual::charges).reduce(Charges.NONE, Charges::plus);
    }

    private double cost() {
        return charges().totals().cost();
    }

    private double costUntil(Instant time) {
        return charged()
                .filter(accrual -> accrual.since().isBefore(time))
                .mapToDouble(accrual -> accrual.charges().totals().cost())
                .sum();
    }

    /** Returns the seconds between the first and the last accrual that were not charged. */
    private double gaps() {
        return Duration.between(begin(), end())
                        .minus(charged()
                                .map(accrual -> Duration.between(accrual.since(), accrual.until()))
                                .reduce(Duration.ZERO, Duration::plus))
                        .toNanos()
                / 1e9;
    }

    private Instant begin() {
        return charged().findFirst().orElseThrow().since();
    }

    private Instant end() {
        return charged().reduce((earlier, later) -> later).orElseThrow().until();
    }

    private static double seconds(Instant since, Instant until) {
        return Duration.between(since, until).toNanos() / 1e9;
    }
}
