package io.plimsoll.engine.scaledown;

import static io.plimsoll.model.reason.ReasonCode.AT_CLOUD_MAXIMUM;
import static io.plimsoll.model.reason.ReasonCode.AT_MIN_SIZE;
import static io.plimsoll.model.reason.ReasonCode.DISRUPTION_BUDGET;
import static io.plimsoll.model.reason.ReasonCode.DO_NOT_EVICT;
import static io.plimsoll.model.reason.ReasonCode.JOB_WOULD_FAIL;
import static io.plimsoll.model.reason.ReasonCode.LIMIT_REACHED;
import static io.plimsoll.model.reason.ReasonCode.LOCAL_STORAGE;
import static io.plimsoll.model.reason.ReasonCode.NODE_GONE;
import static io.plimsoll.model.reason.ReasonCode.NO_CONTROLLER;
import static io.plimsoll.model.reason.ReasonCode.NO_ROOM_ELSEWHERE;
import static io.plimsoll.model.reason.ReasonCode.PROVISION_TIMEOUT;
import static io.plimsoll.model.reason.ReasonCode.ROOM_NOT_FOUND;
import static io.plimsoll.model.reason.ReasonCode.RUNNING_JOB;
import static io.plimsoll.model.reason.ReasonCode.SYSTEM_POD;
import static io.plimsoll.model.reason.ReasonCode.WAITING_FOR_ROOM;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.PassResult.codes;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.EvictionSettings.Consent;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.Planner;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestedRemovalTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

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
    void anOverrideHoldsThroughTheWaitTheDrainAndARestartAtEveryStep() {
        GroupFixture group = slowGroup(1, 1, 1);
        cluster.mark("g-1", false, "cluster-autoscaler.kubernetes.io/scale-down-disabled=true");
        cluster.run(
                app("bare")
                        .ownedBy(null)
                        .withLocalVolume("data")
                        .consent(Consent.NEVER)
                        .stopsIn(Duration.ofSeconds(20)),
                "g-1");
        cluster.run(app("dns").in("kube-system"), "g-1");
        cluster.run(app("batch").job(JobRetries.DEFAULT), "g-1");
        cluster.run(app("fragile").job(JobRetries.limitedTo(0)), "g-1");

        cluster.requestRemoval(
                group, "g-1", DO_NOT_EVICT, NO_CONTROLLER, LOCAL_STORAGE, SYSTEM_POD, RUNNING_JOB, JOB_WOULD_FAIL);
        world.minutes(1);
        for (Step step : List.of(Step.REQUESTED, Step.CLOSED, Step.EVICTING)) {
            world.until(() -> request().step() == step);
            world.restartAfter(Duration.ofSeconds(1));
        }
        world.minutes(5);

        assertThat(request().step()).isEqualTo(Step.SUCCEEDED);
        assertThat(cluster.nodes()).containsExactly("g-2");
        assertThat(world.interceptor().count("grow")).isOne();
    }

    @Test
    void anOverrideIsForItsOwnNodeAndCodesOnly() {
        GroupFixture group = slowGroup(0, 5, 3);
        Workload cache = cluster.run(app("cache").withLocalVolume("data"), "g-1", "g-2");
        cluster.run(app("batch").job(JobRetries.DEFAULT), "g-1");
        Workload fragile = cluster.run(app("fragile").job(JobRetries.limitedTo(0)), "g-1");

        cluster.requestRemoval(group, "g-1", LOCAL_STORAGE, RUNNING_JOB);
        world.minutes(2);
        assertThat(request().step()).isEqualTo(Step.AWAITING_JOBS);
        assertThat(cluster.latest().why("g-2")).contains(LOCAL_STORAGE);

        cluster.deploy(fragile, 0);
        world.minutes(2);
        assertThat(cluster.nodes()).doesNotContain("g-1");
        assertThat(cluster.ready(cache)).isEqualTo(2);
    }

    @Test
    void noOverridePassesAPdb() {
        GroupFixture group = slowGroup(0, 5, 2);
        cluster.sandbox()
                .minAvailable("db", cluster.run(app("db").ownedBy("StatefulSet").consent(Consent.NEVER), "g-1"), 1);

        cluster.requestRemoval(group, "g-1", DO_NOT_EVICT, NO_ROOM_ELSEWHERE);
        world.minutes(1);

        assertThat(refusal()).containsExactly(DISRUPTION_BUDGET);
    }

    @Test
    void aPodThatFitsNowhereElseIsStrandedOnlyOnRequest() {
        GroupFixture group = slowGroup(0, 5, 2);
        Workload pinned =
                cluster.run(app("pinned").selecting(Node.HOSTNAME_LABEL, "g-1").stopsIn(Duration.ofSeconds(30)), "g-1");
        cluster.requestRemoval(group, "g-1");
        world.minutes(1);
        assertThat(refusal()).contains(NO_ROOM_ELSEWHERE);

        cluster.requestRemoval(group, "g-1", NO_ROOM_ELSEWHERE);
        world.minutes(3);

        assertThat(cluster.nodes()).containsExactly("g-2");
        assertThat(cluster.ready(pinned)).isZero();
    }

    private GroupFixture slowGroup(int min, int max, int size) {
        GroupFixture group = cluster.group("g", min, max).size(size);
        group.slice().bootIn(Duration.ofMinutes(3));
        return group;
    }

    private Operation request() {
        return cluster.operations(ActionType.DRAIN).stream()
                .filter(drain -> drain.action().hasReason(ReasonCode.REQUESTED))
                .max(Comparator.comparing(Operation::startedAt))
                .orElseThrow();
    }

    private List<ReasonCode> refusal() {
        assertThat(request().step()).isEqualTo(Step.CANCELLED);
        return codes(request().progress().cancellation());
    }
}
