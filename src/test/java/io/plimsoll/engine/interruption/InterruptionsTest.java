package io.plimsoll.engine.interruption;

import static io.plimsoll.model.reason.ReasonCode.DISRUPTION_BUDGET;
import static io.plimsoll.model.reason.ReasonCode.DO_NOT_EVICT;
import static io.plimsoll.model.reason.ReasonCode.INTERRUPTED;
import static io.plimsoll.model.reason.ReasonCode.INTERRUPTION_SCHEDULED;
import static io.plimsoll.model.reason.ReasonCode.LOCAL_STORAGE;
import static io.plimsoll.model.reason.ReasonCode.NOTICE_WITHDRAWN;
import static io.plimsoll.model.reason.ReasonCode.REMOVAL_HELD;
import static io.plimsoll.model.reason.ReasonCode.REQUESTED;
import static io.plimsoll.model.reason.ReasonCode.UNNEEDED;
import static io.plimsoll.model.reason.ReasonCode.WAITING_FOR_ROOM;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.Notices.SPOT_TAINT;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.kubernetes.ClusterEvent;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.policy.Hold;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Notices;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InterruptionsTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theCloudIsAskedForANodeWithinASecondOfTheMarkEvenWhileABatchIsOpen(boolean byCondition) {
        cluster.policy(policy -> policy.scanEvery(Duration.ofMinutes(1)).batchFor(Duration.ofSeconds(30)));
        cluster.group("g", 0, 5).size(1);
        cluster.run(big("web"), "g-1");
        world.seconds(5);
        cluster.deploy(app("too-large").cpu(64), 1);
        world.seconds(2);

        if (byCondition) {
            cluster.sandbox().nodes().setConditions("g-1", new NodeCondition("PreemptionScheduled", "True", ""));
        } else {
            cluster.taint("g-1", SPOT_TAINT);
        }
        world.tick(Duration.ofMillis(10));

        assertThat(world.interceptor().count("grow")).isOne();
        assertThat(cluster.closedNodes()).containsExactly("g-1");
    }

    @Test
    void aDoomedNodeIsReplacedOnceAndRecordedOnce() {
        List<String> events = new ArrayList<>();
        world.interceptor().before(call -> {
            if (call.is("publish")
                    && call.argument(0, ClusterEvent.class).type() == ClusterEvent.Type.NODE_INTERRUPTED) {
                events.add(call.argument(0, ClusterEvent.class).object().name());
            }
        });
        GroupFixture group = cluster.group("g", 0, 5).size(2);
        Workload web = cluster.run(big("web"), "g-1", "g-2");
        world.seconds(5);

        cluster.taint("g-1", SPOT_TAINT);
        world.seconds(1);
        assertThat(cluster.latest().node("g-1").interruption().kind())
                .isEqualTo(InterruptionNotice.Kind.SPOT_INTERRUPTION);
        assertThat(cluster.latest().why("g-1")).containsExactly(INTERRUPTED, WAITING_FOR_ROOM);
        world.seconds(3);
        world.restartAfter(Duration.ofSeconds(2));
        world.minutes(20);

        assertThat(cluster.nodes()).containsExactly("g-2", "g-3");
        assertThat(group.target()).isEqualTo(2);
        assertThat(cluster.ready(web)).isEqualTo(2);
        assertThat(cluster.recorded(ActionType.INTERRUPTION))
                .extracting(action -> action.target().node())
                .containsExactly("g-1");
        assertThat(events).containsExactly("g-1");
    }

    @Test
    void nothingIsBoughtWhereFreeRoomWillDoAndNothingIsPlannedOntoADoomedNode() {
        cluster.group("g", 0, 5).size(3);
        cluster.run(big("web"), "g-1");
        cluster.taint("g-1", SPOT_TAINT);
        assertThat(cluster.plan().does()).containsExactly("drain g-1");

        cluster.fill("g-2");
        cluster.sandbox().nodes().setConditions("g-3", new NodeCondition("PreemptionScheduled", "True", ""));
        assertThat(cluster.plan().does()).containsExactly("drain g-1", "drain g-3", "g +1");
    }

    @Test
    void anotherPoolIsPreferredForAFewMinutesEvenIfItCostsMore() {
        SliceDefinition pool =
                new SliceDefinition(GroupFixture.NODE, "spot", true, List.of(), List.of("m5/a/spot"), List.of());
        GroupFixture spot = cluster.group("spot", 0, 5).price(0.1);
        spot.slice().define(pool);
        spot.size(1);
        cluster.group("same-pool", 0, 5).price(0.2).slice().define(pool);
        GroupFixture regular = cluster.group("regular", 0, 5).price(1);
        cluster.run(big("web"), "spot-1");

        cluster.taint("spot-1", SPOT_TAINT);
        world.minutes(4);
        assertThat(cluster.nodes()).containsExactly("regular-1");

        cluster.deploy(big("later"), 1);
        world.minutes(1);
        assertThat(spot.target()).isOne();
        assertThat(regular.target()).isOne();
    }

    @Test
    void aGroupOfFixedSizeGrowsPastItsMaximumForAsLongAsTheNodeIsDoomed() {
        GroupFixture group =
                cluster.policy(PolicyFixture::noScaleDown).group("g", 2, 2).size(2);
        Workload web = cluster.run(big("web").stopsIn(Duration.ofSeconds(20)), "g-1", "g-2");

        cluster.taint("g-1", SPOT_TAINT);
        world.seconds(5);
        assertThat(group.target()).isEqualTo(3);
        world.minutes(2);

        assertThat(cluster.nodes()).containsExactly("g-2", "g-3");
        assertThat(group.target()).isEqualTo(2);
        assertThat(cluster.ready(web)).isEqualTo(2);
    }

    @Test
    void manyDoomedNodesArePackedTogetherAndDrainedAtOnceEvenIfTheyLookUnready() {
        GroupFixture group = cluster.policy(policy -> policy.parallelDrains(1))
                .group("g", 0, 20)
                .size(8);
        for (int i = 1; i <= 8; i++) {
            cluster.run(app("app-" + i).cpu(2), "g-" + i);
            cluster.taint("g-" + i, SPOT_TAINT);
            cluster.sandbox().nodes().setReady("g-" + i, i > 5);
        }

        world.seconds(2);
        assertThat(cluster.closedNodes()).hasSize(8);
        assertThat(group.target()).isEqualTo(12);
        world.minutes(5);

        assertThat(cluster.nodes()).containsExactlyInAnyOrder("g-9", "g-10", "g-11", "g-12");
    }

    @Test
    void theGuardAgainstMassUnreadinessDoesNotKeepADoomedNode() {
        cluster.group("g", 0, 9).size(6);
        IntStream.rangeClosed(2, 6).forEach(i -> cluster.run(app("app-" + i), "g-" + i));
        world.minutes(1);
        IntStream.rangeClosed(2, 6).forEach(i -> cluster.sandbox().nodes().setReady("g-" + i, false));

        cluster.taint("g-1", SPOT_TAINT);
        world.minutes(1);

        assertThat(cluster.nodes()).containsExactly("g-2", "g-3", "g-4", "g-5", "g-6");
    }

    @Test
    void blockedPodsAreBoughtForAndStayWhileTheOthersLeave() {
        GroupFixture group = cluster.group("g", 0, 5).size(1);
        Workload pinned = cluster.run(app("pinned").cpu(1).consent(EvictionSettings.Consent.NEVER), "g-1");
        Workload data = cluster.run(app("data").cpu(1).withLocalVolume("db"), "g-1");
        Workload guarded = cluster.run(app("guarded").cpu(0.5), "g-1");
        cluster.sandbox().minAvailable("guarded", guarded, 1);
        Workload batch = cluster.run(app("batch").cpu(0.5).job(JobRetries.DEFAULT), "g-1");
        Workload dns = cluster.run(app("dns").in("kube-system").cpu(0.5), "g-1");

        cluster.taint("g-1", SPOT_TAINT);
        world.minutes(40);

        assertThat(Stream.of(pinned, data, guarded).map(this::nodeOf)).containsOnly("g-1");
        assertThat(Stream.of(batch, dns).map(this::nodeOf)).containsOnly("g-2");
        assertThat(group.target()).isEqualTo(2);
        assertThat(cluster.operations(ActionType.DRAIN))
                .extracting(Operation::step)
                .containsExactly(Step.EVICTING);
        assertThat(cluster.latest().why("g-1")).contains(INTERRUPTED, DO_NOT_EVICT, LOCAL_STORAGE, DISRUPTION_BUDGET);
    }

    @Test
    void aPodThatComesBackIsNotEvictedAgain() {
        cluster.group("g", 0, 5).size(1);
        cluster.run(app("slow").stopsIn(Duration.ofSeconds(20)), "g-1");
        cluster.taint("g-1", SPOT_TAINT);
        world.seconds(5);

        Workload late = cluster.run(app("late"), "g-1");
        world.minutes(2);

        assertThat(nodeOf(late)).isEqualTo("g-1");
        assertThat(cluster.closedNodes()).containsExactly("g-1");
        assertThat(cluster.operations(ActionType.DRAIN)).hasSize(1);
    }

    @Test
    void aHoldOrTheNodesAnnotationStopsTheDrainButNotThePurchase() {
        GroupFixture group = cluster.group("g", 0, 5).size(2);
        cluster.run(big("web"), "g-1", "g-2");
        cluster.mark("g-1", false, "scale-down-disabled=true");
        cluster.taint("g-1", SPOT_TAINT);
        world.minutes(1);
        assertThat(cluster.latest().why("g-1")).containsExactly(INTERRUPTED, DO_NOT_EVICT);

        cluster.putOnHold(new Hold("freeze", Hold.Stops.REMOVAL, "Release day.", null));
        world.seconds(15);
        cluster.taint("g-2", SPOT_TAINT);
        world.minutes(1);

        assertThat(cluster.latest().why("g-2")).containsExactly(INTERRUPTED, REMOVAL_HELD);
        assertThat(cluster.operations(ActionType.DRAIN)).isEmpty();
        assertThat(group.target()).isEqualTo(4);
    }

    @Test
    void aWithdrawnNoticeRollsTheDrainBack() {
        cluster.group("g", 0, 5).size(1);
        cluster.run(app("pinned").consent(EvictionSettings.Consent.NEVER), "g-1");
        cluster.taint("g-1", SPOT_TAINT);
        world.seconds(10);

        cluster.untaint("g-1", SPOT_TAINT);
        world.minutes(25);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(cluster.operations(ActionType.DRAIN)
                        .get(0)
                        .progress()
                        .cancellation()
                        .get(0)
                        .code())
                .isEqualTo(NOTICE_WITHDRAWN);
    }

    @Test
    void aDrainForAnotherCauseIsTakenOverAndNoLongerGivesWay() {
        cluster.policy(PolicyFixture::noUnneededWait).group("g", 0, 5).size(2);
        cluster.run(app("anchor").cpu(2).ownedBy(null), "g-2");
        cluster.run(app("slow").cpu(1).stopsIn(Duration.ofSeconds(25)), "g-1");
        world.seconds(6);

        cluster.taint("g-1", SPOT_TAINT);
        cluster.deploy(big("web").tolerating(SPOT_TAINT), 1);
        world.minutes(2);

        assertThat(cluster.operations(ActionType.DRAIN)).singleElement().satisfies(drain -> {
            assertThat(PassResult.codes(drain.action().reasons())).containsExactly(INTERRUPTED, UNNEEDED);
            assertThat(drain.step()).isEqualTo(Step.SUCCEEDED);
        });
    }

    @Test
    void aRequestedRemovalStopsWaitingForJobsAndGoesOnIfTheNoticeIsWithdrawn() {
        GroupFixture group = cluster.group("g", 0, 5).size(2);
        cluster.run(app("batch").job(JobRetries.DEFAULT).stopsIn(Duration.ofSeconds(25)), "g-1");
        cluster.requestRemoval(group, "g-1");
        world.seconds(30);
        assertThat(cluster.openOperations()).extracting(Operation::step).containsExactly(Step.AWAITING_JOBS);

        cluster.taint("g-1", SPOT_TAINT);
        world.seconds(6);
        assertThat(cluster.openOperations()).extracting(Operation::step).containsExactly(Step.EVICTING);
        cluster.untaint("g-1", SPOT_TAINT);
        world.minutes(1);

        assertThat(cluster.operations(ActionType.DRAIN)).singleElement().satisfies(drain -> {
            assertThat(PassResult.codes(drain.action().reasons())).containsExactly(REQUESTED);
            assertThat(drain.step()).isEqualTo(Step.SUCCEEDED);
        });
    }

    @Test
    void aDrainThatIsCancelledAtOnceIsNotStartedInEveryPass() {
        cluster.group("g", 0, 5).size(1);
        cluster.run(app("pinned").consent(EvictionSettings.Consent.NEVER), "g-1");
        world.onTick(() -> cluster.openOperations().stream()
                .filter(open -> open.type() == ActionType.DRAIN && !open.cancelRequested())
                .forEach(cluster::cancel));

        cluster.taint("g-1", SPOT_TAINT);
        world.minutes(2);

        assertThat(cluster.operations(ActionType.DRAIN)).hasSizeBetween(2, 4);
    }

    @Test
    void anEventDaysAwayGetsItsNewNodeFirst() {
        GroupFixture group = cluster.group("g", 1, 1).size(1);
        Workload web = cluster.run(big("web"), "g-1");
        group.slice().giveNotice("g-1", Notices.retirement(world.now().plus(Duration.ofDays(3))));

        world.seconds(20);
        assertThat(cluster.latest().why("g-1")).containsExactly(INTERRUPTION_SCHEDULED, WAITING_FOR_ROOM);
        assertThat(cluster.closedNodes()).isEmpty();
        world.minutes(2);

        assertThat(nodeOf(web)).isEqualTo("g-2");
        assertThat(group.target()).isOne();
        assertThat(cluster.recorded(ActionType.INTERRUPTION))
                .singleElement()
                .matches(action -> action.hasReason(INTERRUPTION_SCHEDULED));
    }

    @Test
    void aBlockedNodeBuysNothingUntilItsEventIsNearAndThenGetsRoomBeforeItIsDrained() {
        GroupFixture group = cluster.group("g", 0, 3).size(1);
        cluster.run(app("pinned").consent(EvictionSettings.Consent.NEVER), "g-1");
        Workload web = cluster.run(app("web"), "g-1");
        Instant at = world.now().plus(Duration.ofMinutes(40));
        group.slice().giveNotice("g-1", Notices.retirement(at));

        world.minutes(24);
        assertThat(cluster.latest().why("g-1")).startsWith(INTERRUPTION_SCHEDULED, DO_NOT_EVICT);
        assertThat(group.target()).isOne();
        world.until(() -> !cluster.closedNodes().isEmpty());
        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
        world.minutes(1);

        assertThat(nodeOf(web)).isEqualTo("g-2");
        assertThat(cluster.recorded(ActionType.INTERRUPTION)).hasSize(1);
    }

    private String nodeOf(Workload workload) {
        return cluster.sandbox().pods().of(workload).get(0).status().node();
    }
}
