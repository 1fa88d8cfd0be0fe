package io.plimsoll.engine.scaledown;

import static io.plimsoll.model.reason.ReasonCode.AT_CLOUD_MAXIMUM;
import static io.plimsoll.model.reason.ReasonCode.AT_MIN_SIZE;
import static io.plimsoll.model.reason.ReasonCode.LIMIT_REACHED;
import static io.plimsoll.model.reason.ReasonCode.LOCAL_STORAGE;
import static io.plimsoll.model.reason.ReasonCode.NODE_GONE;
import static io.plimsoll.model.reason.ReasonCode.NO_CONTROLLER;
import static io.plimsoll.model.reason.ReasonCode.PROVISION_TIMEOUT;
import static io.plimsoll.model.reason.ReasonCode.ROOM_NOT_FOUND;
import static io.plimsoll.model.reason.ReasonCode.WAITING_FOR_ROOM;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.PassResult.codes;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.Planner;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.GroupFixture;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestedRemovalTest extends RemovalScene {
    @ParameterizedTest
    @CsvSource({"0, 5", "1, 5", "1, 1"})
    void buysRoomFirstWhateverTheBounds(int min, int max) {
        GroupFixture group = slowGroup(min, max, 1);
        Workload web = cluster.run(big("web"), "g-1");

        cluster.requestRemoval(group, "g-1");
        world.minutes(1);
        assertThat(request().step()).isEqualTo(Step.REQUESTED);
        assertThat(codes(request().progress().waitingFor())).containsExactly(WAITING_FOR_ROOM);
        assertThat(cluster.closedNodes()).isEmpty();

        world.minutes(30);
        assertThat(cluster.nodes()).containsExactly("g-2");
        assertThat(cluster.ready(web)).isOne();
        assertThat(world.interceptor().count("grow")).isOne();
    }

    @Test
    void replacesEveryNodeOfAFixedGroupOneAtATimeHoweverLongTheQueue() {
        GroupFixture group = slowGroup(5, 5, 5);
        group.slice().bootIn(Duration.ofMinutes(12));
        List<String> old = cluster.nodes();
        Workload web = cluster.run(big("web"), old.toArray(String[]::new));
        world.onTick(() -> assertThat(group.target()).isBetween(5, 6));

        old.forEach(node -> cluster.requestRemoval(group, node));
        world.minutes(80);

        assertThat(cluster.nodes()).hasSize(5).doesNotContainAnyElementsOf(old);
        assertThat(cluster.ready(web)).isEqualTo(5);
        assertThat(world.interceptor().count("grow")).isEqualTo(5);
    }

    @Test
    void movesNoPodToAnotherNodeThatIsToGo() {
        GroupFixture group = slowGroup(0, 5, 2);
        cluster.run(app("a").cpu(1), "g-1");
        cluster.run(app("b").cpu(1), "g-2");

        cluster.requestRemoval(group, "g-1");
        cluster.requestRemoval(group, "g-2");
        world.minutes(1);
        assertThat(cluster.closedNodes()).isEmpty();

        world.minutes(9);
        assertThat(cluster.nodes()).containsExactly("g-3");
    }

    @Test
    void passesNeitherTheCloudsMaximumNorALimit() {
        GroupFixture group = slowGroup(1, 1, 1);
        group.slice().bounds(new Bounds(1, 1));
        cluster.requestRemoval(group, "g-1");
        world.minutes(1);
        assertThat(refusal()).contains(AT_MIN_SIZE, AT_CLOUD_MAXIMUM);

        group.slice().bounds(new Bounds(1, 9));
        cluster.policy(policy -> policy.limits(new Limits(1, Resources.NONE, null)));
        world.minutes(2);
        cluster.requestRemoval(group, "g-1");
        world.minutes(1);
        assertThat(refusal()).contains(LIMIT_REACHED);
        assertThat(world.interceptor().writes()).isEmpty();
    }

    @Test
    void buysNothingForANodeThatIsBlocked() {
        GroupFixture group = slowGroup(1, 5, 1);
        cluster.run(app("db").withLocalVolume("data").ownedBy(null), "g-1");

        cluster.requestRemoval(group, "g-1", LOCAL_STORAGE);
        world.minutes(1);

        assertThat(refusal()).contains(NO_CONTROLLER).doesNotContain(LOCAL_STORAGE);
        assertThat(cluster.latest().why("g-1")).contains(NO_CONTROLLER, LOCAL_STORAGE);
        assertThat(world.interceptor().writes()).isEmpty();
    }

    @Test
    void aCancelledRequestGivesItsNewNodeBack() {
        GroupFixture group = slowGroup(1, 1, 1);
        cluster.run(big("web"), "g-1");
        cluster.requestRemoval(group, "g-1");
        world.minutes(1);

        cluster.cancel(request());
        world.minutes(10);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(world.interceptor().count("evict")).isZero();
    }

    @Test
    void endsWhenItsNodeDoesNotCome() {
        GroupFixture group = slowGroup(1, 5, 1);
        group.slice().bootIn(Duration.ofDays(1));
        cluster.requestRemoval(group, "g-1");

        world.minutes(120);

        assertThat(refusal()).contains(PROVISION_TIMEOUT);
        assertThat(world.interceptor().count("grow")).isOne();
    }

    @Test
    void endsWhenOthersKeepTakingTheRoomThatItBuys() {
        GroupFixture group = slowGroup(0, 20, 1);
        cluster.run(big("web"), "g-1");
        group.slice().onJoin(node -> cluster.run(big("rival-" + node).ownedBy(null), node));
        cluster.requestRemoval(group, "g-1");

        world.minutes(60);

        assertThat(refusal()).containsExactly(ROOM_NOT_FOUND);
        assertThat(group.target()).isEqualTo(4);
    }

    @Test
    void endsWhenItsDrainCannotStartOnTheRoomThatItBought() {
        GroupFixture group = slowGroup(1, 5, 1);
        cluster.requestRemoval(group, "g-1");
        world.minutes(1);
        group.slice().show(Hazard.of(ReasonCode.UPGRADE_IN_PROGRESS, Hazard.Stops.REMOVAL, "It is being upgraded."));

        world.minutes(28);
        assertThat(request().step()).isEqualTo(Step.REQUESTED);
        world.minutes(2);
        assertThat(refusal()).containsExactly(ROOM_NOT_FOUND, ReasonCode.UPGRADE_IN_PROGRESS);
    }

    @Test
    void leavesANewNodeOfTheSameNameAlone() {
        GroupFixture group = slowGroup(1, 5, 1);
        cluster.requestRemoval(group, "g-1");
        world.minutes(1);
        Snapshot now = cluster.snapshot().withOperations(cluster.openOperations());
        Node old = now.cluster().nodes().get(0);
        Node reborn =
                new Node("other", old.name(), old.providerId(), now.now(), old.labels(), old.marks(), old.status());

        assertThat(Planner.plan(now.withCluster(now.cluster().with(List.of(reborn), List.of())))
                        .actions())
                .filteredOn(action -> action.type() == ActionType.CANCEL)
                .flatMap(action -> codes(action.reasons()))
                .containsExactly(NODE_GONE);
    }

    @Test
    void endsWhenItsGroupIsNeverListedAndSaysWhy() {
        GroupFixture group = slowGroup(0, 5, 1);
        world.tolerateErrors();
        world.interceptor().intercept((call, port) -> {
            if (call.is("list")) {
                throw new IllegalStateException("The cloud is away.");
            }
            return port.get();
        });

        cluster.requestRemoval(group, "g-1");
        world.minutes(5);
        assertThat(codes(request().progress().waitingFor())).contains(ReasonCode.LISTING_FAILED);
        world.minutes(30);

        assertThat(refusal()).contains(ReasonCode.LISTING_FAILED);
    }

    @Test
    void aNodeThatItsCloudIsTakingAwayIsDrainedAndNotAlsoGivenUp() {
        GroupFixture group = slowGroup(1, 5, 1);
        cluster.run(big("web"), "g-1");
        cluster.requestRemoval(group, "g-1");
        world.minutes(1);
        Snapshot now = cluster.snapshot().withOperations(cluster.openOperations());
        NodeGroup listed = now.groups().get(0);
        Slice slice = listed.cloud().listing().slices().get(0);
        Machine old = slice.machines().get(0);
        Machine going = new Machine(old.id(), old.providerId(), null, true)
                .withNotice(new InterruptionNotice(
                        InterruptionNotice.Kind.SHUTDOWN, "It goes.", null, InterruptionNotice.GroupReplacement.NEVER));
        CloudGroup listing = listed.cloud().listing().withSlices(List.of(slice.withMachines(List.of(going))));

        assertThat(Planner.plan(now.withGroups(
                                List.of(new NodeGroup(listed.settings(), new CloudView(listing, now.now(), null)))))
                        .actions())
                .filteredOn(action -> request().id().equals(action.operationId()))
                .extracting(Action::type)
                .containsExactly(ActionType.DRAIN);
    }
}
