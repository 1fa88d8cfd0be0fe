package io.plimsoll.planning.disruption.eviction;

import static io.plimsoll.model.reason.ReasonCode.CANNOT_START_FIRST;
import static io.plimsoll.model.reason.ReasonCode.DISRUPTION_BUDGET;
import static io.plimsoll.model.reason.ReasonCode.START_FIRST_NOT_PERMITTED;
import static io.plimsoll.model.reason.ReasonCode.START_FIRST_UNCONFIRMED;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.sandbox.SandboxDeployments;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.testing.simulation.StorageFixture;
import io.plimsoll.whatif.recommendations.Recommendation;
import io.plimsoll.whatif.recommendations.Recommendations;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.time.Duration;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Node g-1 stays, and has room for the Deployment's pod on g-2. Both are in zone a. */
class StartFirstObstaclesTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("c").policy(PolicyFixture::noUnneededWait);
    private final Workload web = app("web").deployment().cpu(1);

    StartFirstObstaclesTest() {
        cluster.group("g", 0, 5).of(inZone("a")).size(2);
        cluster.run(app("anchor").consent(EvictionSettings.Consent.NEVER), "g-1");
    }

    @Test
    void aPdbThatNeedsTheOnlyPodDoesNotKeepItsNode() {
        guardTheOnlyPod();

        assertThat(cluster.plan().why("g-2")).containsExactly(ReasonCode.UNNEEDED, ReasonCode.STARTING_PODS_FIRST);
    }

    @Test
    void twoNodesWithPodsOfOneDeploymentTakeTurns() {
        cluster.policy(policy -> policy.parallelDrains(5))
                .group("h", 0, 5)
                .of(inZone("a"))
                .size(1);
        cluster.sandbox().minAvailable("web", cluster.run(web, "g-2", "h-1"), 2);

        PassResult plan = cluster.plan();

        assertThat(plan.why("g-2")).contains(ReasonCode.STARTING_PODS_FIRST);
        assertThat(plan.why("h-1")).containsExactly(ReasonCode.REPLACEMENT_POD_STARTING);
    }

    static Stream<Arguments> unsafeCases() {
        return Stream.of(
                unsafe("its strategy is Recreate", test -> test.state(Deployment.State.RECREATE)),
                unsafe("its maxSurge is 0", test -> test.state(Deployment.State.NO_SURGE)),
                unsafe("it is paused", test -> test.state(Deployment.State.PAUSED)),
                unsafe("it is being rolled out", test -> test.state(Deployment.State.ROLLING_OUT)),
                unsafe("its template names a node", test -> test.state(Deployment.State.PINNED)),
                unsafe("cannot create pods", test -> test.state(Deployment.State.REPLICA_FAILURE)),
                unsafe("annotated plimsoll.io/start-first=false", test -> test.web.startFirst(false)),
                unsafe("scaleDown.startFirst is false", test -> test.cluster.policy(PolicyFixture::noStartFirst)),
                unsafe("claim data cannot be used", test -> test.claim("ReadWriteOnce")),
                unsafe("claim data cannot be used", test -> test.claim("ReadWriteOncePod")),
                unsafe("it has a device claim", test -> test.web.withUnsimulated("a device claim")),
                unsafe("could land on the same node", test -> test.web.tolerating("")),
                unsafe("must all be on one node", test -> test.web.near(test.web, Node.HOSTNAME_LABEL)),
                unsafe("leaves no " + Node.ZONE_LABEL, test -> test.web.oneAtMostPer(Node.ZONE_LABEL)),
                unsafe(
                        "Service default/web selects on",
                        test -> test.deployments().exposeByHash(test.web)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("unsafeCases")
    void anUnsafeCaseLeavesThePdbInTheWayAndSaysWhy(String fact, Consumer<StartFirstObstaclesTest> arrange) {
        arrange.accept(this);
        guardTheOnlyPod();

        PassResult plan = cluster.plan();

        assertThat(plan.why("g-2")).startsWith(DISRUPTION_BUDGET, CANNOT_START_FIRST);
        assertThat(plan.reason("g-2", CANNOT_START_FIRST).message()).contains(fact);
    }

    @Test
    void aClaimThatManyNodesMayUseIsNoObstacle() {
        claim("ReadWriteMany");
        guardTheOnlyPod();

        assertThat(cluster.plan().why("g-2")).contains(ReasonCode.STARTING_PODS_FIRST);
    }

    @Test
    void aPdbThatSelectsOnTheHashIsAnObstacle() {
        cluster.run(web, "g-2");

        assertThat(withPdb(LabelSelector.of(web.shape().labels()), "minAvailable 1", 1)
                        .reason("g-2", CANNOT_START_FIRST)
                        .message())
                .contains("PodDisruptionBudget default/web selects on the label pod-template-hash");
    }

    @ParameterizedTest
    @CsvSource({
        "minAvailable 50%, 1, , UNNEEDED STARTING_PODS_FIRST",
        "minAvailable 2, 2, , DISRUPTION_BUDGET",
        "minAvailable 100%, 1, , DISRUPTION_BUDGET START_FIRST_UNCONFIRMED",
        "maxUnavailable 0, 1, , DISRUPTION_BUDGET START_FIRST_UNCONFIRMED",
        "maxUnavailable 0%, 1, , DISRUPTION_BUDGET START_FIRST_UNCONFIRMED",
        "minAvailable 100%, 1, true, UNNEEDED STARTING_PODS_FIRST",
        "maxUnavailable 0, 1, true, UNNEEDED STARTING_PODS_FIRST"
    })
    void aPdbIsOpenedOnlyIfOneMorePodIsEnoughAndItDoesNotMeanNever(
            String rule, int desired, Boolean annotation, String why) {
        cluster.run(annotation == null ? web : web.startFirst(annotation), "g-2");

        assertThat(withPdb(LabelSelector.of(Map.of("app", "web")), rule, desired)
                        .why("g-2"))
                .containsExactlyElementsOf(
                        Stream.of(why.split(" ")).map(ReasonCode::valueOf).toList());
    }

    @Test
    void theRemedyForSuchAPdbAnnotatesTheTemplate() {
        cluster.sandbox().maxUnavailable("web", cluster.run(web, "g-2"), 0);

        PassResult plan = cluster.plan();

        assertThat(plan.reason("g-2", START_FIRST_UNCONFIRMED).remedy().command())
                .isEqualTo(
                        "kubectl patch deployment/web -n default -p '{\"spec\":{\"template\":{\"metadata\":{\"annotations\":{\"plimsoll.io/start-first\":\"true\"}}}}}'");
        assertThat(plan.reason("g-2", DISRUPTION_BUDGET).remedy().harms()).containsExactly(Harm.WEAKER_PROTECTION);
    }

    @Test
    void aPdbThatABrokenReplicaExhaustsIsOpenedOnceThatIsNoLongerStarting() {
        cluster.sandbox().minAvailable("web", cluster.run(web.startsIn(Duration.ofDays(1)), "g-1", "g-2", "g-1"), 2);
        Pod broken = cluster.sandbox().pods().of(web).get(0);
        cluster.sandbox().pods().update(broken, new PodStatus(PodStatus.Phase.BOUND, "g-1", null, null));
        assertThat(cluster.plan().why("g-2")).containsExactly(DISRUPTION_BUDGET);

        world.skipTo(world.now().plus(Duration.ofMinutes(8)));

        assertThat(cluster.plan().why("g-2")).contains(ReasonCode.STARTING_PODS_FIRST);
    }

    @ParameterizedTest
    @EnumSource(names = {"PAUSED", "ROLLING_OUT", "REPLICA_FAILURE", "PINNED"})
    void aSingleReplicaIsNotStoppedForMoneyWhileWaitingMayHelp(Deployment.State state) {
        state(state);
        cluster.run(web, "g-2");

        assertThat(cluster.plan().why("g-2")).containsExactly(CANNOT_START_FIRST);
    }

    @Test
    void aSingleReplicaThatCanNeverRunTwiceIsMovedAndTheDrainSaysThatItStops() {
        state(Deployment.State.RECREATE);
        cluster.run(web, "g-2");

        PassResult plan = cluster.plan();

        assertThat(plan.why("g-2")).containsExactly(ReasonCode.UNNEEDED, CANNOT_START_FIRST);
        assertThat(plan.reason("g-2", CANNOT_START_FIRST).message())
                .startsWith("Deployment default/web has no ready pod while it moves.");
    }

    @ParameterizedTest
    @CsvSource({"4, NO_ROOM_ELSEWHERE", "1, UNNEEDED"})
    void theNewPodNeedsAPlaceWhileTheOldOneStillCounts(double takenInOtherZone, ReasonCode why) {
        cluster.group("b", 1, 1).of(inZone("b")).size(1);
        cluster.run(app("filler").cpu(takenInOtherZone), "b-1");
        cluster.run(web.oneAtMostPer(Node.ZONE_LABEL), "g-2");

        assertThat(cluster.plan().why("g-2")).startsWith(why);
    }

    @Test
    void withoutTheRoleAReasonAndARecommendationSayWhatItWouldFree() {
        deployments().setRoleGranted(false);
        guardTheOnlyPod();
        Snapshot snapshot = cluster.snapshot();

        assertThat(cluster.plan().reason("g-2", START_FIRST_NOT_PERMITTED).message())
                .contains("off node g-2", "lacks the role");
        assertThat(cluster.plan().reason("g-2", DISRUPTION_BUDGET).remedy().harms())
                .contains(Harm.DOWNTIME);
        assertThat(recommendations(snapshot)).singleElement().satisfies(item -> {
            assertThat(item.commands()).containsExactly("kubectl apply -f deploy/rbac/start-first.yaml");
            assertThat(item.harms()).isEmpty();
        });
    }

    @Test
    void whereDeploymentsCannotBeReadThePdbIsStillRecommendedToBeLoosened() {
        guardTheOnlyPod();
        Snapshot snapshot = cluster.snapshot();

        for (Deployments.Access access : List.of(Deployments.Access.DENIED, Deployments.Access.UNKNOWN)) {
            assertThat(recommendations(
                            snapshot.withCluster(snapshot.cluster().withDeployments(Deployments.UNKNOWN.with(access)))))
                    .singleElement()
                    .satisfies(item ->
                            assertThat(item.commands().get(0)).startsWith("kubectl patch poddisruptionbudget/web"));
        }
    }

    private static List<Recommendation> recommendations(Snapshot snapshot) {
        return Recommendations.of(snapshot, SimulationResult.of(snapshot), Currency.getInstance("EUR")).items().stream()
                .filter(item -> item.nodes().contains("g-2"))
                .toList();
    }

    private static Arguments unsafe(String fact, Consumer<StartFirstObstaclesTest> arrange) {
        return arguments(fact, arrange);
    }

    private static NodeTemplate inZone(String zone) {
        return GroupFixture.labelled(GroupFixture.NODE, Node.ZONE_LABEL, zone);
    }

    private void guardTheOnlyPod() {
        cluster.sandbox().minAvailable("web", cluster.run(web, "g-2"), 1);
    }

    private PassResult withPdb(LabelSelector selector, String rule, int desired) {
        cluster.sandbox().addPdb("web", web, selector, rule, expected -> desired);
        return cluster.plan();
    }

    private void claim(String accessMode) {
        new StorageFixture(cluster).bound("data", accessMode);
        web.claiming("data");
    }

    private void state(Deployment.State state) {
        deployments().setState(web, state);
    }

    private SandboxDeployments deployments() {
        return cluster.sandbox().pods().deployments();
    }
}
