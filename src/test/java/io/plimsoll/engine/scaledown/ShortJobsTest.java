package io.plimsoll.engine.scaledown;

import static io.plimsoll.model.reason.ReasonCode.DO_NOT_EVICT;
import static io.plimsoll.model.reason.ReasonCode.JOB_WAIT_TIMEOUT;
import static io.plimsoll.model.reason.ReasonCode.NOT_UNNEEDED_LONG_ENOUGH;
import static io.plimsoll.model.reason.ReasonCode.OUTSIDE_EVICTION_WINDOW;
import static io.plimsoll.model.reason.ReasonCode.REOPENED_BY_OTHERS;
import static io.plimsoll.model.reason.ReasonCode.RUNNING_JOB;
import static io.plimsoll.model.reason.ReasonCode.WAITING_FOR_JOBS;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.ClusterFixture.job;
import static io.plimsoll.testing.simulation.PassResult.codes;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.policy.Hold;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.testing.simulation.Windows;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortJobsTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @Test
    void nodesThatASpreadingSchedulerNeverLetsRunEmptyAreClosedAndGo() {
        GroupFixture ci = cluster.group("ci", 1, 5).size(3);
        Deque<Workload> running = new ArrayDeque<>();
        for (int minute = 0; minute < 60; minute += 5) {
            if (running.size() == 3) {
                cluster.deploy(running.removeFirst(), 0);
            }
            running.add(cluster.deploy(job("build-" + minute), 1));
            world.minutes(5);
            assertThat(running).allMatch(job -> cluster.ready(job) == 1);
        }

        assertThat(ci.target()).isOne();
        assertThat(world.interceptor().count("remove")).isEqualTo(2);
        assertThat(world.interceptor().count("evict") + world.interceptor().count("grow"))
                .isZero();
    }

    @Test
    void aRunnersPodIsWaitedForButNeverEvicted() {
        cluster.policy(PolicyFixture::noUnneededWait).group("g", 1, 5).size(2);
        cluster.run(app("pin").cpu(1).ownedBy(null), "g-1");
        Workload step = cluster.run(
                app("step").ownedBy("tekton.dev/v1", "TaskRun").labelled("tekton.dev/taskRun", "build"), "g-2");
        Workload agent = cluster.run(
                app("agent").ownedBy(null).labelled("jenkins", "slave").withLocalVolume("workspace"), "g-2");
        world.minutes(1);
        assertThat(cluster.latest().why("g-2")).startsWith(WAITING_FOR_JOBS);
        assertThat(cluster.latest().node("g-2").reasons())
                .allMatch(reason -> reason.remedy().command() == null);

        cluster.deploy(agent, 0);
        world.minutes(90);
        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(cluster.ready(step)).isOne();

        cluster.deploy(step, 0);
        world.minutes(6);
        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(world.interceptor().count("evict")).isZero();
    }

    @Test
    void otherPodsStayUntilEveryJobHasEndedAndThenGetTheWholeDrainTimeout() {
        Workload build = spareNode();
        Workload unmarked = cluster.run(app("report").ownedBy("Job"), "g-2");
        Workload web = cluster.run(app("web").cpu(0.5), "g-2");
        world.minutes(9);
        assertThat(cluster.latest().node("g-2").verdict()).isEqualTo(Verdict.BLOCKED);
        assertThat(cluster.latest().why("g-2"))
                .containsExactly(DO_NOT_EVICT, RUNNING_JOB, RUNNING_JOB, NOT_UNNEEDED_LONG_ENOUGH);

        world.minutes(2);
        assertThat(cluster.latest().why("g-2"))
                .containsExactly(WAITING_FOR_JOBS, DO_NOT_EVICT, RUNNING_JOB, RUNNING_JOB);
        assertThat(cluster.sandbox()
                        .nodes()
                        .find("g-2")
                        .orElseThrow()
                        .marks()
                        .cordonedAndTaintedBy(drain().id().toString()))
                .isTrue();

        cluster.deploy(build, 0);
        world.minutes(16);
        assertThat(world.interceptor().count("evict")).isZero();

        cluster.deploy(unmarked, 0);
        world.minutes(1);
        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(cluster.ready(web)).isOne();
        assertThat(world.interceptor().count("evict")).isOne();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"pending pod", "no room", "blocker", "minimum", "observe", "hold", "uncordoned", "headroom"})
    void aClosedNodeIsOpenedAgainAndNothingIsBought(String cause) {
        cluster.policy(PolicyFixture::noUnneededWait);
        GroupFixture group = cluster.group("g", 1, 5);
        spareNodeIn(group);
        world.seconds(10);
        assertThat(cluster.closedNodes()).containsExactly("g-2");

        switch (cause) {
            case "pending pod" -> cluster.deploy(big("a"), 1);
            case "no room" -> cluster.run(app("more").cpu(1.5), "g-1");
            case "blocker" -> cluster.run(app("bare").ownedBy(null), "g-2");
            case "minimum" -> group.bounds(2, 5);
            case "observe" -> cluster.mode(Mode.OBSERVE);
            case "hold" -> cluster.putOnHold(new Hold("freeze", Hold.Stops.REMOVAL, "Incident", null));
            case "headroom" -> group.headroom(1, 3);
            default ->
                cluster.sandbox().nodes().updateMarks("g-2", marks -> new NodeMarks(marks.taints(), false, null, null));
        }
        world.minutes(1);

        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(drain().step()).isEqualTo(Step.CANCELLED);
        assertThat(world.interceptor().writes())
                .map(CallInterceptor.Call::method)
                .containsExactly("cordonNodeKeepingTraffic", "uncordonNode");
    }

    @Test
    void aClosedNodeTakesThePodsOfAGroupAboveItsMaximumBeforeANodeIsBought() {
        cluster.policy(PolicyFixture::noUnneededWait);
        spareNode();
        GroupFixture old = cluster.group("old", 1, 1).size(1);
        cluster.run(big("web"), "old-1");
        world.seconds(10);
        assertThat(cluster.closedNodes()).containsExactly("g-2");

        old.bounds(0, 0);
        world.minutes(1);

        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
        assertThat(world.interceptor().count("grow")).isZero();
    }

    @Test
    void aJobThatDoesNotEndClosesItsNodeOnceAndForAnHour() {
        cluster.policy(policy -> policy.scanEvery(Duration.ofMinutes(1)));
        spareNode();

        world.runTo(world.now().plus(Duration.ofHours(4)));

        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(codes(drain().progress().cancellation())).containsExactly(JOB_WAIT_TIMEOUT, DO_NOT_EVICT);
        assertThat(Duration.between(drain().startedAt(), drain().lastStepAt()).toMinutes())
                .isBetween(60L, 61L);
        assertThat(cluster.latest().why("g-2")).containsExactly(DO_NOT_EVICT);
    }

    @Test
    void aNodeIsNotClosedForAPodThatIsNoJobOrWhenWaitingIsTurnedOff() {
        cluster.policy(PolicyFixture::noUnneededWait);
        spareNode();
        assertThat(cluster.plan().does()).containsExactly("drain g-2");

        cluster.policy(policy -> policy.waitForJobs(Duration.ZERO));
        assertThat(cluster.plan().does()).isEmpty();

        cluster.policy(policy -> policy.waitForJobs(Duration.ofHours(1)));
        cluster.run(app("database").consent(EvictionSettings.Consent.NEVER), "g-2");
        assertThat(cluster.plan().does()).isEmpty();
    }

    /** Any number of nodes may wait for an hour, whatever the PDBs of the pods that serve from them. */
    @Test
    void loadBalancersLetGoOfAClosedNodeOnlyOnceItsJobsHaveEnded() {
        cluster.policy(PolicyFixture::noUnneededWait);
        Workload build = spareNode();
        cluster.run(app("ingress").cpu(0.5), "g-2");
        world.minutes(1);
        assertThat(cluster.closedNodes()).containsExactly("g-2");
        assertThat(world.interceptor().count("cordonNode")).isZero();

        cluster.deploy(build, 0);
        world.minutes(1);

        assertThat(world.interceptor().writes())
                .map(CallInterceptor.Call::method)
                .containsExactly("cordonNodeKeepingTraffic", "cordonNode", "evict", "remove");
    }

    @Test
    void aNodeThatSomeoneUncordonsAsItsLastJobEndsIsNotClosedAgain() {
        cluster.policy(PolicyFixture::noUnneededWait);
        Workload build = spareNode();
        world.seconds(10);

        cluster.sandbox().nodes().updateMarks("g-2", marks -> new NodeMarks(marks.taints(), false, null, null));
        cluster.deploy(build, 0);
        world.minutes(1);

        assertThat(drain().step()).isEqualTo(Step.CANCELLED);
        assertThat(drain().firstReachedAt(Step.CLOSED)).isEmpty();
        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
    }

    @Test
    void aClosedNodeHoldsNoDrainSlotAndWaitsForNoWindow() {
        cluster.policy(
                policy -> policy.noUnneededWait().parallelDrains(1).evictingOnly(Windows.daily("02:00", "04:00")));
        GroupFixture group = cluster.group("g", 1, 5);
        spareNodeIn(group);
        world.seconds(10);

        group.size(1);
        world.minutes(1);

        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
        assertThat(cluster.closedNodes()).containsExactly("g-2");
    }

    @Test
    void jobsThatKeepAGroupAboveItsMaximumAreWaitedFor() {
        cluster.policy(PolicyFixture::noUnneededWait);
        Workload build = spareNodeIn(cluster.group("g", 1, 1));
        world.seconds(10);
        assertThat(cluster.closedNodes()).containsExactly("g-2");

        cluster.deploy(build, 0);
        world.minutes(1);

        assertThat(cluster.nodes()).containsExactly("g-1");
    }

    @Test
    void aNodeThatCannotGoAfterItsJobsHaveEndedSaysWhatKeptIt() {
        cluster.policy(policy -> policy.noUnneededWait().waitForJobs(Duration.ofMinutes(5)));
        Workload build = spareNode();
        cluster.run(app("web").cpu(0.5), "g-2");
        world.seconds(10);
        cluster.policy(policy -> policy.evictingOnly(Windows.daily("02:00", "04:00")));
        cluster.deploy(build, 0);

        world.minutes(6);

        assertThat(codes(drain().progress().cancellation())).containsExactly(JOB_WAIT_TIMEOUT, OUTSIDE_EVICTION_WINDOW);
    }

    @Test
    void thePodsOfANodeThatIsOpenedAgainLeaveNoRoomOnItForOthers() {
        cluster.policy(PolicyFixture::noUnneededWait);
        GroupFixture group = cluster.group("g", 1, 5);
        spareNodeIn(group);
        world.seconds(10);
        group.size(1);
        cluster.run(app("large").cpu(3.1), "g-3");

        cluster.sandbox().nodes().updateMarks("g-2", marks -> new NodeMarks(marks.taints(), false, null, null));
        world.minutes(1);

        assertThat(codes(drain().progress().cancellation())).containsExactly(REOPENED_BY_OTHERS);
        assertThat(cluster.latest().node("g-3").reasons())
                .singleElement()
                .satisfies(reason -> assertThat(reason.message()).contains("fits on no node that stays"));
    }

    @Test
    void aNodeThatIsOpenedAgainTakesThePodsOfAnotherAtOnce() {
        cluster.policy(PolicyFixture::noUnneededWait);
        GroupFixture group = cluster.group("g", 1, 5);
        spareNodeIn(group);
        world.seconds(10);
        group.size(1);
        cluster.run(app("large").cpu(2.5), "g-3");

        cluster.sandbox().nodes().updateMarks("g-2", marks -> new NodeMarks(marks.taints(), false, null, null));
        world.minutes(2);

        assertThat(cluster.nodes()).containsExactly("g-1", "g-2");
    }

    private Workload spareNode() {
        return spareNodeIn(cluster.group("g", 1, 5));
    }

    /** Node g-1 must stay, and has 2 CPUs free. Only the job that this returns keeps g-2. */
    private Workload spareNodeIn(GroupFixture group) {
        group.size(2);
        cluster.run(app("anchor").cpu(2).ownedBy(null), "g-1");
        return cluster.run(job("build"), "g-2");
    }

    private Operation drain() {
        assertThat(cluster.operations(ActionType.DRAIN)).hasSize(1);
        return cluster.operations(ActionType.DRAIN).get(0);
    }
}
