package io.plimsoll.engine;

import static io.plimsoll.model.rollout.RolloutState.INCOMPLETE;
import static io.plimsoll.model.rollout.RolloutState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.testing.simulation.GroupFixture;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A rollout leaves its group in the zones that it had. */
class RolloutZonesTest extends RolloutScenario {

    @Test
    void buysInTheSliceOfEachOldNode() {
        watch(cluster.group("g", 4, 4).inZones("a", "b").size(2));
        group.slices().get(1).changeImage();
        cluster.rollOut(group, OUTDATED);

        until(SUCCEEDED);

        assertThat(cluster.nodes()).containsExactlyInAnyOrder("g-a-1", "g-a-2", "g-b-3", "g-b-4");
    }

    @Test
    void keepsTheZonesOfAGroupWhoseCloudPicksThem() {
        twoZonesThatTheCloudEvensOut();
        cluster.rollOut(group, new RolloutRequest(RolloutRequest.Select.ALL, Duration.ZERO, 2));

        until(SUCCEEDED);

        assertThat(cluster.nodes()).hasSize(2).doesNotContain("g-1", "g-2");
        assertThat(cluster.sandbox().nodes().all()).extracting(Node::zone).containsExactlyInAnyOrder("a", "b");
        assertThat(sizes.getMax()).isEqualTo(4);
    }

    @Test
    void givesUpANodeWhoseZoneWouldBeLost() {
        twoZonesThatTheCloudEvensOut();
        cluster.rollOut(group, ALL);

        world.minutes(30);
        until(INCOMPLETE);

        assertThat(why("g-1")).containsExactly(ReasonCode.LAST_IN_ZONE);
        assertThat(cluster.sandbox().nodes().all()).extracting(Node::zone).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void rotationBuysNoMoreForANodeThatItHasGivenUp() {
        twoZonesThatTheCloudEvensOut();
        group.slice().changeImage();
        cluster.policy(policy -> policy.rotating(true, Duration.ZERO));
        world.minutes(30);
        until(INCOMPLETE);
        int bought = nodesBought();

        world.runTo(world.now().plus(Duration.ofHours(2)));

        assertThat(nodesBought()).isEqualTo(bought);
        assertThat(cluster.latest().reason("g-1", ReasonCode.ROTATION_DUE).message())
                .contains("has given it up");
    }

    /** Makes node g-1 in zone b and g-2 in zone a. The cloud launches in the emptier zone, and in a at a tie. */
    private void twoZonesThatTheCloudEvensOut() {
        group = cluster.group("g", 2, 2);
        List<Map<String, String>> zones = List.of(Map.of(Node.ZONE_LABEL, "a"), Map.of(Node.ZONE_LABEL, "b"));
        group.slice().define(new SliceDefinition(GroupFixture.NODE, "zones", false, List.of(), List.of(), zones));
        Consumer<String> launchIn =
                zone -> group.slice().bootAs(GroupFixture.labelled(GroupFixture.NODE, Node.ZONE_LABEL, zone));
        for (String zone : List.of("b", "a")) {
            launchIn.accept(zone);
            group.size(1);
        }
        world.onTick(() -> {
            sizes.accept(group.target());
            List<String> present =
                    cluster.sandbox().nodes().all().stream().map(Node::zone).toList();
            launchIn.accept(Collections.frequency(present, "a") > Collections.frequency(present, "b") ? "b" : "a");
        });
    }
}
