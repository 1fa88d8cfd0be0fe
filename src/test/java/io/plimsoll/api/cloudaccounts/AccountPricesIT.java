package io.plimsoll.api.cloudaccounts;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.EngineFixture;
import io.plimsoll.api.KnownClouds;
import io.plimsoll.testing.jar.Client;
import io.plimsoll.testing.simulation.GroupFixture;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

/** The group {@code priced} is in an AWS account whose cloud charges 0.2 an hour for its machines. */
class AccountPricesIT extends EngineFixture {
    private final String account = "/api/v1/cloud-accounts/" + name;
    private final String group = path + "/node-groups/priced";
    private final String budget = "/api/v1/budgets/" + name;

    @Autowired
    private KnownClouds clouds;

    @BeforeEach
    void registerAnAccountWithAGroup() {
        api().patch(path, json("{'labels': {'team': '%s'}}".formatted(name))).ok();
        api().put(account, KnownClouds.account(KnownClouds.GOOD_SECRET)).ok();
        api().patch(account, json("{'labels': {'team': '%s'}}".formatted(name))).ok();
        clouds.has(name, KnownClouds.asg(name, name + "-a", Map.of()), KnownClouds.asg(name, name + "-b", Map.of()));
        clouds.charges(name, "0.2");
        api().put(group, inAccount("-a", "")).ok();
    }

    @Test
    void slicesNodesAndTheAccountShowThePriceWithItsSourceAndAge() {
        api().patch(account, json("{'prices': {'discount': '12.5%'}}")).ok();
        sandbox.nodes()
                .add(
                        "stray",
                        "aws:///a/i-1",
                        GroupFixture.labelled(
                                GroupFixture.NODE, "node.kubernetes.io/instance-type", KnownClouds.MACHINE_TYPE),
                        Duration.ZERO);

        runTheEngine();

        JsonNode feed = api().get(account).ok().at("/status/priceFeeds/0");
        JsonNode price = json("{'hourly': 0.175, 'source': 'CLOUD', 'fetchedAt': '%s'}"
                .formatted(feed.path("fetchedAt").asString()));
        assertThat(api().get(group).ok().at("/status/slices/0/price").toString())
                .isEqualTo(price.toString());
        assertThat(api().get(path + "/nodes/stray").ok().path("price").toString())
                .isEqualTo(price.toString());
        assertThat(feed.toString())
                .contains("\"name\":\"on-demand\"", "\"prices\":1", "\"failures\":0")
                .doesNotContain("problem");
    }

    @Test
    void aFailingFetchShowsOnTheAccountAndInTheWarningsUntilFetchingIsTurnedOff() {
        clouds.refusesPrices(name);

        runTheEngine();

        assertThat(api().get(account).ok().at("/status/priceFeeds/0/problem").asString())
                .contains("pricing:GetProducts");
        assertThat(api().get(group).ok().at("/status/reasons").findValuesAsString("code"))
                .contains("CLOUD_PRICE_UNAVAILABLE");
        assertThat(layABudget().at("/status/warnings/0").asString()).contains(name + "/priced");
        assertThat(api().patch(account, json("{'prices': {'fetch': false}}"))
                        .ok()
                        .at("/status/priceFeeds"))
                .isEmpty();
    }

    @Test
    void aDryRunPricesANewGroupAndDoesNotWarnOfIt() {
        runTheEngine();
        api().patch(path, json("{'policy': {'limits': {'maxHourlyCost': 0.5}}}"))
                .ok();

        JsonNode status = api().put(path + "/node-groups/new?dryRun=true", inAccount("-b", ", 'minSize': 5"))
                .ok()
                .path("status");

        assertThat(status.path("warnings")).isEmpty();
        assertThat(actions(status.at("/dryRun/simulation"))).contains("GROW new 2");
    }

    @Test
    void aDryRunCountsATeamsPriceForANewGroupAtNoLessThanTheClouds() {
        layABudget();
        runTheEngine();

        JsonNode status = token("OPERATOR", "team=" + name)
                .put(path + "/node-groups/new?dryRun=true", inAccount("-b", ", 'minSize': 5, 'hourlyPrice': 0.001"))
                .ok()
                .path("status");

        assertThat(actions(status.at("/dryRun/simulation"))).contains("GROW new 2");
    }

    @Test
    void aTeamCannotChangeThePricesThatItsBudgetCountsBy() {
        layABudget();
        Client team = token("OPERATOR", "team=" + name);

        for (String change : List.of(
                "{'prices': {'discount': '99%'}}",
                "{'prices': {'fetch': false}}",
                "{'prices': {'machineTypes': {'m5.xlarge': 0}}}",
                "{'aws': {'endpoint': 'http://127.0.0.1:1', 'secretAccessKey': 'again'}}")) {
            assertThat(assertProblem(team.patch(account, json(change)), 403)
                            .path("detail")
                            .asString())
                    .contains("budget");
        }
        team.patch(account, json("{'callsPerSecond': 3}")).ok();
        assertThat(api().patch(account, json("{'prices': {'discount': '30%'}}"))
                        .ok()
                        .at("/status/pricesSetByTeam")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void pricesThatATeamSetBeforehandDoNotCountUnderABudget() {
        token("OPERATOR", "team=" + name)
                .patch(account, json("{'prices': {'discount': '99%'}}"))
                .ok();
        assertThat(layABudget().at("/status/warnings/0").asString()).contains(name + "/priced");

        runTheEngine();

        assertThat(api().get(group).ok().at("/status/reasons").findValuesAsString("code"))
                .contains("PRICE_UNKNOWN");
    }

    @Test
    void aTeamsOwnPriceCannotUndercutTheCloudsButAnAdminsCan() {
        layABudget();
        token("OPERATOR", "team=" + name)
                .patch(group, json("{'hourlyPrice': 0.001, 'minSize': 5}"))
                .ok();
        runTheEngine();
        assertThat(actions(api().post(path + "/simulations", json("{}")).ok())).contains("GROW priced 2");

        api().patch(group, json("{'hourlyPrice': 0.1}")).ok();
        runTheEngine();

        assertThat(actions(api().post(path + "/simulations", json("{}")).ok())).contains("GROW priced 5");
    }

    @Test
    void badPriceSettingsAreNamed() {
        assertThat(badFields(api().patch(account, json("""
                {'prices': {'discount': '100%', 'spotDiscount': '0.2', 'exchangeRate': 0, 'endpoint': 'ftp://127.0.0.1',
                            'machineTypes': {'a': -1, 'B': 1, 'b': 2, 'c': 1e-30}}}"""))))
                .contains(
                        "prices.discount",
                        "prices.spotDiscount",
                        "prices.exchangeRate",
                        "prices.endpoint",
                        "prices.machineTypes.a",
                        "prices.machineTypes.b",
                        "prices.machineTypes.c");
        assertThat(badFields(api().patch(account, json("{'prices': {'endpoint': 'http://127.0.0.1:1'}}"))))
                .containsExactly("aws.secretAccessKey");
        assertThat(badFields(api().put(account + "-private", json("""
                {'openstack': {'authUrl': 'http://127.0.0.1:1/v3', 'region': 'one', 'applicationCredential': {'id': 'a', 'secret': 'b'}},
                 'prices': {'discount': '10%', 'machineTypes': {'m1.large': 0.1}}}""")))).containsExactly("prices.discount");
        assertThat(badFields(api().patch(group, json("{'prepaidNodes': -1}")))).containsExactly("prepaidNodes");
    }

    private JsonNode layABudget() {
        return api().put(budget, json("{'labelSelector': 'team=%s', 'maxHourlyCost': 0.5}".formatted(name)))
                .ok();
    }

    private JsonNode inAccount(String suffix, String more) {
        return json("{'provider': {'awsAsg': {'account': '%s', 'name': '%1$s%s'}}%s}".formatted(name, suffix, more));
    }
}
