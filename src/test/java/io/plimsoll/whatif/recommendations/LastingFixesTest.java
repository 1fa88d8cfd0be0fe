package io.plimsoll.whatif.recommendations;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.pod.EvictionSettings.Consent;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.registry.policy.PolicySpec;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.time.Duration;
import java.util.Currency;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class LastingFixesTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @BeforeEach
    void twoNodesAndRoomElsewhere() {
        cluster.policy(PolicyFixture::noUnneededWait).group("g", 0, 9).size(2).price(1);
        cluster.sandbox().nodes().add("roomy", "", GroupFixture.NODE, Duration.ZERO);
    }

    @Test
    void aVolumeThatSeveralWorkloadsShareIsOneChangeOfThePolicy() {
        cluster.run(stateful("a").withLocalVolume("render-cache"), "g-1");
        cluster.run(stateful("b").withLocalVolume("render-cache"), "g-2");

        Recommendation advice = only();

        assertThat(advice.changes())
                .singleElement()
                .extracting(Recommendation.Change::summary)
                .asString()
                .contains("StatefulSet default/a, StatefulSet default/b");
        assertThat(advice.harms()).containsExactly(Harm.DATA_LOSS, Harm.DOWNTIME);
        assertThat(advice.commands()).isEmpty();
        assertFrees(advice, "g-1", "g-2");
    }

    @Test
    void aVolumeThatIsNamedForDataIsListedInEachTemplate() {
        cluster.run(stateful("a").withLocalVolume("data"), "g-1", "g-1");
        cluster.run(stateful("b").withLocalVolume("data"), "g-2", "g-2");

        Recommendation advice = recommendations().get(0);

        assertThat(advice.nodes()).containsExactly("g-1", "g-2");
        assertThat(advice.policyPatch()).isNull();
        assertThat(advice.harms()).containsExactly(Harm.DATA_LOSS, Harm.RESTART);
        assertThat(advice.commands()).hasSize(2).first().isEqualTo("""
                kubectl patch statefulset/a -n default -p '{"spec":{"template":{"metadata":{"annotations":\
                {"cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes":"data"}}}}}'""");
        assertThat(recommendations(Harm.RESTART).get(0).commands())
                .hasSize(4)
                .allMatch(line -> line.startsWith("kubectl annotate pod/"));
    }

    @Test
    void anOperatorsKindIsAddedToTheDefaults() {
        cluster.run(app("a").ownedBy("example.com/v1", "Widget"), "g-1", "g-2");

        Recommendation advice = only();

        assertThat(advice.policyPatch()).isEqualTo("""
                {"policy":{"scaleDown":{"recreatingOwners":["defaults","Widget.example.com"]}}}""");
        assertFrees(advice, "g-1", "g-2");
    }

    @Test
    void buildsAreSelectedByWhatTheyShareAndNoServerHas() {
        cluster.run(app("server").ownedBy(null).labelled("team", "a"), "roomy");
        cluster.run(build("one").labelled("team", "a").labelled("role", "builder"), "g-1");
        cluster.run(build("two").labelled("team", "a").labelled("role", "builder"), "g-2");
        cluster.run(build("three").labelled("team", "a"), "roomy");

        Recommendation advice = only();

        assertThat(advice.policyPatch()).contains("[\"defaults\",\"role=builder\"]");
        follow(advice);
        world.minutes(1);
        assertThat(cluster.closedNodes()).containsExactly("g-1", "g-2");
    }

    @Test
    void anAnnotationThatEveryReplicaHasIsTakenOutOfTheTemplate() {
        cluster.run(stateful("a").consent(Consent.NEVER), "g-1", "g-2");

        assertThat(only().commands())
                .singleElement()
                .asString()
                .startsWith("kubectl patch statefulset/a")
                .contains("safe-to-evict\":null");
    }

    @Test
    void anotherGroupsStatefulSetIsNotPatchedAsTheBuiltInOne() {
        cluster.run(app("a").ownedBy("apps.kruise.io/v1beta1", "StatefulSet").withLocalVolume("data"), "g-1", "g-2");

        assertThat(only().commands()).hasSize(2).allMatch(line -> line.startsWith("kubectl annotate pod/"));
    }

    private void assertFrees(Recommendation advice, String... nodes) {
        assertThat(advice.nodes()).containsExactly(nodes);
        follow(advice);
        world.minutes(5);
        assertThat(cluster.nodes()).containsExactly("roomy");
    }

    private void follow(Recommendation advice) {
        JsonMapper json = JsonMapper.shared();
        FieldChecks checks = new FieldChecks(List.of());
        Policy patched = json.treeToValue(json.readTree(advice.policyPatch()).path("policy"), PolicySpec.class)
                .over(Policy.DEFAULT, checks);
        assertThat(checks.errors()).isEmpty();
        cluster.policy(policy -> policy.pods(patched.scaleDown().drain().pods()));
    }

    private static Workload stateful(String name) {
        return app(name).ownedBy("StatefulSet");
    }

    private static Workload build(String name) {
        return app(name).ownedBy(null).runningToCompletion();
    }

    private Recommendation only() {
        List<Recommendation> items = recommendations();
        assertThat(items).hasSize(1);
        return items.get(0);
    }

    private List<Recommendation> recommendations(Harm... without) {
        cluster.sandbox().tick();
        Snapshot snapshot = cluster.snapshot();
        return Recommendations.of(snapshot, SimulationResult.of(snapshot), Currency.getInstance("EUR"), Set.of(without))
                .items();
    }
}
