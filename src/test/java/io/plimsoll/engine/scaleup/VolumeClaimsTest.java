package io.plimsoll.engine.scaleup;

import static io.plimsoll.model.node.Node.ZONE_LABEL;
import static io.plimsoll.model.reason.ReasonCode.NO_ROOM_ELSEWHERE;
import static io.plimsoll.model.reason.ReasonCode.ROOM_EXISTS;
import static io.plimsoll.model.reason.ReasonCode.VOLUME_LIMIT;
import static io.plimsoll.model.reason.ReasonCode.VOLUME_UNAVAILABLE;
import static io.plimsoll.model.reason.ReasonCode.VOLUME_UNREACHABLE;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.GroupFixture.NODE;
import static io.plimsoll.testing.simulation.GroupFixture.labelled;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.Planner;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.testing.simulation.StorageFixture;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VolumeClaimsTest {

    private static final String TYPE = "node.kubernetes.io/instance-type";

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");
    private final StorageFixture storage = new StorageFixture(cluster);

    @Test
    void buysNothingForAClaimThatNoNodeWouldMend() {
        cluster.group("g", 0, 5);
        storage.waiting("orphan", "no-such-class");
        cluster.deploy(app("a").claiming("absent"), 1);
        cluster.deploy(app("b").claiming("orphan"), 1);

        PassResult planned = cluster.plan();

        assertThat(planned.does()).isEmpty();
        assertThat(planned.pending("a").reasons())
                .map(Reason::message)
                .containsExactly("A new node of group g could not mount claim default/absent, which does not exist.");
        assertThat(planned.whyPending("b")).containsExactly(VOLUME_UNAVAILABLE);
    }

    @Test
    void buysForOnlyOneOfThePodsThatWantAClaimForThemselves() {
        cluster.group("g", 0, 5);
        storage.bound("data", "ReadWriteOncePod");
        cluster.deploy(big("db").claiming("data"), 3);

        PassResult planned = cluster.plan();

        assertThat(planned.does()).containsExactly("g +1");
        assertThat(planned.whyPending("db")).contains(VOLUME_UNAVAILABLE);
    }

    @Test
    void movesAPodWithTheClaimThatItHoldsForItself() {
        GroupFixture group = cluster.group("g", 1, 5).size(2);
        storage.bound("data", "ReadWriteOncePod");
        Workload db = cluster.run(app("db").claiming("data"), "g-2");
        cluster.run(big("web"), "g-1");

        world.minutes(30);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(group.target()).isOne();
        assertThat(cluster.ready(db)).isOne();
    }

    @Test
    void growsInAZoneWhereTheClassMakesVolumes() {
        cluster.group("g", 0, 5).inZones("a", "b", "c");
        storage.provisioning("fast", "topology.gke.io/zone", "b").waiting("data", "fast");
        cluster.deploy(app("db").claiming("data"), 1);

        assertThat(cluster.plan().does()).containsExactly("g-b +1");
    }

    @Test
    void buysOneNodeForThePodsOfAClaimUntilItsVolumesZoneIsKnown() {
        cluster.group("g", 0, 5).inZones("a", "b");
        storage.provisioning("any", ZONE_LABEL).waiting("data", "any");
        cluster.deploy(big("db").claiming("data"), 2);

        assertThat(cluster.plan().does()).containsExactly("g-a +1");
    }

    @Test
    void promisesAFreeVolumeToOnePodOnly() {
        cluster.group("g", 1, 5).size(1);
        cluster.deploy(app("a").claiming("for-a"), 1);
        cluster.deploy(app("b").claiming("for-b"), 1);
        cluster.sandbox().tick();
        storage.localDisks("local", "g-1").waiting("for-a", "local").waiting("for-b", "local");

        Decision decision = Planner.plan(cluster.snapshot());

        PassResult planned = new PassResult(decision.actions(), decision.report());
        assertThat(planned.does()).isEmpty();
        assertThat(planned.whyPending("a")).containsExactly(ROOM_EXISTS);
        assertThat(planned.whyPending("b")).containsExactly(VOLUME_UNREACHABLE);
    }

    @Test
    void keepsANodeWhoseVolumesNoOtherCanAttach() {
        cluster.group("g", 1, 5).size(2);
        storage.attachLimit("g-1", 1).attachLimit("g-2", 1);
        cluster.run(withVolumes("a", 1), "g-1");
        cluster.run(withVolumes("b", 1), "g-2");

        world.minutes(30);

        assertThat(cluster.nodes()).hasSize(2);
        assertThat(cluster.latest().reason("g-1", NO_ROOM_ELSEWHERE).message())
                .contains("too many volumes of " + StorageFixture.DRIVER);
    }

    @Test
    void remembersHowManyVolumesTheNodesOfAnEmptyGroupAttach() {
        GroupFixture group = cluster.group("g", 0, 9).size(1);
        storage.attachLimit("g-1", 2);
        world.until(() -> group.target() == 0);
        world.restartAfter(Duration.ofMinutes(1));
        Stream.of("a", "b", "c", "d", "e").forEach(name -> cluster.deploy(withVolumes(name, 1), 1));
        cluster.deploy(withVolumes("greedy", 3), 1);

        world.seconds(15);

        assertThat(group.target()).isEqualTo(3);
        assertThat(cluster.latest().whyPending("greedy")).containsExactly(VOLUME_LIMIT);
    }

    @Test
    void takesTheAttachLimitOfAGroupThatHasHadNoNodesFromNodesOfItsType() {
        cluster.group("same", 1, 1).of(labelled(NODE, TYPE, "m")).size(1);
        cluster.group("other", 1, 1).of(labelled(NODE, TYPE, "s")).size(1);
        cluster.group("g", 0, 9).of(labelled(labelled(NODE, TYPE, "m"), "role", "db"));
        storage.attachLimit("same-1", 2).attachLimit("other-1", 1);
        Stream.of("a", "b", "c")
                .forEach(name -> cluster.deploy(withVolumes(name, 1).selecting("role", "db"), 1));

        assertThat(cluster.plan().does()).containsExactly("g +2");
    }

    @Test
    void takesTheAttachLimitThatAnEmptyGroupDeclares() {
        cluster.group("g", 0, 9)
                .slice()
                .define(new SliceDefinition(
                        NODE, "", false, List.of(), List.of(), List.of(), Map.of(StorageFixture.DRIVER, 2), List.of()));
        Stream.of("a", "b", "c").forEach(name -> cluster.deploy(withVolumes(name, 1), 1));

        assertThat(cluster.plan().does()).containsExactly("g +2");
    }

    private Workload withVolumes(String name, int count) {
        Workload workload = app(name);
        for (int i = 0; i < count; i++) {
            storage.bound(name + i, "ReadWriteOnce");
            workload.claiming(name + i);
        }
        return workload;
    }
}
