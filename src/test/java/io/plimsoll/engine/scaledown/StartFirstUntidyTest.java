package io.plimsoll.engine.scaledown;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StartFirstUntidyTest extends StartFirstScene {
    private long fewestOfOther = Long.MAX_VALUE;

    @Test
    void aReplacementIsNotChasedFromNodeToNode() {
        group.size(2);
        cluster.policy(policy -> policy.parallelDrains(5).removingAfter(Duration.ofMinutes(2)));
        cluster.run(web.startsIn(Duration.ofMinutes(5)), "g-2");
        cluster.sandbox().scoreNodesBy((pod, feasible) -> feasible.get(feasible.size() - 1));
        cluster.requestRemoval(group, "g-2");

        world.until(() -> !cluster.nodes().contains("g-2"));

        assertThat(world.interceptor().count("evict")).isEqualTo(1);
        assertThat(fewestReady).isEqualTo(1);
    }

    @Test
    void twoDrainsDoNotWaitForEachOtherOverAReplacement() {
        group.size(1);
        cluster.policy(policy -> policy.parallelDrains(5).noScaleDown());
        cluster.run(web.startsIn(Duration.ofSeconds(1)), "g-3");
        cluster.sandbox().scoreNodesBy((pod, feasible) -> feasible.get(feasible.size() - 1));
        cluster.sandbox().bindAtMost(0);
        cluster.requestRemoval(group, "g-3");
        world.until(() -> !detached().isEmpty());
        // The scheduler binds the replacement just before the second drain closes its node.
        world.interceptor().beforeFirst("cordonNode", () -> {
            cluster.sandbox().bindAtMost(10);
            cluster.sandbox().tick();
        });

        cluster.requestRemoval(group, "g-2");
        world.minutes(5);
        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(fewestReady).isEqualTo(1);
    }

    @Test
    void aReplacementInAnotherZoneDoesNotCostTheWorkloadItsZone() {
        GroupFixture a = zone("a").size(2);
        zone("b").size(1);
        cluster.fill("g-1", "g-2");
        cluster.run(app("keeper").cpu(2.5).consent(EvictionSettings.Consent.NEVER), "a-1");
        cluster.run(app("holder").cpu(0.1).consent(EvictionSettings.Consent.NEVER), "b-1");
        cluster.sandbox().minAvailable("web", cluster.run(web.spreadOver(Node.ZONE_LABEL, false), "a-2", "b-1"), 2);

        world.runTo(world.now().plus(Duration.ofHours(2)));

        assertThat(pods().of(web)).extracting(pod -> pod.status().node()).containsExactly("a-2", "b-1");
        assertThat(cluster.operations(ActionType.DRAIN)).hasSize(1);
        assertThat(lastDrain().progress().cancellation())
                .extracting(Reason::code)
                .contains(ReasonCode.LAST_IN_ZONE);
        assertThat(cluster.latest().why("a-2")).contains(ReasonCode.MOVE_FAILED_BEFORE);

        cluster.requestRemoval(a, "a-2");
        world.until(() -> !cluster.nodes().contains("a-2"));
        assertThat(fewestReady).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aPolicyThatStrandsPodsDoesNotFailOverAReplacementWithNoPlace(int replicas) {
        cluster.policy(policy -> policy.noScaleDown().strandPods());
        cluster.run(
                web.selecting(Node.HOSTNAME_LABEL, "g-2"),
                Collections.nCopies(replicas, "g-2").toArray(String[]::new));

        cluster.requestRemoval(group, "g-2");
        world.until(cluster::noOpenOperations);

        assertThat(lastDrain().progress().cancellation()).isEmpty();
        assertThat(cluster.nodes()).doesNotContain("g-2");
    }

    @Test
    void aClusterThatForbidsAccessReviewsIsDrainedAsWithoutTheRole() {
        cluster.run(web, "g-2");
        world.interceptor().before(call -> {
            if (call.is("missingDrainPermissions")) {
                throw new ClusterException(new ClusterProblem(ClusterProblem.Kind.FORBIDDEN, "No reviews."));
            }
        });

        world.minutes(5);

        assertThat(cluster.nodes()).containsExactly("g-1");
        assertThat(lastDrain().action().hasReason(ReasonCode.START_FIRST_NOT_PERMITTED))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void anInterruptionThatLeavesTimeCausesNoOutage(int replicas) {
        cluster.policy(PolicyFixture::noScaleDown);
        cluster.run(web, Collections.nCopies(replicas, "g-2").toArray(String[]::new));

        interrupt();
        world.seconds(100);

        assertThat(cluster.nodes()).doesNotContain("g-2");
        assertThat(fewestReady).isEqualTo(1);
        assertThat(mostPods).isEqualTo(replicas + 1);
    }

    @Test
    void aNoticeThatGivesNoTimeIsNotWaitedOutForTheSakeOfALaterOne() {
        cluster.policy(PolicyFixture::noScaleDown).run(web, "g-2");
        group.slice()
                .giveNotice(
                        "g-2",
                        new InterruptionNotice(
                                InterruptionNotice.Kind.SCHEDULED_EVENT,
                                "It is retired.",
                                world.now().plus(Duration.ofDays(9)),
                                InterruptionNotice.GroupReplacement.NEVER));
        world.seconds(30);

        cluster.taint("g-2", "cloud.google.com/impending-node-termination");
        world.seconds(10);

        assertThat(world.interceptor().count("evict")).isEqualTo(1);
    }

    @Test
    void aPodOnADoomedNodeDoesNotCountAsTheOneThatStays() {
        group.size(1);
        cluster.policy(PolicyFixture::noScaleDown);
        Workload pair = cluster.run(app("pair").startsIn(Duration.ofSeconds(40)), "g-2", "g-3");
        world.onTick(() -> fewestOfOther = Math.min(fewestOfOther, cluster.ready(pair)));
        world.interceptor()
                .afterFirst("cordonNode", () -> cluster.taint("g-3", "cloud.google.com/impending-node-termination"));

        cluster.requestRemoval(group, "g-2");
        world.until(this::nodeIsGone);

        assertThat(fewestOfOther).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "StatefulSet, g-2 g-2 g-1",
        "StatefulSet, g-2 g-3 g-1",
        "StatefulSet, g-2 g-2 g-2",
        "StrimziPodSet, g-2 g-3 g-1"
    })
    void replicasWithAnIdentityLeaveOneAtATime(String kind, String nodes) {
        group.size(1);
        cluster.policy(policy -> policy.parallelDrains(5));
        Workload db = app("db")
                .ownedBy(kind.equals("StatefulSet") ? "apps/v1" : "core.strimzi.io/v1beta2", kind)
                .cpu(0.5)
                .startsIn(Duration.ofSeconds(40))
                .stopsIn(Duration.ofSeconds(5));
        cluster.run(db, nodes.split(" "));
        world.onTick(() -> fewestOfOther = Math.min(fewestOfOther, cluster.ready(db)));

        world.until(() -> cluster.nodes().equals(List.of("g-1")));

        assertThat(fewestOfOther).isEqualTo(2);
        assertThat(cluster.operations(ActionType.DRAIN)).noneMatch(Operation::cancelRequested);
    }

    @Test
    void aPdbMayLetMoreOfThemLeaveAtOnce() {
        Workload db = app("db").ownedBy("StatefulSet").cpu(0.5).startsIn(Duration.ofSeconds(40));
        cluster.sandbox().maxUnavailable("db", cluster.run(db, "g-1", "g-2", "g-2"), 2);

        world.until(() -> world.interceptor().count("evict") > 0);

        assertThat(world.interceptor().count("evict")).isEqualTo(2);
    }

    @Test
    void aReplicaThatHasLongBeenBrokenDoesNotKeepTheOthersNodes() {
        cluster.policy(policy -> policy.removingAfter(Duration.ofMinutes(10)));
        Workload db = cluster.run(app("db").ownedBy("StatefulSet").cpu(0.5), "g-1", "g-1", "g-2");
        Pod broken = pods().of(db).get(0);
        pods().failToStart(pod -> pod.uid().equals(broken.uid()));
        pods().update(broken, new PodStatus(PodStatus.Phase.BOUND, "g-1", null, null));
        world.minutes(12);

        assertThat(cluster.nodes()).containsExactly("g-1");
    }

    private GroupFixture zone(String name) {
        return cluster.group(name, 0, 5).of(GroupFixture.labelled(GroupFixture.NODE, Node.ZONE_LABEL, name));
    }
}
