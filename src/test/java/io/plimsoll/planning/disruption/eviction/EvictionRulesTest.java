package io.plimsoll.planning.disruption.eviction;

import static io.plimsoll.model.reason.ReasonCode.CANNOT_SIMULATE;
import static io.plimsoll.model.reason.ReasonCode.DISRUPTION_BUDGET;
import static io.plimsoll.model.reason.ReasonCode.DO_NOT_EVICT;
import static io.plimsoll.model.reason.ReasonCode.LOCAL_STORAGE;
import static io.plimsoll.model.reason.ReasonCode.MULTIPLE_DISRUPTION_BUDGETS;
import static io.plimsoll.model.reason.ReasonCode.NO_CONTROLLER;
import static io.plimsoll.model.reason.ReasonCode.SYSTEM_POD;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.GroupFixture.NODE;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.policy.PodPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.volume.ClusterStorage;
import io.plimsoll.planning.Planner;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EvictionRulesTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @BeforeEach
    void oneNodeToJudgeAndOneWithRoom() {
        cluster.policy(policy -> policy.noUnneededWait().waitForJobs(Duration.ZERO))
                .group("g", 0, 5)
                .size(1);
        cluster.sandbox().nodes().add("roomy", "", NODE, Duration.ZERO);
    }

    static Stream<Arguments> pods() {
        return Stream.of(
                row("a replica", app("a")),
                row("a bare pod", app("a").ownedBy(null), NO_CONTROLLER),
                row("a custom controller's pod", app("a").ownedBy("Rollout"), NO_CONTROLLER),
                row("a bare pod marked safe", app("a").ownedBy(null).consent(EvictionSettings.Consent.SAFE)),
                row("a pod marked unsafe", app("a").consent(EvictionSettings.Consent.NEVER), DO_NOT_EVICT),
                row(
                        "a pod that wants to complete",
                        app("a").consent(EvictionSettings.Consent.ON_COMPLETION),
                        DO_NOT_EVICT),
                row("local data", app("a").withLocalVolume("data"), LOCAL_STORAGE),
                row("local data marked safe", app("a").withLocalVolume("data").consent(EvictionSettings.Consent.SAFE)),
                row("a young system pod", app("a").in("kube-system"), SYSTEM_POD),
                row("a system pod marked safe", app("a").in("kube-system").consent(EvictionSettings.Consent.SAFE)),
                row(
                        "a mirror pod",
                        app("a").in("kube-system").withLocalVolume("data").mirror()),
                row(
                        "a DaemonSet pod",
                        app("a").in("kube-system")
                                .consent(EvictionSettings.Consent.NEVER)
                                .daemon()),
                row(
                        "an expendable bare pod",
                        app("a").priority(-11).ownedBy(null).withLocalVolume("data")),
                row(
                        "an expendable pod marked unsafe",
                        app("a").priority(-11).consent(EvictionSettings.Consent.NEVER),
                        DO_NOT_EVICT),
                row(
                        "a device claim",
                        app("a").withUnsimulated("a device claim").consent(EvictionSettings.Consent.SAFE),
                        CANNOT_SIMULATE),
                row(
                        "everything at once",
                        app("a").in("kube-system")
                                .ownedBy(null)
                                .withLocalVolume("data")
                                .consent(EvictionSettings.Consent.NEVER),
                        DO_NOT_EVICT,
                        NO_CONTROLLER,
                        SYSTEM_POD,
                        LOCAL_STORAGE));
    }

    static Stream<Arguments> wellKnownPods() {
        return Stream.of(
                row("a known operator's pod", app("a").ownedBy("core.strimzi.io/v1", "StrimziPodSet")),
                row(
                        "a pod of a like kind in another group",
                        app("a").ownedBy("example.com/v1", "Cluster"),
                        NO_CONTROLLER),
                row(
                        "a known operator's pod with data",
                        app("a").ownedBy("apps.kruise.io/v1beta1", "StatefulSet")
                                .withLocalVolume("data"),
                        LOCAL_STORAGE),
                row("a runner's pod", app("a").ownedBy(null).labelled("jenkins", "slave"), ReasonCode.JOB_WOULD_FAIL),
                row(
                        "an expendable runner's pod",
                        app("a").ownedBy(null).priority(-11).labelled("spark-role", "executor"),
                        ReasonCode.JOB_WOULD_FAIL),
                row(
                        "a runner's pod marked safe",
                        app("a").ownedBy(null).labelled("jenkins", "slave").consent(EvictionSettings.Consent.SAFE)),
                row("a replica with a runner's label", app("a").labelled("jenkins", "slave")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"pods", "wellKnownPods"})
    void listsEveryObjectionTo(String description, Workload pod, List<ReasonCode> expected) {
        cluster.run(pod, "g-1");

        assertThat(blockers()).isEqualTo(expected);
    }

    @Test
    void localStorageMayGoWhereThePolicySaysSo() {
        cluster.policy(PolicyFixture::evictLocalStorage).run(app("a").withLocalVolume("data"), "g-1");

        assertThat(blockers()).isEmpty();
    }

    @Test
    void onlyTheListedVolumesAreDisposable() {
        cluster.policy(policy -> policy.pods(new PodPolicy(List.of("cache"), List.of(), List.of())));
        cluster.run(app("a").withLocalVolume("cache"), "g-1");
        assertThat(blockers()).isEmpty();

        cluster.run(app("b").withLocalVolume("cache").withLocalVolume("data"), "g-1");
        assertThat(cluster.plan().reason("g-1", LOCAL_STORAGE).message()).endsWith("in the volume data.");
    }

    @Test
    void anyOwnerLeavesOutBarePodsAndThoseThatEndByThemselves() {
        cluster.policy(policy -> policy.pods(new PodPolicy(List.of(), List.of("*"), List.of())));
        cluster.run(app("a").ownedBy("example.com/v1", "Widget"), "g-1");
        assertThat(blockers()).isEmpty();

        cluster.run(app("b").ownedBy("example.com/v1", "Build").runningToCompletion(), "g-1");
        cluster.run(app("c").ownedBy(null), "g-1");
        assertThat(blockers()).containsExactly(NO_CONTROLLER, NO_CONTROLLER);
    }

    @Test
    void aPodWhoseControllerIsGoneStays() {
        cluster.run(app("a").consent(EvictionSettings.Consent.SAFE), "g-1");
        Snapshot snapshot = cluster.snapshot();
        ClusterState state = snapshot.cluster();
        ClusterState orphaned = new ClusterState(
                state.heardAt(),
                state.nodes(),
                state.pods(),
                List.of(),
                List.of(),
                Set.of(),
                Map.of(),
                ClusterStorage.NONE,
                null,
                Map.of(),
                Set.of(),
                Deployments.UNKNOWN,
                null);

        assertThat(Planner.plan(snapshot.withCluster(orphaned))
                        .report()
                        .nodes()
                        .get(0)
                        .reasons())
                .singleElement()
                .extracting(Reason::message)
                .isEqualTo("Pod default/a-1 belongs to ReplicaSet a, which no longer exists.");
    }

    @Test
    void aSystemPodMovesOnceItIsAnHourOldButNotAgainstItsMark() {
        cluster.run(app("dns").in("kube-system"), "g-1");
        world.restartAfter(Duration.ofMinutes(59));
        assertThat(blockers()).containsExactly(SYSTEM_POD);

        cluster.run(app("pinned").in("kube-system").consent(EvictionSettings.Consent.NEVER), "g-1");
        world.restartAfter(Duration.ofMinutes(61));
        assertThat(blockers()).containsExactly(DO_NOT_EVICT);
    }

    @Test
    void aPdbFreesAYoungSystemPod() {
        Workload dns = cluster.run(app("dns").in("kube-system"), "g-1", "roomy");
        assertThat(cluster.plan().reason("g-1", SYSTEM_POD).remedy().manifest())
                .contains("name: \"dns\"", "\"app\": \"dns\"");

        cluster.sandbox().maxUnavailable("dns", dns, 1);

        assertThat(blockers()).isEmpty();
    }

    @Test
    void aPdbThatCanNeverAllowAnEvictionIsNamedAsSuchAndBeatsTheSafeMark() {
        cluster.sandbox().minAvailable("solo", cluster.run(app("a").consent(EvictionSettings.Consent.SAFE), "g-1"), 1);

        Reason reason = cluster.plan().reason("g-1", DISRUPTION_BUDGET);

        assertThat(reason.subject()).isEqualTo(new Subject("PodDisruptionBudget", "default", "solo"));
        assertThat(reason.remedy().summary()).contains("minAvailable 1", "can never allow an eviction");
    }

    @Test
    void aPdbThatIsExhaustedForNowHoldsTheNode() {
        Workload web = cluster.run(app("web").startsIn(Duration.ofMinutes(4)), "g-1");
        cluster.sandbox().maxUnavailable("web", cluster.deploy(web, 2), 1);

        assertThat(cluster.plan().reason("g-1", DISRUPTION_BUDGET).message()).contains("1 of its 2 pods are healthy");
    }

    @Test
    void aPodUnderTwoPdbsStays() {
        Workload web = cluster.run(app("web"), "g-1", "roomy");
        cluster.sandbox().maxUnavailable("one", web, 1);
        cluster.sandbox().maxUnavailable("two", web, 2);

        assertThat(blockers()).containsExactly(MULTIPLE_DISRUPTION_BUDGETS);
    }

    @Test
    void aNodeThatOptedOutStaysThoughItIsEmpty() {
        cluster.mark("g-1", false, "cluster-autoscaler.kubernetes.io/scale-down-disabled=true");

        assertThat(blockers()).containsExactly(DO_NOT_EVICT);
    }

    /** The node is drained exactly when there are none. */
    private List<ReasonCode> blockers() {
        PassResult plan = cluster.plan();
        boolean drained = plan.does().contains("drain g-1");
        assertThat(plan.node("g-1").verdict()).isEqualTo(drained ? Verdict.DRAINING : Verdict.BLOCKED);
        return drained ? List.of() : plan.why("g-1");
    }

    private static Arguments row(String description, Workload pod, ReasonCode... expected) {
        return Arguments.of(description, pod, List.of(expected));
    }

    @Test
    void aReplicaWhoseMarkHasLapsedDoesNotSpeakForOneWhoseMarkStands() {
        Workload marked = app("web").consent(EvictionSettings.Consent.NEVER);
        Pod lapsed = cluster.sandbox().pods().runOn(marked, "g-1");
        Pod standing = cluster.sandbox().pods().runOn(marked, "g-1");
        cluster.sandbox()
                .pods()
                .update(lapsed, new PodStatus(PodStatus.Phase.READY, "g-1", null, null, null, world.now(), false, 0));

        assertThat(cluster.plan().node("g-1").reasons())
                .extracting(Reason::subject)
                .containsExactly(Subject.of(standing));
    }
}
