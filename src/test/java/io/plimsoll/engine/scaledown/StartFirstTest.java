package io.plimsoll.engine.scaledown;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.operation.StepRecord;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartFirstTest extends StartFirstScene {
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
    void anInterruptionThatGivesNoTimeEvictsAllReplicasAtOnce() {
        Workload pair = cluster.run(app("pair").deployment(), "g-2", "g-2");
        cluster.policy(PolicyFixture::noScaleDown).run(web, "g-2");
        cluster.taint("g-2", "cloud.google.com/impending-node-termination");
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
    void anInterruptionEndsTheWaitForAReplacementInTimeForTheGracePeriod() {
        cluster.run(web.readyOnlyAlone(), "g-2");
        world.until(() -> !detached().isEmpty());

        interrupt();
        world.seconds(70);
        assertThat(world.interceptor().count("evict")).isZero();
        world.seconds(10);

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
}
