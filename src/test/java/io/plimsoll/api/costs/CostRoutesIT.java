package io.plimsoll.api.costs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.api.CostFixture;
import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.LeaseLostException;
import io.plimsoll.journal.cost.CostResolution;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.cost.CostShares;
import io.plimsoll.model.cost.CostTotals;
import io.plimsoll.testing.jar.Client;
import io.plimsoll.testing.jar.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CostRoutesIT extends CostFixture {

    private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final Instant hour = now.truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(2));
    private final String recently = "since=" + hour.minusSeconds(3600) + "&until=" + hour.plusSeconds(3600);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "nodeGroup  | web 4.5, batch 1.5",
                "namespace  | shop 3, __idle__ 2, mail 1",
                "label:team | sales 3, __idle__ 2, __unlabelled__ 1",
                "label:env  | prod 4, __idle__ 2",
                "label:example.com/none | __unlabelled__ 4, __idle__ 2"
            })
    void everyGroupingDividesTheSameTotal(String groupBy, String expected) {
        accrue(cluster, hour.minusSeconds(300), hour.plusSeconds(300), HOURLY);

        JsonNode report = costs(recently + "&groupBy=" + groupBy);

        assertThat(items(report)).isEqualTo(expected);
        assertThat(figures(report, "total", "idle", "estimated", "estimatedShare", "blocked"))
                .isEqualTo("6 2 1.5 0.25 1");
        assertThat(report.path("items")
                        .valueStream()
                        .mapToDouble(item -> item.path("idle").asDouble())
                        .sum())
                .isEqualTo(2);
    }

    @Test
    void byDefaultItIsTheMonthSoFarByCluster() {
        Instant month = CostResolution.MONTH.floor(now);
        accrue(cluster, month.minusSeconds(120), month, HOURLY);
        Instant since = Collections.max(List.of(month, now.minusSeconds(100)));
        accrue(cluster, since, now, HOURLY);

        JsonNode report = costs("");

        assertThat(report.path("since").asString()).isEqualTo(month.toString());
        assertThat(report.at("/items/0/key").asString()).isEqualTo(name);
        assertThat(report.path("total").asDouble())
                .isEqualTo(Duration.between(since, now).toSeconds() / 100.0);
        assertThat(report.path("observedUntil").asString()).isEqualTo(now.toString());
    }

    @Test
    void aRecentPeriodMayBeginAndEndAtAnyInstant() {
        accrue(cluster, hour.minusSeconds(200), hour.plusSeconds(20), HOURLY);
        accrue(cluster, hour.plusSeconds(20), hour.plusSeconds(200), inNamespaces(Map.of("late", 360.0)));

        JsonNode report = costs(
                "groupBy=namespace&step=minute&since=" + hour.minusSeconds(70) + "&until=" + hour.plusSeconds(95));

        assertThat(items(report)).isEqualTo("late 7.5, shop 0.45, __idle__ 0.3, mail 0.15");
        assertThat(report.path("series").valueStream().map(point -> figures(point, "cost")))
                .containsExactly("0.1", "0.6", "4.2", "3.5");
        assertThat(report.path("complete").asBoolean()).isTrue();
    }

    @Test
    void monthsDaysAndHoursEachCountOnceWhetherOrNotTheyWereFolded() {
        Instant month = CostResolution.MONTH.floor(now.minus(Duration.ofDays(130)));
        List<Instant> minutes = Stream.of(-50 * 60, -1, 0, 61, 24 * 60, 40 * 24 * 60, 41 * 24 * 60, 41 * 24 * 60 + 90)
                .map(offset -> month.plus(Duration.ofMinutes(offset)))
                .toList();
        List<Instant> ends = Stream.of(-70, -2, 0, 1, 2, 41, 42, 100)
                .map(days -> month.plus(Duration.ofDays(days)))
                .toList();
        minutes.forEach(minute -> accrue(cluster, minute, minute.plusSeconds(50), HOURLY));

        for (Instant since : ends) {
            for (Instant until : ends.subList(ends.indexOf(since) + 1, ends.size())) {
                long count = minutes.stream()
                        .filter(minute -> !minute.isBefore(since) && minute.isBefore(until))
                        .count();
                JsonNode report =
                        costs("groupBy=namespace&since=" + since.toString().substring(0, 10) + "&until=" + until);
                assertThat(report.path("total").asDouble())
                        .as("%s to %s", since, until)
                        .isEqualTo(count * 0.5);
                assertThat(report.at("/items/0/cost").asDouble(0))
                        .as("%s to %s", since, until)
                        .isEqualTo(count * 0.25);
            }
        }
    }

    @Test
    void anOlderEndMovesBackToTheHourOrTheDayAndTheAnswerSaysSo() {
        Instant lastWeek = hour.minus(Duration.ofDays(7));
        Instant lastYear = now.truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(399));
        accrue(cluster, lastYear, lastYear.plusSeconds(100), HOURLY);
        accrue(cluster, lastWeek, lastWeek.plusSeconds(200), HOURLY);

        JsonNode report = costs("since=" + lastYear.plusSeconds(7200) + "&until=" + lastWeek.plusSeconds(100));
        JsonNode minutes = costs("since=" + lastWeek.plusSeconds(100) + "&until=" + lastWeek.plusSeconds(160));

        assertThat(List.of(report.path("since").asString(), report.path("until").asString(), figures(report, "total")))
                .containsExactly(lastYear.toString(), lastWeek.toString(), "1");
        assertThat(List.of(
                        minutes.path("since").asString(), minutes.path("until").asString(), figures(minutes, "total")))
                .containsExactly(lastWeek.toString(), lastWeek.plusSeconds(3600).toString(), "2");
    }

    @Test
    void theItemsAndTheSeriesAddUpAfterRounding() {
        accrue(cluster, hour, hour.plusSeconds(180), inNamespaces(Map.of("a", 20 / 3.0, "b", 20 / 3.0, "c", 20 / 3.0)));

        JsonNode report = costs(recently + "&groupBy=namespace&step=minute&decimals=2");

        assertThat(items(report)).isEqualTo("a 0.34, b 0.33, c 0.33, __idle__ 0");
        assertThat(report.path("series").valueStream().map(point -> figures(point, "cost")))
                .containsExactlyInAnyOrder("0.34", "0.33", "0.33");
    }

    @Test
    void theIdleAndEstimatedColumnsAddUpAfterRoundingToo() {
        CostShares thirds = new CostShares(Map.of("a", 20 / 3.0, "b", 20 / 3.0, "c", 20 / 3.0));
        CostShares groups = new CostShares(Map.of("a", 20.0, "b", 20.0, "c", 20.0));
        accrue(
                cluster,
                hour,
                hour.plusSeconds(180),
                new Charges(
                        new CostTotals(60, 20, 20, 0, 3, 0, 0),
                        groups,
                        thirds,
                        new CostShares(Map.of("shop", 40.0)),
                        Map.of(),
                        false,
                        Map.of()));

        JsonNode report = costs(recently + "&groupBy=nodeGroup&step=minute&decimals=2");

        assertThat(figures(report, "idle", "estimated")).isEqualTo("1 1");
        assertThat(List.of(
                        column(report, "items", "idle"),
                        column(report, "series", "idle"),
                        column(report, "series", "estimated")))
                .allSatisfy(amounts -> assertThat(amounts).containsExactlyInAnyOrder("0.34", "0.33", "0.33"));
    }

    @Test
    void aPeriodThatHasNotEndedIsNotComplete() {
        accrue(cluster, now.minusSeconds(100), now.plusSeconds(600), HOURLY);

        assertThat(costs("until=" + now).path("complete").asBoolean()).isTrue();
        assertThat(costs("").path("complete").asBoolean()).isTrue();
        assertThat(costs("until=" + now.plusSeconds(3600)).path("complete").asBoolean())
                .isFalse();
    }

    @Test
    void itemsBeyondTheLimitAreSummed() {
        Map<String, Double> many = IntStream.range(0, 6000).boxed().collect(Collectors.toMap(i -> "a" + i, i -> 60.0));
        Map<String, Double> more = IntStream.range(0, 6000).boxed().collect(Collectors.toMap(i -> "b" + i, i -> 60.0));
        accrue(cluster, hour, hour.plusSeconds(60), inNamespaces(many));
        accrue(cluster, hour.plusSeconds(3600), hour.plusSeconds(3660), inNamespaces(more));

        JsonNode report = costs("groupBy=namespace&since=" + hour + "&until=" + hour.plusSeconds(3660));

        assertThat(report.path("items")).hasSize(10_002);
        assertThat(items(report)).startsWith("__other__ 2000, a0 1,");
    }

    @Test
    void aRepeatedOrOverlappingWriteCountsEachMomentOnceAndAFormerOwnerIsRefused() {
        Lease former = lease();
        accrue(cluster, hour, hour.plusSeconds(100), HOURLY);
        accrue(cluster, hour, hour.plusSeconds(100), HOURLY);
        accrue(cluster, hour.plusSeconds(70), hour.plusSeconds(150), HOURLY);
        accrue(cluster, hour.plusSeconds(10), hour.plusSeconds(20), HOURLY);

        assertThatThrownBy(() ->
                        ledger.accrue(former, entry(cluster, hour.plusSeconds(150), hour.plusSeconds(200), HOURLY)))
                .isInstanceOf(LeaseLostException.class);
        assertThat(items(costs(recently))).isEqualTo(name + " 1.5");
        assertThat(ledger.costCursor(cluster.id())).contains(new CostLedger.Cursor(hour.plusSeconds(150), HOURLY));
    }

    @Test
    void gapsAreNotChargedAndAreAllShown() {
        accrue(cluster, hour, hour.plusSeconds(100), HOURLY);
        accrue(cluster, hour.plusSeconds(100), hour.plusSeconds(200), null);
        accrue(cluster, hour.plusSeconds(200), hour.plusSeconds(300), null);
        accrue(cluster, hour.plusSeconds(700), hour.plusSeconds(800), HOURLY);

        JsonNode report = costs("since=" + hour + "&until=" + hour.plusSeconds(1100));

        assertThat(figures(report, "total", "unobservedHours")).isEqualTo("2 0.25");
        assertThat(report.path("complete").asBoolean()).isFalse();
        assertThat(report.path("gaps")
                        .valueStream()
                        .map(gap -> gap.path("cause").asString() + " "
                                + Duration.between(
                                                hour,
                                                Instant.parse(gap.path("since").asString()))
                                        .toSeconds() + " "
                                + Duration.between(
                                                hour,
                                                Instant.parse(gap.path("until").asString()))
                                        .toSeconds()))
                .containsExactly("NOT_WATCHED 800 1100", "NOT_WATCHED 300 700", "UNREADABLE 100 300");

        api().delete(path);
        assertThat(costs(recently).path("gaps"))
                .as("the time after a removal is no gap")
                .hasSize(2);
    }

    @Test
    void unpricedMachinesMakeItIncomplete() {
        accrue(
                cluster,
                hour,
                hour.plusSeconds(360),
                new Charges(
                                new CostTotals(0, 0, 0, 0, 4, 1, 3),
                                CostShares.NONE,
                                CostShares.NONE,
                                CostShares.NONE,
                                Map.of(),
                                true,
                                Map.of())
                        .plus(HOURLY));

        JsonNode report = costs("groupBy=label:team&since=" + hour + "&until=" + hour.plusSeconds(360));

        assertThat(figures(
                        report, "nodeHours", "unpricedNodeHours", "unpricedShare", "prepaidNodeHours", "prepaidShare"))
                .isEqualTo("0.8 0.1 0.125 0.3 0.375");
        assertThat(report.path("complete").asBoolean()).isFalse();
        assertThat(report.path("labelKeysDropped").asBoolean()).isTrue();
    }

    @Test
    void aTeamSeesWhatItsClustersCostWhileTheyWereItsOwnAlsoAfterTheirRemoval() {
        accrue(cluster, hour, hour.plusSeconds(100), HOURLY);
        api().patch(path, json("{'labels': {'test': 'new-" + name + "'}}")).ok();
        accrue(settingsOf(name), hour.plusSeconds(200), hour.plusSeconds(500), HOURLY);
        Client before = token("VIEWER", "test=" + name);
        Client after = token("VIEWER", "test=new-" + name);
        String address = "/api/v1/costs?" + recently;

        assertThat(before.get(address).ok().path("gaps")).isEmpty();
        assertThat(after.get(address).ok().path("gaps")).hasSize(2);
        api().delete(path);

        assertThat(items(before.get(address).ok())).isEqualTo(name + " 1");
        assertThat(items(after.get(address).ok())).isEqualTo(name + " 3");
        assertThat(items(costs(recently))).isEqualTo(name + " 4");
        JsonNode stranger = token("VIEWER", "test=none")
                .get(address + "&groupBy=namespace&clusterId=" + cluster.id())
                .ok();
        assertThat(figures(stranger, "total", "unobservedHours")).isEqualTo("0 0");
        assertThat(stranger.path("items")).isEmpty();
    }

    @Test
    void aNamespaceOfSeveralClustersIsOneItemUntilAClusterIsChosen() {
        String other = uniqueName();
        register(other, "{'labels': {'test': '" + name + "', 'team': 'ops'}}");
        accrue(cluster, hour, hour.plusSeconds(600), HOURLY);
        accrue(settingsOf(other), hour, hour.plusSeconds(600), HOURLY);
        String both = "/api/v1/costs?" + recently + "&labelSelector=test=" + name;

        JsonNode report = api().get(both + "&groupBy=namespace").ok();

        assertThat(items(report)).isEqualTo("shop 6, __idle__ 4, mail 2");
        assertThat(report.at("/items/0/clusters").asInt()).isEqualTo(2);
        assertThat(items(api().get(both + "&groupBy=namespace&cluster=" + other).ok()))
                .startsWith("shop 3,");
        assertThat(items(api().get(both + "&groupBy=label:team").ok()))
                .isEqualTo("sales 6, __idle__ 4, __unlabelled__ 1, ops 1");
    }

    @Test
    void csvHasTheItemsAndKeepsTextAsText() {
        accrue(
                cluster,
                hour,
                hour.plusSeconds(60),
                inNamespaces(Map.of("=cmd|'x'!A1", 180.0, "007", 120.0, "a\0\"b\",\uD800", 60.0)));
        String address = "/api/v1/costs?groupBy=namespace&decimals=2&cluster=" + name + "&since=" + hour + "&until="
                + hour.plusSeconds(60);
        String rest = ",0.00,USD," + hour + "," + hour.plusSeconds(60) + ",0.000000,0.000000,true";

        Reply csv = call("GET", address).header("Accept", "text/csv").send();

        assertThat(csv.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/csv");
        assertThat(csv.text().split("\r\n"))
                .containsExactly(
                        "key,cost,idle,currency,since,until,estimatedShare,prepaidShare,complete",
                        "\"'=cmd|'x'!A1\",3.00" + rest,
                        "\"'007\",2.00" + rest,
                        "\"a\uFFFD\"\"b\"\",?\",1.00" + rest,
                        "\"__idle__\",0.00" + rest);
        assertThat(api().get(address + "&format=csv").text()).isEqualTo(csv.text());
        assertThat(call("GET", address)
                        .header("Accept", "application/json, text/csv")
                        .send()
                        .json()
                        .has("total"))
                .isTrue();
        assertThat(call("GET", address).header("Accept", "*/*").send().json().has("total"))
                .isTrue();
        assertProblem(
                call("GET", address + "&step=x").header("Accept", "text/csv").send(), 400);
    }

    @ParameterizedTest
    @CsvSource({
        "groupBy=pod, groupBy",
        "groupBy=label:, groupBy",
        "groupBy=label:a%20b, groupBy",
        "since=yesterday, since",
        "since=2026-02-30, since",
        "until=1700000000, until",
        "since=9999-01-01, since",
        "since=2025-02-01&until=2025-01-01, until",
        "since=2025-02-01&until=2025-02-01, until",
        "step=week, step",
        "step=minute&since=2025-01-01, step",
        "step=hour&since=2020-01-01, step",
        "decimals=7, decimals",
        "format=xlsx, format"
    })
    void aBadParameterIsNamed(String query, String field) {
        assertThat(badFields(api().get("/api/v1/costs?" + query))).containsExactly(field);
    }

    @Test
    void theLongestPeriodIsAnswered() {
        accrue(cluster, hour, hour.plusSeconds(100), HOURLY);

        assertThat(items(costs("since=0001-01-01&until=9999-12-31T23:59:59Z"))).isEqualTo(name + " 1");
    }

    private JsonNode costs(String query) {
        return api().get("/api/v1/costs?cluster=" + name + (query.isEmpty() ? "" : "&" + query))
                .ok();
    }

    private static List<String> column(JsonNode report, String list, String field) {
        return report.path(list).valueStream().map(row -> figures(row, field)).toList();
    }

    private static String items(JsonNode report) {
        return report.path("items")
                .valueStream()
                .map(item -> item.path("key").asString() + " " + figures(item, "cost"))
                .collect(Collectors.joining(", "));
    }

    private static String figures(JsonNode parent, String... fields) {
        return Stream.of(fields)
                .map(field ->
                        parent.required(field).asDecimal().stripTrailingZeros().toPlainString())
                .collect(Collectors.joining(" "));
    }
}
