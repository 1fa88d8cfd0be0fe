package io.plimsoll.journal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.scheduling.generated.RandomCluster;
import io.plimsoll.testing.simulation.Simulation;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredVolumesTest {

    @Test
    void keepsVolumesNamespacesAndAttachLimits() {
        ClusterState cluster = new RandomCluster(1, 1).read();
        Snapshot empty = new Simulation().cluster("prod").snapshot();
        Snapshot snapshot = new Snapshot(
                empty.now(),
                empty.settings(),
                cluster,
                List.of(),
                List.of(),
                List.of(),
                PlannerMemory.EMPTY,
                empty.now(),
                List.of(),
                List.of(),
                List.of());

        ClusterState restored =
                SnapshotCodec.decode(SnapshotCodec.encode(snapshot)).cluster();

        assertThat(restored).isEqualTo(cluster);
        assertThat(restored.storage().capacities()).isNotEmpty();
        assertThat(restored.namespaces()).isNotEmpty();
        assertThat(restored.nodes())
                .anyMatch(node -> !node.status().attachLimits().isEmpty());
    }
}
