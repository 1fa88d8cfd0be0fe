package io.plimsoll.cloud.kwok;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.kubernetes.ClusterListener;
import io.plimsoll.kubernetes.NodeObjects;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Taint;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class KwokDriftTest {
    private static final String HASH = "plimsoll.io/template-hash";
    private final Simulation world = new Simulation();
    private final NodeObjects nodes = world.cluster("prod")
            .sandbox()
            .connect(
                    new ClusterListener() {
                        @Override
                        public void podUnschedulable() {}

                        @Override
                        public void changed() {}
                    },
                    Duration.ZERO)
            .nodeObjects();
    private final KwokProvider provider = new KwokProvider(() -> nodes, world.clock());

    @Test
    void aNodeWithoutTheMarkOrWithAnotherReleasesIsUnknown() {
        create("a", Map.of());
        create("b", Map.of(HASH, "v2-" + "0".repeat(32)));

        assertThat(states(GroupFixture.NODE)).containsExactly(Drift.State.UNKNOWN, Drift.State.UNKNOWN);
    }

    @Test
    void theMarkOfATemplateStaysAsItWasReleased() {
        create("a", Map.of(HASH, "v1-e0b60df11c5347424504e52eb24aee86"));

        assertThat(states(GroupFixture.tainted(GroupFixture.labelled(GroupFixture.NODE, "a", "b"), "c")))
                .containsExactly(Drift.State.CURRENT);
    }

    @Test
    void theOrderOfTaintsDoesNotCount() {
        Taint first = new Taint("a", "", Taint.NO_SCHEDULE);
        Taint second = new Taint("b", "", Taint.NO_SCHEDULE);
        grow(tainted(first, second), GroupFixture.NODE);

        assertThat(states(tainted(second, first))).containsExactly(Drift.State.CURRENT);
        assertThat(states(tainted(second))).containsExactly(Drift.State.OUTDATED);
    }

    @Test
    void aNodeThatWasPlannedBeforeAChangeIsMadeAsItsMarkSays() {
        grow(
                GroupFixture.labelled(GroupFixture.NODE, "image", "new"),
                GroupFixture.labelled(GroupFixture.NODE, "image", "old"));

        assertThat(nodes.list(KwokNode.GROUP_LABEL, Map.entry("", "")).get(0).labels())
                .containsEntry("image", "new");
    }

    private static NodeTemplate tainted(Taint... taints) {
        return new NodeTemplate(GroupFixture.NODE.allocatable(), Map.of(), List.of(taints));
    }

    private void create(String name, Map<String, String> annotations) {
        nodes.create(
                name, "kwok:" + name, GroupFixture.labelled(GroupFixture.NODE, KwokNode.GROUP_LABEL, "g"), annotations);
    }

    private void grow(NodeTemplate registered, NodeTemplate planned) {
        provider.grow(
                new GroupRef("g", new KwokSettings(), registered, true),
                new GrowRequest(UUID.randomUUID(), "g", 0, 1, planned));
    }

    private List<Drift.State> states(NodeTemplate registered) {
        GroupRef group = new GroupRef("g", new KwokSettings(), registered, true);
        return provider.list(Set.of(group)).groups().get(group).slices().get(0).machines().stream()
                .map(machine -> machine.drift().state())
                .toList();
    }
}
