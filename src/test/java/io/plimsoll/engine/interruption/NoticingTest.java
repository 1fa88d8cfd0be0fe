package io.plimsoll.engine.interruption;

import static io.plimsoll.model.reason.ReasonCode.INTERRUPTED;
import static io.plimsoll.model.reason.ReasonCode.OBSERVE_MODE;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.Notices.SPOT_TAINT;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.policy.InterruptionPolicy;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.whatif.replay.Replay;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which marks count as a notice, and how each is recorded. */
class NoticingTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @ParameterizedTest
    @CsvSource({
        "taint, aws-node-termination-handler/spot-itn,",
        "taint, aws-node-termination-handler/scheduled-maintenance,",
        "taint, aws-node-termination-handler/asg-lifecycle-termination,",
        "taint, cloud.google.com/impending-node-termination,",
        "taint, remediator.kubernetes.azure.com/unschedulable,",
        "label, cloud.google.com/active-node-maintenance, ONGOING",
        "label, cloud.google.com/scheduled-maintenance-time, 4102444800",
        "condition, PreemptionScheduled, ''",
        "condition, VMEventScheduled, Redeploy Scheduled: ."
    })
    void eachKnownMarkHasItsNodeReplacedThoughItsHandlerHasCordonedIt(String kind, String key, String value) {
        GroupFixture group = cluster.group("g", 1, 1).size(1);
        Workload web = cluster.run(big("web"), "g-1");
        world.seconds(5);
        cluster.mark("g-1", true, null);
        switch (kind) {
            case "taint" -> cluster.taint("g-1", key);
            case "label" ->
                cluster.sandbox().nodes().updateTemplate("g-1", its -> GroupFixture.labelled(its, key, value));
            default -> cluster.sandbox().nodes().setConditions("g-1", new NodeCondition(key, "True", value));
        }
        world.tick(Duration.ofMillis(10));
        assertThat(world.interceptor().count("grow")).isOne();
        world.minutes(2);

        assertThat(cluster.nodes()).containsExactly("g-2");
        assertThat(group.target()).isOne();
        assertThat(cluster.ready(web)).isOne();
    }

    @Test
    void inObserveModeItIsOnlyReported() {
        cluster.mode(Mode.OBSERVE).group("g", 0, 5).size(1);
        cluster.run(big("web"), "g-1");

        cluster.taint("g-1", SPOT_TAINT);
        world.minutes(2);

        assertThat(cluster.latest().does()).containsExactly("drain g-1", "g +1");
        assertThat(cluster.latest().why("g-1")).contains(INTERRUPTED, OBSERVE_MODE);
        assertThat(cluster.history().stream()
                        .filter(decision -> decision.actions().stream().anyMatch(Action::doneByOthers)))
                .singleElement()
                .matches(
                        decision -> Replay.of(
                                        decision,
                                        world.snapshots()
                                                .forDecision(decision.id())
                                                .orElseThrow()
                                                .snapshot())
                                .identical(),
                        "replays exactly");
        assertThat(world.interceptor().writes()).isEmpty();
        assertThat(world.meters()
                        .get("plimsoll.interruptions")
                        .tag("node_group", "g")
                        .counter()
                        .count())
                .isOne();
    }

    @Test
    void anObservedGroupsDoomedNodeBuysNothingInAnActiveGroup() {
        cluster.group("watched", 0, 5).size(1).mode(Mode.OBSERVE);
        GroupFixture active = cluster.group("active", 0, 5);
        cluster.run(big("web"), "watched-1");

        cluster.taint("watched-1", SPOT_TAINT);
        world.minutes(1);

        assertThat(active.target()).isZero();
    }

    @Test
    void aNodeThatIsDeletedBeforeAnyPassSeesItsMarkIsStillRecorded() {
        GroupFixture group = cluster.group("g", 0, 5).size(1);
        world.seconds(5);

        cluster.taint("g-1", SPOT_TAINT);
        cluster.sandbox().tick();
        group.slice().reclaim("g-1");
        world.minutes(1);

        assertThat(cluster.recorded(ActionType.INTERRUPTION)).singleElement().satisfies(action -> {
            assertThat(action.target().node()).isEqualTo("g-1");
            assertThat(action.target().nodeGroup()).isEqualTo("g");
        });
    }

    @Test
    void aMarkThatOurOwnDeletionBringsOnIsNoInterruption() {
        GroupFixture group =
                cluster.policy(PolicyFixture::noUnneededWait).group("g", 0, 5).size(1);
        group.slice().leaveNodeObjects();
        world.interceptor()
                .afterFirst(
                        "remove", () -> cluster.taint("g-1", "aws-node-termination-handler/asg-lifecycle-termination"));

        world.minutes(2);

        assertThat(group.target()).isZero();
        assertThat(cluster.recorded(ActionType.INTERRUPTION)).isEmpty();
    }

    @Test
    void thePolicyAddsMarksAndCanTurnItAllOff() {
        cluster.group("g", 0, 5).size(2);
        cluster.run(app("web"), "g-1");
        cluster.taint("g-1", "example.com/doomed");
        assertThat(cluster.plan().does()).isEmpty();

        cluster.policy(
                policy -> policy.interruptions(new InterruptionPolicy(true, List.of("example.com/doomed"), List.of())));
        assertThat(cluster.plan().does()).containsExactly("drain g-1");

        cluster.taint("g-1", SPOT_TAINT);
        cluster.policy(policy -> policy.interruptions(new InterruptionPolicy(false, List.of(), List.of())));
        assertThat(cluster.plan().does()).isEmpty();
    }

    @Test
    void aTaintThatTheWholeGroupIsLaunchedWithAnnouncesNothing() {
        cluster.policy(policy -> policy.interruptions(new InterruptionPolicy(true, List.of("spot"), List.of())));
        cluster.group("g", 2, 5)
                .of(GroupFixture.tainted(GroupFixture.NODE, "spot"))
                .size(2);

        assertThat(cluster.plan().does()).isEmpty();
    }

    @Test
    void nodesThatComeWithAMarkAreNotReplacedAsFastAsTheyBoot() {
        GroupFixture group = cluster.group("g", 1, 5).size(1);
        group.slice().onJoin(node -> cluster.taint(node, SPOT_TAINT));

        cluster.taint("g-1", SPOT_TAINT);
        world.minutes(60);

        assertThat(world.interceptor().count("grow")).isBetween(3L, 8L);
    }
}
