package io.plimsoll.engine.price;

import static io.plimsoll.sandbox.SandboxAccount.onDemand;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.report.ClusterOverview;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.SandboxAccount;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PriceSettingsFixture;
import io.plimsoll.testing.simulation.Replica;
import io.plimsoll.testing.simulation.Simulation;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CloudPricesTest {
    private static final Offering M5 = onDemand("m5.xlarge");
    private static final String DENIED = "The account lacks the permission pricing:GetProducts.";

    private final Simulation world = new Simulation();
    private final SandboxAccount account = world.account().charges(M5, 0.2);
    private final ClusterFixture cluster =
            world.cluster("prod").policy(policy -> policy.scanEvery(Duration.ofSeconds(30)));
    private final GroupFixture web = cluster.group("web", 1, 9).launching(M5).size(1);

    @Test
    void podsGetTheirNodesWhileAFetchHangs() {
        List<Long> readyDuringFetch = new ArrayList<>();
        account.duringFetch(() -> {
            Workload job = cluster.deploy(big("job"), 3);
            world.minutes(2);
            readyDuringFetch.add(cluster.ready(job));
            assertThat(cluster.latest().condition("web", "Priced").status()).isEqualTo(Condition.UNKNOWN);
        });

        world.seconds(5);

        assertThat(readyDuringFetch).containsExactly(3L);
        assertThat(cluster.latest().nodePrice("web-1")).isEqualTo("0.2 CLOUD");
    }

    @Test
    void replicasShareOneFetchAndEachRefresh() {
        ClusterFixture other = world.cluster("other");
        other.group("jobs", 1, 9).launching(M5).size(1);
        List<Replica> replicas = List.of(new Replica(world, "a"), new Replica(world, "b"));
        world.minutes(2);
        assertThat(replicas).allMatch(replica -> replica.clusters().size() == 1);
        assertThat(account.fetches()).containsExactly("on-demand");

        account.charges(M5, 0.18);
        world.runTo(world.now().plus(Duration.ofHours(12)));

        assertThat(account.fetches()).hasSize(2);
        assertThat(List.of(cluster.latest().groupPrice("web"), other.latest().groupPrice("jobs")))
                .containsOnly("0.18 CLOUD");
    }

    @Test
    void afterARestartTheFirstPassHasThePricesAndNothingIsFetched() {
        world.seconds(5);
        cluster.policy(policy -> policy.limits(new Limits(null, Resources.NONE, BigDecimal.TEN)));
        world.restartAfter(Duration.ofMinutes(1));

        world.seconds(30);

        assertThat(cluster.history())
                .flatMap(DecisionRecord::reasons)
                .map(Reason::code)
                .doesNotContain(ReasonCode.PRICE_UNKNOWN);
        assertThat(cluster.latest().nodePrice("web-1")).isEqualTo("0.2 CLOUD");
        assertThat(account.fetches()).hasSize(1);
    }

    @Test
    void aFetchThatACrashCutShortIsMadeAgainWhenItsClaimHasRunOut() {
        account.duringFetch(() -> {
            account.duringFetch(() -> {});
            Simulation.crash();
        });

        world.minutes(4);
        assertThat(account.fetches()).hasSize(1);
        world.minutes(2);

        assertThat(cluster.latest().groupPrice("web")).isEqualTo("0.2 CLOUD");
    }

    @Test
    void aMissingPermissionIsAConditionAndScalingGoesOn() {
        account.refuseFetches(DENIED);
        Workload job = cluster.deploy(big("job"), 3);

        world.minutes(10);

        assertThat(cluster.ready(job)).isEqualTo(3);
        assertThat(cluster.latest().groupPrice("web")).endsWith("ESTIMATE");
        Condition priced = cluster.latest().condition("web", "Priced");
        assertThat(priced.reason()).isEqualTo(ReasonCode.CLOUD_PRICE_UNAVAILABLE);
        assertThat(priced.message()).endsWith(DENIED);
        assertThat(cluster.latest().condition("web", "CanGrow").status()).isEqualTo(Condition.TRUE);
        assertThat(account.fetches()).as("at 0, 1, 3 and 7 minutes").hasSize(4);
        assertThat(gauge("fetch.failures")).isEqualTo(4);
    }

    @Test
    void aMissingPermissionDegradesNothingAndIsInNoSeriesThatAlerts() {
        account.refuseFetches(DENIED);
        world.minutes(2);

        assertThat(conditions()).contains("Priced False");
        assertThat(ClusterOverview.of(cluster.latest().report()).failingNodeGroups())
                .isZero();
        assertThat(world.meters().get("plimsoll.node.group.condition").gauges()).allMatch(gauge -> gauge.value() == 1);
        assertThat(world.meters()
                        .get("plimsoll.node.group.advisory")
                        .tag("type", "Priced")
                        .gauge()
                        .value())
                .isZero();
    }

    @Test
    void eachRemedyForAMissingPermissionEndsTheCondition() {
        account.refuseFetches(DENIED);
        world.minutes(10);
        assertThat(conditions()).contains("Priced False");

        account.refuseFetches(null);
        cluster.pricedBy(PriceSettings.DEFAULT);
        world.seconds(3);
        assertThat(conditions()).contains("Priced True");

        account.refuseFetches(DENIED);
        later(Duration.ofHours(12));
        web.price(1);
        world.seconds(3);
        assertThat(conditions()).noneMatch(condition -> condition.startsWith("Priced"));
    }

    @Test
    void theLastGoodPriceStaysWithItsAgeWhileFetchesFail() {
        world.seconds(5);
        NodePrice first = cluster.latest().node("web-1").price();
        account.charges(M5, 9).refuseFetches("It is down.");

        later(Duration.ofHours(20));

        assertThat(cluster.latest().node("web-1").price()).isEqualTo(first);
        assertThat(cluster.latest().condition("web", "Priced").message()).contains("are those of", "It is down.");
        assertThat(gauge("age.seconds")).isBetween(20 * 3600.0, 20 * 3600.0 + 120);
    }

    @Test
    void anAccountThatFetchesNoneAsksNothingAndLeavesNoSeries() {
        world.seconds(5);
        cluster.pricedBy(PriceSettingsFixture.NO_FETCHES);
        world.seconds(5);
        assertThat(world.meters().find("plimsoll.prices.age.seconds").gauges()).isEmpty();

        later(Duration.ofHours(13));

        assertThat(account.fetches()).hasSize(1);
        assertThat(cluster.latest().groupPrice("web")).endsWith("ESTIMATE");
        assertThat(conditions()).noneMatch(condition -> condition.startsWith("Priced"));
    }

    @Test
    void pricesFromAnEarlierEndpointAreNotUsed() {
        world.seconds(5);
        account.refuseFetches("Nothing is there.");

        cluster.pricedBy(PriceSettingsFixture.askingAt("http://127.0.0.1:1"));
        world.seconds(5);

        assertThat(cluster.latest().groupPrice("web")).endsWith("ESTIMATE");
        assertThat(gauge("fetch.failures")).isEqualTo(1);
    }

    @Test
    void pricesInAnotherCurrencyAreUsedOnlyAtAStatedRate() {
        world.countIn("EUR");
        world.seconds(5);
        assertThat(cluster.latest().groupPrice("web")).endsWith("ESTIMATE");
        assertThat(cluster.latest().condition("web", "Priced").message()).contains("in USD", "in EUR", "exchangeRate");

        cluster.pricedBy(PriceSettingsFixture.exchangeRate(0.9));
        world.seconds(5);

        assertThat(cluster.latest().groupPrice("web")).isEqualTo("0.18 CLOUD");
    }

    private void later(Duration time) {
        world.skipTo(world.now().plus(time));
        world.minutes(1);
    }

    private List<String> conditions() {
        return cluster.latest().group("web").conditions().stream()
                .map(each -> each.type() + " " + each.status())
                .toList();
    }

    private double gauge(String name) {
        return world.meters()
                .get("plimsoll.prices." + name)
                .tags("account", "sandbox", "feed", "on-demand")
                .gauge()
                .value();
    }
}
