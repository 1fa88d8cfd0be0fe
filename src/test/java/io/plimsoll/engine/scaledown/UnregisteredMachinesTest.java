package io.plimsoll.engine.scaledown;

import static io.plimsoll.testing.simulation.GroupFixture.NODE;
import static io.plimsoll.testing.simulation.PassResult.codes;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UnregisteredMachinesTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @Test
    void aMachineThatNeverJoinsIsDeletedByIdAfterTheProvisionTimeout() {
        GroupFixture group = withAMachineThatNeverJoins(1);
        world.minutes(14);
        assertThat(group.target()).isEqualTo(2);

        world.minutes(2);

        assertThat(group.slice().listing().machines()).map(Machine::id).containsExactly("g-1");
        assertThat(world.interceptor().count("remove")).isOne();
    }

    @Test
    void atTheMinimumItIsReplacedTwiceAndThenStaysAndTheGroupSaysSo() {
        GroupFixture group = withAMachineThatNeverJoins(2);

        world.minutes(150);

        assertThat(world.interceptor().count("remove")).isEqualTo(2);
        assertThat(group.target()).isEqualTo(2);
        assertThat(codes(cluster.latest().group("g").reasons()))
                .contains(ReasonCode.NEVER_JOINED, ReasonCode.REPAIR_STOPPED);
    }

    @Test
    void aMachineWhoseNodeWasDeletedIsReplacedInAGroupOfFixedSize() {
        GroupFixture group = cluster.group("g", 2, 2).size(2);
        world.minutes(1);

        cluster.sandbox().nodes().remove("g-1");
        world.minutes(17);

        assertThat(cluster.nodes()).containsExactly("g-2", "g-3");
        assertThat(group.target()).isEqualTo(2);
    }

    @Test
    void itStaysWhileANodeWithoutAProviderIdCouldBeThatMachine() {
        GroupFixture group = withAMachineThatNeverJoins(1);
        cluster.sandbox().nodes().add("anonymous", "", NODE, Duration.ZERO);

        world.minutes(30);

        assertThat(group.target()).isEqualTo(2);
    }

    @Test
    void itStaysIfScalingDownIsTurnedOffBetweenTwoAttempts() {
        GroupFixture group = withAMachineThatNeverJoins(1);
        world.interceptor().before(call -> {
            if (call.is("remove")) {
                throw CloudException.refused("Access denied.");
            }
        });
        world.minutes(17);

        cluster.policy(PolicyFixture::noScaleDown);
        world.minutes(5);

        assertThat(cluster.operations(ActionType.DELETE)).map(Operation::step).containsExactly(Step.CANCELLED);
        assertThat(group.target()).isEqualTo(2);
    }

    @Test
    void itStaysIfItJoinsBetweenTheDecisionAndTheCall() {
        GroupFixture group = withAMachineThatNeverJoins(1);
        world.interceptor().after(call -> {
            if (!cluster.operations(ActionType.DELETE).isEmpty()
                    && cluster.nodes().size() == 1) {
                cluster.sandbox().nodes().add("g-2", "sandbox:g-2", NODE, Duration.ZERO);
            }
        });

        world.minutes(17);

        assertThat(cluster.operations(ActionType.DELETE))
                .map(operation -> operation.step())
                .containsExactly(Step.CANCELLED);
        assertThat(group.target()).isEqualTo(2);
    }

    @Test
    void nothingIsDeletedFromAGroupWhoseMachinesAreNoNodesOfThisCluster() {
        GroupFixture group = cluster.group("g", 1, 5).size(3);
        cluster.nodes().forEach(cluster.sandbox().nodes()::remove);

        world.minutes(60);

        assertThat(world.interceptor().writes()).isEmpty();
        assertThat(group.target()).isEqualTo(3);
        assertThat(cluster.latest().condition("g", "Listed").reason()).isEqualTo(ReasonCode.FOREIGN_GROUP);
    }

    @ParameterizedTest
    @EnumSource(names = {"UNKNOWN_OUTCOME", "THROTTLED"})
    void oneThatIsFirstListedAsItsGrowIsGivenUpIsStillOurs(CloudFailure.Kind answer) {
        GroupFixture group = cluster.group("g", 0, 5);
        group.slice().bootIn(Duration.ofDays(1));
        group.slice().failLaunches(CloudFailure.of(CloudFailure.Kind.STOCK_OUT, "Sold out."));
        world.interceptor().beforeFirst("trimUnfilled", () -> {
            group.slice().failLaunches(null);
            throw new CloudException(CloudFailure.of(answer, "Not now."));
        });
        cluster.deploy(ClusterFixture.big("web"), 1);

        world.minutes(17);

        assertThat(cluster.operations(ActionType.DELETE))
                .map(operation -> operation.target().machine())
                .containsExactly("g-1");
    }

    private GroupFixture withAMachineThatNeverJoins(int minSize) {
        GroupFixture group = cluster.group("g", minSize, 5).size(1);
        cluster.fill("g-1");
        group.slice().bootIn(Duration.ofDays(1));
        group.slice().raise(1);
        return group;
    }
}
