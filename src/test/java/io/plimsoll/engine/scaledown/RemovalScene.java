package io.plimsoll.engine.scaledown;

import static io.plimsoll.testing.simulation.PassResult.codes;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** Holds a cluster whose nodes boot slowly, and finds the latest request to remove one. */
abstract class RemovalScene {
    final Simulation world = new Simulation();
    final ClusterFixture cluster = world.cluster("prod");

    GroupFixture slowGroup(int min, int max, int size) {
        GroupFixture group = cluster.group("g", min, max).size(size);
        group.slice().bootIn(Duration.ofMinutes(3));
        return group;
    }

    Operation request() {
        return cluster.operations(ActionType.DRAIN).stream()
                .filter(drain -> drain.action().hasReason(ReasonCode.REQUESTED))
                .max(Comparator.comparing(Operation::startedAt))
                .orElseThrow();
    }

    List<ReasonCode> refusal() {
        assertThat(request().step()).isEqualTo(Step.CANCELLED);
        return codes(request().progress().cancellation());
    }
}
