package io.plimsoll.engine.scaledown;

import static io.plimsoll.model.reason.ReasonCode.DISRUPTION_BUDGET;
import static io.plimsoll.model.reason.ReasonCode.DO_NOT_EVICT;
import static io.plimsoll.model.reason.ReasonCode.JOB_WOULD_FAIL;
import static io.plimsoll.model.reason.ReasonCode.LOCAL_STORAGE;
import static io.plimsoll.model.reason.ReasonCode.NO_CONTROLLER;
import static io.plimsoll.model.reason.ReasonCode.NO_ROOM_ELSEWHERE;
import static io.plimsoll.model.reason.ReasonCode.RUNNING_JOB;
import static io.plimsoll.model.reason.ReasonCode.SYSTEM_POD;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.EvictionSettings.Consent;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.GroupFixture;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemovalOverrideTest extends RemovalScene {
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

    @Test
    void strandingOnePodStillBuysRoomFirstForTheOthers() {
        GroupFixture group = slowGroup(0, 5, 1);
        cluster.run(app("pinned").selecting(Node.HOSTNAME_LABEL, "g-1"), "g-1");
        Workload db = cluster.run(big("db").ownedBy("StatefulSet"), "g-1");

        cluster.requestRemoval(group, "g-1", NO_ROOM_ELSEWHERE);
        world.minutes(2);
        assertThat(cluster.ready(db)).isOne();
        world.minutes(4);

        assertThat(cluster.nodes()).containsExactly("g-2");
        assertThat(cluster.ready(db)).isOne();
    }

    @Test
    void aRequestThatMayStrandPodsStillWaitsForItsTurnToBuy() {
        GroupFixture group = slowGroup(0, 2, 2);
        cluster.run(big("a").ownedBy("StatefulSet"), "g-1");
        Workload second = cluster.run(big("b").ownedBy("StatefulSet"), "g-2");

        cluster.requestRemoval(group, "g-1", NO_ROOM_ELSEWHERE);
        cluster.requestRemoval(group, "g-2", NO_ROOM_ELSEWHERE);
        world.minutes(2);
        assertThat(cluster.ready(second)).isOne();
        assertThat(cluster.closedNodes()).isEmpty();
        world.minutes(10);

        assertThat(cluster.nodes()).containsExactly("g-3", "g-4");
    }

    @ParameterizedTest
    @CsvSource({"true, 1, 1", "true, 3, 1", "false, 3, 2"})
    void strandsEvenTheLastReadyPodOfAWorkloadThatFitsNowhereElse(
            boolean deployment, int replicas, int readyMeanwhile) {
        GroupFixture group = slowGroup(0, 5, 2);
        Workload pinned = app("pinned").selecting(Node.HOSTNAME_LABEL, "g-1");
        cluster.run(
                deployment ? pinned.deployment() : pinned.ownedBy("StatefulSet"),
                Collections.nCopies(replicas, "g-1").toArray(String[]::new));

        cluster.requestRemoval(group, "g-1", NO_ROOM_ELSEWHERE);
        world.minutes(5);
        assertThat(cluster.ready(pinned)).isEqualTo(readyMeanwhile);
        world.minutes(15);

        assertThat(request().step()).isEqualTo(Step.SUCCEEDED);
    }

    @Test
    void buysNothingForAPodThatNothingRecreates() {
        GroupFixture group = slowGroup(0, 5, 1);
        cluster.run(big("bare").ownedBy(null), "g-1");

        cluster.requestRemoval(group, "g-1", NO_CONTROLLER);
        world.minutes(2);

        assertThat(world.interceptor().count("grow")).isZero();
        assertThat(cluster.nodes()).isEmpty();
    }
}
