package io.plimsoll.planning.cost;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cost.BlockedCost;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.cost.CostShares;
import io.plimsoll.model.cost.CostTotals;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.planning.Planner;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class CostAllocatorTest {

    private static final Offset<Double> EXACTLY = within(1e-9);

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");
    private final GroupFixture web = cluster.group("web", 0, 9).price(8).size(2);

    @Test
    void podsPayForTheirRequestsAndTheRestIsIdle() {
        cluster.run(quarter("a").in("shop"), "web-1", "web-1", "web-2");
        cluster.run(quarter("b").in("mail"), "web-2");
        cluster.run(app("asks-nothing").in("free"), "web-2");

        Charges hourly = hourly();

        assertShares(hourly.namespaces(), Map.of("shop", 6.0, "mail", 2.0));
        assertShares(hourly.nodeGroups(), Map.of("web", 16.0));
        assertShares(hourly.idleByNodeGroup(), Map.of("web", 8.0));
        assertThat(hourly.totals().cost()).isEqualTo(16);
        assertThat(hourly.totals().idle()).isCloseTo(8, EXACTLY);
        assertThat(hourly.totals().estimated()).isZero();
    }

    @Test
    void cpuAndMemoryAreChargedApart() {
        cluster.run(app("a").cpu(4).in("cpu"), "web-1");
        cluster.run(app("b").memoryGib(16).in("memory"), "web-1");

        // 4 CPUs weigh 0.132 and 16 GiB 0.072.
        assertShares(hourly().namespaces(), Map.of("cpu", 8 * 0.132 / 0.204, "memory", 8 * 0.072 / 0.204));
    }

    @Test
    void podsOnAnOvercommittedNodeShareItsPriceAndNothingIsNegative() {
        cluster.run(app("a").cpu(6).memoryGib(24).in("big"), "web-1");
        cluster.run(app("b").cpu(2).memoryGib(8).in("small"), "web-1");

        Charges hourly = hourly();

        assertShares(hourly.namespaces(), Map.of("big", 6.0, "small", 2.0));
        assertThat(hourly.totals().idle()).isCloseTo(8, EXACTLY);
    }

    @Test
    void aGpuIsPaidByThePodThatHoldsItAndOtherwiseIdle() {
        NodeTemplate plain = GroupFixture.NODE;
        cluster.group("gpu", 0, 9)
                .of(new NodeTemplate(plain.allocatable().with("nvidia.com/gpu", 2), Map.of(), List.of()))
                .price(1.604)
                .size(1);
        cluster.run(app("train").requesting("nvidia.com/gpu", 1).in("ml"), "gpu-1");
        cluster.run(app("agent").cpu(4).memoryGib(16).daemon().in("kube-system"), "gpu-1");

        Charges hourly = hourly();

        assertShares(hourly.namespaces(), Map.of("ml", 0.7, "kube-system", 0.204));
        assertShares(hourly.idleByNodeGroup(), Map.of("web", 16.0, "gpu", 0.7));
    }

    @Test
    void aPodPaysFromWhenItIsBoundAndNotWhileItWaits() {
        cluster.run(quarter("pulling").in("bound"), "web-1");
        Pod pulling = cluster.sandbox().pods().all().get(0);
        cluster.sandbox()
                .pods()
                .update(pulling, new PodStatus(PodStatus.Phase.BOUND, "web-1", null, null, null, null, true, 0));
        Pod stuck = cluster.sandbox().pods().runOn(quarter("stuck").in("gone"), "web-1");
        cluster.sandbox()
                .pods()
                .update(
                        stuck,
                        new PodStatus(
                                PodStatus.Phase.BOUND,
                                "web-1",
                                null,
                                world.now().minusSeconds(3600)));
        cluster.deploy(app("huge").cpu(64).in("waiting"), 1);

        assertShares(hourly().namespaces(), Map.of("bound", 2.0));
    }

    @Test
    void aMachineThatHasNotJoinedIsIdleAndATargetThatIsNotFilledIsFree() {
        web.slice().bootIn(Duration.ofMinutes(5));
        web.slice().raise(1);
        GroupFixture scarce = cluster.group("scarce", 0, 9).price(100);
        scarce.slice().failLaunches(new CloudFailure(CloudFailure.Kind.STOCK_OUT, "None left.", ""));
        scarce.slice().raise(3);
        world.seconds(1);

        Charges hourly = hourly();

        assertThat(cluster.nodes()).hasSize(2);
        assertShares(hourly.idleByNodeGroup(), Map.of("web", 24.0));
        assertThat(hourly.totals().nodeHours()).isEqualTo(3);
    }

    @Test
    void twoNodeObjectsForOneMachineArePaidOnce() {
        Node real = cluster.sandbox().nodes().find("web-1").orElseThrow();
        cluster.sandbox().nodes().add("twin", real.providerId(), GroupFixture.NODE, Duration.ZERO);

        assertThat(hourly().totals().nodeHours()).isEqualTo(2);
    }

    @Test
    void aGroupWithoutAPriceIsEstimatedAndANodeOfUnknownSizeIsUnpriced() {
        cluster.group("guessed", 0, 9).size(1);
        cluster.sandbox()
                .nodes()
                .add(
                        "stranger",
                        "",
                        NodeTemplate.UNKNOWN.overriddenBy(new NodeTemplate(Resources.NONE, Map.of(), List.of())),
                        Duration.ZERO);

        CostTotals totals = hourly().totals();

        assertThat(totals.cost()).isCloseTo(16.204, EXACTLY);
        assertThat(totals.estimated()).isCloseTo(0.204, EXACTLY);
        assertThat(totals.nodeHours()).isEqualTo(4);
        assertThat(totals.unpricedNodeHours()).isOne();
    }

    @Test
    void aPodsLabelComesBeforeItsNamespacesAndGeneratedValuesAreNotKept() {
        cluster.sandbox().labelNamespace("shop", Map.of("team", "sales", "tier", "front"));
        cluster.run(quarter("a").in("shop"), "web-1", "web-1", "web-2");
        Snapshot snapshot = cluster.snapshot();
        List<Pod> pods = new ArrayList<>(snapshot.cluster().pods());
        pods.set(0, labelled(pods.get(0), Map.of("team", "search", "pod-template-hash", "5d9c")));

        Charges hourly = hourly(
                snapshot.withCluster(snapshot.cluster().with(snapshot.cluster().nodes(), pods)));

        assertShares(hourly.labels().get("team"), Map.of("search", 2.0, "sales", 4.0));
        assertShares(hourly.labels().get("tier"), Map.of("front", 6.0));
        assertShares(hourly.labels().get("pod-template-hash"), Map.of(CostShares.OTHER, 2.0));
    }

    @Test
    void labelsThatDifferForEachPodAreBoundedAndCrowdOutNoOther() {
        Pod model = cluster.sandbox().pods().runOn(app("a").cpu(0.001), "web-1");
        List<Pod> pods = IntStream.range(0, 3000)
                .mapToObj(i -> {
                    Map<String, String> labels = new HashMap<>(Map.of("team", "t" + i % 50, "only-" + i, "true"));
                    IntStream.range(0, 8).forEach(key -> labels.put("run-" + key, "r" + i));
                    return labelled(model, labels);
                })
                .toList();
        Snapshot snapshot = cluster.snapshot();

        Charges hourly = CostAllocator.hourly(
                snapshot.withCluster(snapshot.cluster().with(snapshot.cluster().nodes(), pods)),
                Planner.plan(snapshot));

        double requested = hourly.totals().cost() - hourly.totals().idle();
        assertThat(hourly.labels()).hasSize(250);
        assertThat(hourly.labelKeysDropped()).isTrue();
        assertThat(hourly.labels().values().stream()
                        .mapToInt(values -> values.amounts().size())
                        .sum())
                .isBetween(4_900, 5_010);
        assertThat(hourly.labels().get("team").amounts()).hasSize(50).doesNotContainKey(CostShares.OTHER);
        assertThat(hourly.labels().get("run-0").amounts().values().stream()
                        .mapToDouble(each -> each)
                        .sum())
                .isCloseTo(requested, EXACTLY);
    }

    @Test
    void onlyABlockedNodeCountsAsBlocked() {
        cluster.run(app("bare").cpu(0.1).ownedBy(null), "web-1");
        cluster.run(app("full").cpu(3.5), "web-2");

        Charges hourly = hourly();

        assertThat(hourly.blockedNodes()).containsExactly(Map.entry("web-1", new BlockedCost(8, 0, 1)));
        assertThat(hourly.totals().blocked()).isEqualTo(8);
    }

    @Test
    void anActionSaysWhatItWouldChangeInTheBill() {
        cluster.fill("web-1", "web-2");
        cluster.deploy(ClusterFixture.big("more"), 3);

        assertThat(cluster.plan().actions()).singleElement().satisfies(grow -> {
            assertThat(grow.costChange().hourly()).isEqualByComparingTo("24");
            assertThat(grow.costChange().estimated()).isFalse();
        });
    }

    private static Workload quarter(String name) {
        return app(name).cpu(1).memoryGib(4);
    }

    private static Pod labelled(Pod pod, Map<String, String> labels) {
        PodShape shape = pod.shape();
        return pod.withShape(new PodShape(
                shape.namespace(),
                labels,
                shape.controller(),
                shape.role(),
                shape.demands(),
                shape.eviction(),
                null,
                null));
    }

    private Charges hourly() {
        return hourly(cluster.snapshot());
    }

    private static Charges hourly(Snapshot snapshot) {
        return CostAllocator.hourly(snapshot, Planner.plan(snapshot));
    }

    private static void assertShares(CostShares shares, Map<String, Double> expected) {
        assertThat(shares.amounts()).containsOnlyKeys(expected.keySet());
        expected.forEach((name, amount) ->
                assertThat(shares.amounts().get(name)).as(name).isCloseTo(amount, EXACTLY));
    }
}
