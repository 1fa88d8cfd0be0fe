package io.plimsoll.boot.database;

import static io.plimsoll.journal.JournalEntries.NOW;
import static io.plimsoll.journal.JournalEntries.decision;
import static io.plimsoll.journal.JournalEntries.drain;
import static io.plimsoll.journal.JournalEntries.sized;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.access.AuditTrail;
import io.plimsoll.api.CostFixture;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.history.EventLog;
import io.plimsoll.journal.history.HistoryRetention;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** The database is shared, so records that must be deleted are dated before everything that other tests store. */
class RetentionJobIT extends CostFixture {
    private static final Duration KEPT = Duration.between(Instant.parse("2010-01-01T00:00:00Z"), Instant.now());
    private static final Instant OLD = Instant.parse("2001-01-01T00:00:00Z");

    @Autowired
    private JdbcClient jdbc;

    @Autowired
    private HistoryRetention retention;

    @Autowired
    private EventLog events;

    @Autowired
    private AuditTrail audit;

    @Test
    void aRunningOperationKeepsItsDecisionAndAnEndedOneCountsFromItsEnd() {
        Operation running = started("n1");
        Operation endedLately = fail(started("n2"), NOW);
        fail(started("n3"), OLD);
        decide(decision(OLD));
        String recent = decide(decision(NOW));

        sweep();

        assertThat(ids("operations"))
                .containsExactly(endedLately.id().toString(), running.id().toString());
        assertThat(ids("decisions"))
                .containsExactly(
                        recent,
                        endedLately.decisionId().toString(),
                        running.decisionId().toString());
        assertThat(count("decision_term WHERE term = 'node=n3' AND at < '2002-01-01'"))
                .isZero();
    }

    @Test
    void aCursorOutlivesItsDecision() {
        String kept = started("n1").decisionId().toString();
        decide(decision(OLD.plusSeconds(1)));
        String address = "/api/v1/decisions?limit=1&cluster=" + name;
        String cursor = api().get(address).ok().path("nextCursor").asString();

        sweep();

        assertThat(ids("decisions")).containsExactly(kept);
        assertThat(api().get(address + "&cursor=" + cursor)
                        .ok()
                        .at("/items/0/id")
                        .asString())
                .isEqualTo(kept);
    }

    @Test
    void aBacklogGoesInBatchesAndOnlyOneReplicaHasARound() {
        decide(decision(OLD));
        jdbc.sql("""
        INSERT INTO decision (id, at, source, terms, document)
        SELECT gen_random_uuid(), '2001-01-01', source, '{}', '{}'
        FROM history_source, generate_series(1, 1200) WHERE cluster_id = ?""").param(cluster.id()).update();

        assertThat(retention.deleteBatch(HistoryRetention.Kind.DECISIONS, OLD.plusSeconds(1)))
                .isTrue();
        assertThat(count("decision JOIN history_source USING (source) WHERE cluster_name = '" + name + "'"))
                .isBetween(701, 1200);
        sweep();
        assertThat(ids("decisions")).isEmpty();
        sweep();
        assertThat(count("history_source WHERE cluster_name = '" + name + "'")).isZero();

        String late = decide(decision(OLD));
        job().runIfDue();
        assertThat(ids("decisions")).containsExactly(late);
    }

    @Test
    void costsGoByWholeMonthsAndOutliveTheirSpansAndHours() {
        Instant sameMonthAsTheCutOff = Instant.parse("2010-01-01T00:00:00Z");
        accrue(cluster, OLD, OLD.plusSeconds(50), HOURLY);
        accrue(cluster, sameMonthAsTheCutOff, sameMonthAsTheCutOff.plusSeconds(100), HOURLY);
        accrue(cluster, sameMonthAsTheCutOff.plusSeconds(3600), sameMonthAsTheCutOff.plusSeconds(3800), HOURLY);
        api().delete(path);

        sweep();

        JsonNode left =
                api().get("/api/v1/costs?since=2000-01-01&cluster=" + name).ok();
        assertThat(List.of(
                        left.path("total").asDouble(), left.at("/items/0/cost").asDouble()))
                .containsOnly(3.0);
        JsonNode deleted = api().get("/api/v1/costs?since=2000-01-01&until=2010-01-01&cluster=" + name)
                .ok();
        assertThat(deleted.path("complete").asBoolean()).isFalse();
        assertThat(deleted.path("deletedBefore").asString()).isEqualTo(sameMonthAsTheCutOff.toString());
        assertThat(api().get("/api/v1/costs?since=2010-01-01&cluster=" + name)
                        .ok()
                        .has("deletedBefore"))
                .isFalse();
        String ofCluster = " JOIN history_source USING (source) WHERE cluster_name = '" + name + "'";
        assertThat(count("cost_span" + ofCluster)).isZero();
        assertThat(count("cost_hour" + ofCluster))
                .as("the last hour, which is in no day")
                .isOne();
    }

    @Test
    void aTimelineKeepsTheChangeThatWasInForceAtTheCutOff() {
        report(sized(OLD, 1, 0));
        report(sized(OLD.plusSeconds(1), 2, 0));
        report(sized(NOW, 3, 0));

        sweep();

        assertThat(allPages(path + "/timeline?since=2000-01-01T00:00:00Z", "nodes"))
                .containsExactly("2", "3");
    }

    @Test
    void snapshotsAuditAndEventsGoByTheirOwnAge() {
        long before = events.assignPositions().newest();
        UUID id = UUID.fromString(decide(decision(NOW)));
        jdbc.sql("INSERT INTO decision_snapshot VALUES (?, ?, 1, '2001-01-01', 1, '')")
                .params(id, cluster.id())
                .update();
        jdbc.sql(
                        "INSERT INTO audit_event (id, at, actor, kind, name, labels) VALUES (?, '2001-01-01', 'a', 'Cluster', 'c', '{}')")
                .param(id)
                .update();
        jdbc.sql("UPDATE event SET stored_at = '2001-01-01'").update();

        sweep();

        assertThat(count("decision_snapshot WHERE decision_id = '" + id + "'")).isZero();
        assertThat(count("audit_event WHERE id = '" + id + "'")).isZero();
        assertThat(count("event")).isZero();
        assertThat(ids("decisions")).containsExactly(id.toString());
        assertThat(events.range().contains(before)).isFalse();
        assertThat(events.range().contains(before + 1)).isTrue();
    }

    @Test
    void aTimeWithoutItsUnitIsRefused() {
        assertThatThrownBy(() -> new RetentionJob.Settings(Duration.ofMillis(90), KEPT, KEPT, KEPT, KEPT, KEPT))
                .hasMessageContaining("with its unit");
    }

    private Operation started(String node) {
        DecisionRecord decision = decision(OLD, drain("web", node));
        Operation operation = Operation.planned(
                UUID.randomUUID(), decision.id(), decision.actions().get(0), OLD);
        decide(decision, operation);
        return operation.withNextRevision();
    }

    private Operation fail(Operation operation, Instant at) {
        return journal.updateOperation(lease(), operation.moveTo(Step.FAILED, at, "Gone."));
    }

    private void sweep() {
        jdbc.sql("UPDATE retention_round SET due_at = now()").update();
        job().runIfDue();
    }

    private RetentionJob job() {
        return new RetentionJob(
                new RetentionJob.Settings(KEPT, KEPT, KEPT, KEPT, KEPT, KEPT), retention, events, audit);
    }

    private List<String> ids(String list) {
        return allPages("/api/v1/" + list + "?cluster=" + name, "id");
    }

    private int count(String rows) {
        return jdbc.sql("SELECT count(*) FROM " + rows).query(Integer.class).single();
    }
}
