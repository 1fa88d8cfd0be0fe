package io.plimsoll.engine.scaledown;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.ReplicaSetReading;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.testing.simulation.PolicyFixture;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StartFirstRollbackTest extends StartFirstScene {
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

        private final Consumer<StartFirstScene> action;

        Interruption(Consumer<StartFirstScene> action) {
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
        assertThat(lastDrain().progress().waitingFor().get(0).remedy().command())
                .isEqualTo("kubectl label pod/web-2 -n default pod-template-hash="
                        + web.shape().templateHash().orElseThrow());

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
}
