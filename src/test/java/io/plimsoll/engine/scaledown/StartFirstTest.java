package io.plimsoll.engine.scaledown;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.operation.StepRecord;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.ReplicaSetReading;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.SandboxPods;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Node g-1 stays, since its pod may not be evicted, and has room for what runs on g-2. */
class StartFirstTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("c");
    private final GroupFixture group = cluster.group("g", 0, 5).size(2);
    private final Workload web =
            app("web").deployment().cpu(1).startsIn(Duration.ofSeconds(40)).stopsIn(Duration.ofSeconds(5));
    private long fewestReady = Long.MAX_VALUE;
    private long mostPods;

    StartFirstTest() {
        cluster.policy(PolicyFixture::noUnneededWait);
        cluster.run(app("anchor").cpu(0.5).consent(EvictionSettings.Consent.NEVER), "g-1");
        world.onTick(() -> {
            fewestReady = Math.min(fewestReady, cluster.ready(web));
            mostPods = Math.max(mostPods, pods().of(web).size());
        });
    }

    @Test
    void aSingleReplicaServesUntilItsReplacementIsAvailable() {
        cluster.run(web, "g-2");

        world.until(this::nodeIsGone);

        assertThat(fewestReady).isEqualTo(1);
        assertThat(detached()).isEmpty();
        assertThat(lastDrain().steps())
                .filteredOn(step -> step.step() == Step.EVICTING)
                .extracting(StepRecord::note)
                .containsExactly(
                        "Pods to move: 1.",
                        "Starting a new pod before evicting default/web-2.",
                        "A new pod is available in place of default/web-2.",
                        "The node is taken out of its load balancers.");
        assertThat(world.interceptor().writes())
                .extracting(CallInterceptor.Call::method)
                .containsExactly("cordonNodeKeepingTraffic", "detachPod", "cordonNode", "evict", "remove");
        assertThat(Stream.of("DETACHED", "EVICTED").map(this::counted)).containsExactly(1.0, 1.0);
    }

    @Test
    void theOldPodOutlastsMinReadySeconds() {
        cluster.run(web.availableAfter(Duration.ofMinutes(2)), "g-2");
        world.until(() -> cluster.ready(web) == 2);

        world.seconds(110);
        assertThat(world.interceptor().count("evict")).isZero();

        world.seconds(15);
        assertThat(world.interceptor().count("evict")).isEqualTo(1);
    }

    @Test
    void aWorkloadThatKeepsAReadyPodAnywayIsNotDetached() {
        cluster.run(web, "g-1", "g-2", "g-2");

        world.until(this::nodeIsGone);

        assertThat(world.interceptor().count("detachPod")).isZero();
    }

    @Test
    void replicasOnOneNodeTakeTurnsWithoutAnExtraPod() {
        cluster.run(web, "g-2", "g-2");

        world.until(this::nodeIsGone);

        assertThat(fewestReady).isEqualTo(1);
        assertThat(mostPods).isEqualTo(2);
    }

    @Test
    void aPdbThatNeedsEveryPodIsPassedWithOneExtraPodAtATime() {
        group.size(3);
        cluster.policy(policy -> policy.parallelDrains(5));
        cluster.sandbox().minAvailable("web", cluster.run(web, "g-2", "g-2", "g-3"), 3);

        world.until(() -> cluster.nodes().equals(List.of("g-1")));

        assertThat(fewestReady).isEqualTo(3);
        assertThat(mostPods).isEqualTo(4);
        assertThat(cluster.operations(ActionType.DRAIN)).noneMatch(Operation::cancelRequested);
    }

    @Test
    void maxUnavailableZeroIsPassedWithTheAnnotation() {
        cluster.sandbox().maxUnavailable("web", cluster.run(web.startFirst(true), "g-2"), 0);

        world.until(this::nodeIsGone);

        assertThat(fewestReady).isEqualTo(1);
    }

    @Test
    void aReplacementThatNeverGetsReadyIsTriedEverMoreRarelyAndCausesNoOutage() {
        cluster.run(web.readyOnlyAlone(), "g-2");

        world.runTo(world.now().plus(Duration.ofHours(8)));

        assertThat(fewestReady).isEqualTo(1);
        assertThat(cluster.operations(ActionType.DRAIN))
                .hasSize(3)
                .allSatisfy(drain -> assertThat(drain.progress().cancellation())
                        .extracting(Reason::message)
                        .contains("The replacement of pod default/web-2 was not available within 15m."));
        assertRestored();
        assertThat(cluster.latest().why("g-2")).contains(ReasonCode.START_FIRST_FAILED);
    }

    @Test
    void aQuotaEndsTheAttemptWithinAPass() {
        pods().deployments().setQuota(web, 2);
        cluster.sandbox().minAvailable("web", cluster.run(web, "g-2", "g-2"), 2);
        world.until(() -> !detached().isEmpty());

        world.seconds(15);
        assertThat(detached()).isEmpty();
        world.minutes(50);

        assertThat(cluster.operations(ActionType.DRAIN)).hasSize(1);
        assertThat(lastDrain().progress().cancellation().get(0).message())
                .endsWith("could not be created: exceeded quota");
        assertThat(fewestReady).isEqualTo(2);
    }

    @Test
    void aRefusedPatchBacksTheWorkloadOff() {
        cluster.run(web, "g-2");
        world.interceptor().before(call -> {
            if (call.is("detachPod")) {
                throw new ClusterException(new ClusterProblem(ClusterProblem.Kind.REFUSED, "A webhook denied it."));
            }
        });

        world.minutes(50);

        assertThat(cluster.operations(ActionType.DRAIN)).hasSize(1);
        assertThat(lastDrain().progress().cancellation().get(0).message()).endsWith("A webhook denied it.");
        assertRestored();
    }

    @Test
    void aSecondRequestEvictsThePodWhoseReplacementFailsAgain() {
        cluster.policy(PolicyFixture::noScaleDown);
        cluster.run(web.readyOnlyAlone(), "g-2");
        cluster.requestRemoval(group, "g-2");
        world.until(cluster::noOpenOperations);
        world.seconds(10);
        assertRestored();

        cluster.requestRemoval(group, "g-2");
        world.until(this::nodeIsGone);

        assertThat(world.interceptor().count("detachPod")).isEqualTo(2);
        world.until(() -> cluster.ready(web) == 1);
    }

    enum Interruption {
        CANCELLATION(test -> test.cluster.cancel(test.lastDrain())),
        ROLLOUT(test -> test.pods().deployments().setState(test.web, Deployment.State.ROLLING_OUT)),
        OBSERVE(test -> test.cluster.mode(Mode.OBSERVE)),
        SETTING(test -> test.cluster.policy(PolicyFixture::noStartFirst)),
        UNCORDON(test -> test.cluster.mark("g-2", false, null)),
        GROUP_REMOVED(test -> test.group.remove()),
        CLUSTER_REMOVED(test -> test.cluster.remove());

        private final Consumer<StartFirstTest> action;

        Interruption(Consumer<StartFirstTest> action) {
            this.action = action;
        }
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptionGivesThePodBack(Interruption interruption) {
        cluster.run(web, "g-2");
        world.until(() -> !detached().isEmpty());
        world.seconds(5);

        interruption.action.accept(this);
        world.seconds(15);

        assertRestored();
        assertThat(world.interceptor().count("evict")).isZero();
    }

    @Test
    void aRolloutThatTheWatchNeverShowedGivesThePodBack() {
        cluster.run(web, "g-2");
        world.until(() -> !detached().isEmpty());
        world.interceptor()
                .intercept((call, port) -> call.is("readReplicaSet")
                        ? Optional.of(new ReplicaSetReading(
                                new Deployment("default", "web", 1, Deployment.State.STEADY, ""), 0, 0))
                        : port.get());

        world.minutes(1);

        assertRestored();
    }

    @Test
    void aPodThatAnEarlierDrainLeftDetachedIsGivenBackBeforeItIsMoved() {
        cluster.run(web, "g-2");
        pods().detach(pods().of(web).get(0), "a lost operation");
        cluster.requestRemoval(group, "g-2");

        world.until(this::nodeIsGone);

        assertThat(world.interceptor().count("reattachPod")).isEqualTo(1);
        assertThat(fewestReady).isEqualTo(1);
    }

    @Test
    void aRollbackThatMayNotPatchPodsReopensTheNodeAndWaitsForTheRole() {
        cluster.run(web.readyOnlyAlone(), "g-2");
        world.until(() -> !detached().isEmpty());
        pods().deployments().setRoleGranted(false);
        cluster.cancel(lastDrain());
        world.minutes(1);

        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(lastDrain().progress().waitingFor())
                .extracting(Reason::code)
                .containsExactly(ReasonCode.MISSING_PERMISSION);

        pods().deployments().setRoleGranted(true);
        world.seconds(15);
        assertRestored();
    }

    @Test
    void aDeploymentThatIsScaledToZeroLosesItsDetachedPod() {
        cluster.run(web, "g-2");
        world.until(() -> !detached().isEmpty());

        cluster.deploy(web, 0);
        world.seconds(10);

        assertThat(pods().of(web)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"readReplicaSet", "detachPod", "cordonNode", "evict"})
    void aCrashAtAnyCallLeavesTheDrainToFinish(String call) {
        cluster.sandbox().minAvailable("web", cluster.run(web, "g-2"), 1);
        world.interceptor().beforeFirst(call, Simulation::crash);
        world.interceptor().afterFirst(call, Simulation::crash);

        world.until(this::nodeIsGone);

        assertThat(world.crashes()).isEqualTo(2);
        assertThat(fewestReady).isEqualTo(1);
        assertThat(cluster.operations(ActionType.DRAIN)).hasSize(1);
    }

    @Test
    void aSingleReplicaIsNotEvictedWhileThePermissionsAreUnknown() {
        cluster.run(web, "g-2");
        world.interceptor().afterFirst("cordonNodeKeepingTraffic", () -> {
            world.interceptor().before(call -> {
                if (call.is("mayStartFirst")) {
                    throw new ClusterException(new ClusterProblem(ClusterProblem.Kind.UNREACHABLE, "Timed out."));
                }
            });
            Simulation.crash();
        });

        world.minutes(3);
        assertThat(lastDrain().step()).isEqualTo(Step.EVICTING);
        world.interceptor().removeHooks();

        world.until(this::nodeIsGone);
        assertThat(fewestReady).isEqualTo(1);
    }

    @Test
    void noDrainBeginsBeforeTheReviewHasSaidWhetherItCouldPassThePdb() {
        cluster.sandbox().minAvailable("web", cluster.run(web, "g-2"), 1);
        world.interceptor().before(call -> {
            if (call.is("mayStartFirst")) {
                throw new ClusterException(new ClusterProblem(ClusterProblem.Kind.UNREACHABLE, "Timed out."));
            }
        });

        world.minutes(1);

        assertThat(cluster.operations(ActionType.DRAIN)).isEmpty();
        assertThat(cluster.latest().why("g-2")).containsExactly(ReasonCode.CANNOT_START_FIRST);
    }

    @Test
    void theSweepGivesBackAPodThatNoOpenDrainOwns() {
        cluster.policy(PolicyFixture::noScaleDown);
        cluster.run(web.readyOnlyAlone(), "g-2");
        pods().detach(pods().of(web).get(0), "a lost operation");

        world.minutes(1);

        assertRestored();
        assertThat(cluster.operations(ActionType.RESTORE))
                .extracting(Operation::step)
                .containsExactly(Step.SUCCEEDED);
        assertThat(counted("RESTORED")).isEqualTo(1);
    }

    @Test
    void anObservedClusterIsNotSwept() {
        cluster.mode(Mode.OBSERVE).run(web, "g-2");
        pods().detach(pods().of(web).get(0), "another installation's operation");

        world.minutes(2);

        assertThat(world.interceptor().writes()).isEmpty();
        assertThat(cluster.operations(ActionType.RESTORE)).isEmpty();
    }

    @Test
    void withoutTheRoleASingleReplicaIsEvictedAndTheDrainSaysSo() {
        pods().deployments().setRoleGranted(false);
        cluster.run(web, "g-2");

        world.until(this::nodeIsGone);

        assertThat(fewestReady).isZero();
        assertThat(lastDrain().action().reasons())
                .extracting(Reason::code)
                .containsExactly(ReasonCode.UNNEEDED, ReasonCode.START_FIRST_NOT_PERMITTED);
    }

    @Test
    void aRequestedDrainWaitsForARolloutAndThenStartsThePodFirst() {
        cluster.policy(PolicyFixture::noScaleDown).run(web, "g-2");
        pods().deployments().setState(web, Deployment.State.ROLLING_OUT);
        cluster.requestRemoval(group, "g-2");
        world.minutes(3);

        pods().deployments().setState(web, Deployment.State.STEADY);
        world.until(this::nodeIsGone);

        assertThat(fewestReady).isEqualTo(1);
    }

    @Test
    void aRequestedDrainDoesNotWaitForEverForAPausedDeployment() {
        cluster.policy(PolicyFixture::noScaleDown).run(web, "g-2");
        pods().deployments().setState(web, Deployment.State.PAUSED);
        cluster.requestRemoval(group, "g-2");

        world.until(this::nodeIsGone);

        assertThat(world.interceptor().count("detachPod")).isZero();
    }

    @Test
    void thePodsOfADeadNodeAreNotDetached() {
        cluster.run(web, "g-2");
        cluster.sandbox().nodes().setReady("g-2", false);
        cluster.requestRemoval(group, "g-2");

        world.until(this::nodeIsGone);

        assertThat(world.interceptor().count("detachPod")).isZero();
    }

    @Test
    void aRollbackOnADeadNodeDoesNotCostTheReplacement() {
        cluster.run(web, "g-2");
        world.until(() -> pods().of(web).size() == 2);
        Pod replacement = pods().of(web).get(1);
        cluster.sandbox().nodes().setReady("g-2", false);
        cluster.cancel(lastDrain());

        world.minutes(1);

        assertThat(pods().of(web)).filteredOn(Pod::ready).extracting(Pod::uid).contains(replacement.uid());
        world.until(() -> detached().isEmpty());
    }

    @Test
    void anInterruptionEvictsAllReplicasAtOnce() {
        Workload pair = cluster.run(app("pair").deployment(), "g-2", "g-2");
        cluster.policy(PolicyFixture::noScaleDown).run(web, "g-2");
        interrupt();

        world.until(() -> world.interceptor().count("evict") > 0);

        assertThat(world.interceptor().count("evict")).isEqualTo(3);
        assertThat(world.interceptor().count("detachPod")).isZero();
        assertThat(cluster.ready(pair)).isZero();
    }

    @Test
    void anInterruptionGivesAPodThatItsPdbHoldsAReplacementInTime() {
        cluster.policy(PolicyFixture::noScaleDown);
        cluster.sandbox().minAvailable("web", cluster.run(web, "g-2"), 1);
        interrupt();

        world.minutes(3);

        assertThat(cluster.nodes()).doesNotContain("g-2");
        assertThat(fewestReady).isEqualTo(1);
    }

    @Test
    void anInterruptionEndsTheWaitForAReplacement() {
        cluster.run(web.readyOnlyAlone(), "g-2");
        world.until(() -> !detached().isEmpty());

        interrupt();
        world.seconds(25);

        assertThat(world.interceptor().count("evict")).isEqualTo(1);
    }

    @Test
    void aRequestedDrainWaitsForTheReplicaThatTheDrainBeforeItMoved() {
        Workload db = app("db").ownedBy("StatefulSet").cpu(1).startsIn(Duration.ofMinutes(2));
        group.size(3);
        cluster.policy(PolicyFixture::noScaleDown).run(db, "g-2", "g-3");
        world.onTick(() -> fewestReady = Math.min(fewestReady, cluster.ready(db)));
        cluster.requestRemoval(group, "g-3");
        world.until(cluster::noOpenOperations);

        cluster.requestRemoval(group, "g-2");
        world.until(this::nodeIsGone);

        assertThat(fewestReady).isEqualTo(1);
    }

    private void interrupt() {
        group.slice()
                .giveNotice(
                        "g-2",
                        new InterruptionNotice(
                                InterruptionNotice.Kind.SPOT_INTERRUPTION,
                                "It is taken back.",
                                world.now().plusSeconds(120),
                                InterruptionNotice.GroupReplacement.NEVER));
    }

    private void assertRestored() {
        assertThat(pods().of(web)).singleElement().satisfies(pod -> {
            assertThat(pod.name()).isEqualTo("web-2");
            assertThat(pod.shape()).isEqualTo(web.shape());
        });
        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(fewestReady).isEqualTo(1);
    }

    private double counted(String step) {
        return world.meters()
                .get("plimsoll.start.first.pods")
                .tag("step", step)
                .counter()
                .count();
    }

    private boolean nodeIsGone() {
        return !cluster.nodes().contains("g-2") && cluster.noOpenOperations();
    }

    private SandboxPods pods() {
        return cluster.sandbox().pods();
    }

    private List<Pod> detached() {
        return pods().all().stream().filter(Pod::detached).toList();
    }

    private Operation lastDrain() {
        List<Operation> drains = cluster.operations(ActionType.DRAIN);
        return drains.get(drains.size() - 1);
    }
}
