package io.plimsoll.engine.scaleup;

import static io.plimsoll.model.reason.ReasonCode.KARPENTER_OVERLAP;
import static io.plimsoll.model.reason.ReasonCode.LEFT_TO_KARPENTER;
import static io.plimsoll.model.reason.ReasonCode.NODE_COMING;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static io.plimsoll.testing.simulation.GroupFixture.NODE;
import static io.plimsoll.testing.simulation.GroupFixture.labelled;
import static io.plimsoll.testing.simulation.GroupFixture.tainted;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.journal.report.ClusterOverview;
import io.plimsoll.model.cluster.KarpenterPool;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BesideKarpenterTest {
    private static final KarpenterPool ANY_POD = new KarpenterPool("default", List.of(), List.of());
    private static final NodeTemplate KARPENTERS = labelled(NODE, KarpenterPool.LABEL, "default");

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");
    private final GroupFixture group = cluster.group("g", 0, 9).of(labelled(NODE, "team", "a"));

    @Test
    void aPodThatKarpenterServesInTimeIsNotBoughtFor() {
        cluster.sandbox().setKarpenterPools(ANY_POD);
        Workload web = cluster.deploy(big("web"), 1);
        world.minutes(2);
        assertThat(cluster.latest().whyPending("web")).containsExactly(LEFT_TO_KARPENTER);
        assertThat(soleScaler().reason()).isEqualTo(KARPENTER_OVERLAP);

        cluster.sandbox().nodes().add("k-1", "", KARPENTERS, Duration.ZERO);
        world.minutes(20);

        assertThat(cluster.ready(web)).isOne();
        assertThat(world.interceptor().count("grow")).isZero();
        assertThat(cluster.latest().node("k-1").reasons().get(0).message()).contains("NodePool default");
    }

    @Test
    void aPodThatKarpenterFailsIsBoughtForAfterTheWaitWithAWarning() {
        cluster.sandbox().setKarpenterPools(ANY_POD);
        group.slice().bootIn(Duration.ofMinutes(3));
        cluster.deploy(big("web"), 1);
        world.minutes(2);
        world.restartAfter(Duration.ofSeconds(1));
        world.minutes(2);
        assertThat(group.target()).isZero();

        world.minutes(2);

        assertThat(group.target()).isOne();
        assertThat(cluster.latest().whyPending("web")).containsExactly(NODE_COMING, KARPENTER_OVERLAP);
    }

    @Test
    void podsThatNoPoolTakesAreBoughtForAtOnce() {
        cluster.sandbox().setKarpenterPools(ANY_POD);
        cluster.deploy(big("ours").selecting("team", "a"), 2);
        cluster.deploy(big("either"), 1);

        assertThat(cluster.plan().does()).containsExactly("g +2");
        assertThat(cluster.plan().whyPending("ours")).containsExactly(NODE_COMING);
    }

    @Test
    void withoutTheRightToReadPoolsItsNodesShowWhatItTakes() {
        cluster.sandbox().nodes().add("k-1", "", tainted(KARPENTERS, "batch"), Duration.ZERO);
        cluster.run(big("busy").tolerating("batch"), "k-1");
        cluster.deploy(big("batch").tolerating("batch"), 1);
        cluster.deploy(big("web"), 1);

        assertThat(cluster.plan().does()).containsExactly("g +1");
        assertThat(cluster.plan().whyPending("batch")).containsAnyOf(LEFT_TO_KARPENTER, KARPENTER_OVERLAP);
        assertThat(cluster.plan().condition("SoleScaler").message()).contains("deploy/rbac/observe.yaml");
    }

    @Test
    void itsControllerAloneDelaysNothingButIsNotPassedOverInSilence() {
        group.size(1);
        cluster.run(big("karpenter").labelled("app.kubernetes.io/name", "karpenter"), "g-1");
        cluster.deploy(big("web"), 1);

        assertThat(cluster.plan().does()).containsExactly("g +1");
        assertThat(cluster.plan().whyPending("web")).containsExactly(NODE_COMING, KARPENTER_OVERLAP);
    }

    @Test
    void whatIsLeftOfKarpenterCountsForNothingOnceNoPoolCanBuy() {
        cluster.sandbox().setKarpenterPools();
        cluster.sandbox().nodes().add("k-1", "", KARPENTERS, Duration.ZERO);
        cluster.run(big("karpenter").labelled("app.kubernetes.io/name", "karpenter"), "k-1");
        cluster.deploy(big("web"), 1);

        assertThat(cluster.plan().whyPending("web")).containsExactly(NODE_COMING);
        assertThat(cluster.plan().condition("SoleScaler").status()).isEqualTo(Condition.TRUE);
    }

    @Test
    void aGroupThatCarriesAPoolsLabelIsNotKarpenter() {
        cluster.group("heir", 0, 9).of(KARPENTERS).size(1);
        cluster.fill("heir-1");
        cluster.deploy(big("web").selecting(KarpenterPool.LABEL, "default"), 1);

        assertThat(cluster.plan().whyPending("web")).containsExactly(NODE_COMING);
    }

    @Test
    void aSimulationShowsWhatPlimsollWouldBuyAfterTheWait() {
        cluster.sandbox().setKarpenterPools(ANY_POD);
        cluster.deploy(big("web"), 1);
        cluster.sandbox().tick();

        assertThat(SimulationResult.of(cluster.snapshot()).actions())
                .extracting(Action::type)
                .containsExactly(ActionType.GROW);
    }

    @Test
    void poolsThatAnUninstalledKarpenterLeftBehindDelayOnePodOnlyUntilItAddsANodeAgain() {
        cluster.sandbox().setKarpenterPools(ANY_POD);
        cluster.deploy(big("first"), 1);
        world.minutes(20);

        cluster.deploy(big("second"), 1);
        world.seconds(2);
        assertThat(group.target()).isEqualTo(2);
        assertThat(soleScaler().message()).contains("no pod waits for it");

        world.minutes(2);
        cluster.sandbox().nodes().add("k-1", "", KARPENTERS, Duration.ZERO);
        cluster.fill("k-1");
        cluster.deploy(big("third"), 1);
        world.minutes(1);
        assertThat(cluster.latest().whyPending("third")).containsExactly(LEFT_TO_KARPENTER);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itKeepsItsTurnIfItsControllerRunsOrItFailedAPodThatPlimsollFailsToo(boolean controllerRuns) {
        cluster.sandbox().setKarpenterPools(ANY_POD);
        if (controllerRuns) {
            group.size(1);
            cluster.run(big("karpenter").labelled("app.kubernetes.io/name", "karpenter"), "g-1");
        }
        cluster.deploy(controllerRuns ? big("first") : big("first").cpu(64), 1);
        world.minutes(8);

        cluster.deploy(big("second"), 1);
        world.minutes(1);

        assertThat(cluster.latest().whyPending("second")).containsExactly(LEFT_TO_KARPENTER);
    }

    @Test
    void itsPresenceDoesNotDegradeTheCluster() {
        cluster.sandbox().setKarpenterPools(ANY_POD);
        world.minutes(1);

        assertThat(soleScaler().status()).isEqualTo(Condition.FALSE);
        assertThat(ClusterOverview.of(cluster.latest().report()).failingConditions())
                .isEmpty();
    }

    private Condition soleScaler() {
        return cluster.latest().condition("SoleScaler");
    }
}
