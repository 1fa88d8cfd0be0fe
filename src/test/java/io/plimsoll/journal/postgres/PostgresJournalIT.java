package io.plimsoll.journal.postgres;

import static io.plimsoll.journal.JournalEntries.NOW;
import static io.plimsoll.journal.JournalEntries.lastPass;
import static io.plimsoll.journal.JournalEntries.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.Journal;
import io.plimsoll.journal.JournalContract;
import io.plimsoll.journal.LastPass;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.Leases;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.journal.codec.JsonDocuments;
import io.plimsoll.journal.history.DecisionHistory;
import io.plimsoll.journal.history.HistoryFilter;
import io.plimsoll.journal.history.OperationStore;
import io.plimsoll.journal.history.RolloutStore;
import io.plimsoll.journal.report.ReportStore;
import io.plimsoll.journal.report.Timeline;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.testing.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class PostgresJournalIT extends JournalContract {
    private static final HikariDataSource POOL = new HikariDataSource();

    private final JdbcClient jdbc = JdbcClient.create(POOL);
    private final PlatformTransactionManager transactions = new JdbcTransactionManager(POOL);
    private final ReportStore reports = new ReportStore(jdbc);
    private final DecisionHistory decisions = new DecisionHistory(jdbc);

    @BeforeAll
    static void connect() {
        TestDatabase database = TestDatabase.migrated();
        POOL.setJdbcUrl(database.url());
        POOL.setUsername(database.user());
        POOL.setPassword(database.password());
    }

    @AfterAll
    static void disconnect() {
        POOL.close();
    }

    @Override
    protected Journal journal() {
        return new PostgresJournal(
                jdbc,
                new TransactionTemplate(transactions),
                reports,
                decisions,
                new OperationStore(jdbc),
                new RolloutStore(jdbc),
                new Timeline(jdbc));
    }

    @Override
    protected Leases replica(String name) {
        return new PostgresLeases(POOL, name);
    }

    @Override
    protected void elapse(Duration time) {
        jdbc.sql("UPDATE lease_lock SET expired_after = expired_after - make_interval(secs => ?)")
                .param(time.toSeconds())
                .update();
    }

    @Override
    protected List<DecisionRecord> decisions(UUID clusterId) {
        HistoryFilter all = new HistoryFilter(clusterId, null, LabelSelector.EVERYTHING, null, null, null, null, null);
        List<DecisionRecord> found = new ArrayList<>();
        decisions
                .list(all, null, 100)
                .forEach(listed -> found.add(0, listed.entry().value()));
        return found;
    }

    @Test
    void noOneTakesALeaseOverWhileItsHolderIsWriting() {
        Lease lease = acquire("a");

        new TransactionTemplate(transactions).executeWithoutResult(status -> {
            commit(lease, lastPass(NOW));
            CompletableFuture.runAsync(() -> replica("a").release(lease))
                    .orTimeout(1, TimeUnit.MINUTES)
                    .join();

            assertThat(meanwhile(() -> replica("b").acquire(id))).isEmpty();
            assertThat(meanwhile(() -> replica("a").acquire(id))).isEmpty();
        });

        assertThat(acquire("b").epoch()).isGreaterThan(lease.epoch());
    }

    @Test
    void aSlowWriteAndALockedRowHoldUpNoOtherRenewal() {
        Lease writing = acquire("a");
        List<Lease> leases = Stream.generate(
                        () -> replica("a").acquire(UUID.randomUUID()).orElseThrow())
                .limit(300)
                .collect(Collectors.toList());
        Lease locked = leases.get(0);
        leases.add(writing);

        new TransactionTemplate(transactions).executeWithoutResult(status -> {
            commit(writing, lastPass(NOW));
            jdbc.sql("SELECT 1 FROM lease_lock WHERE epoch = ? FOR UPDATE")
                    .param(locked.epoch())
                    .query()
                    .listOfRows();

            assertThat(meanwhile(() -> replica("a").renew(leases)))
                    .hasSize(300)
                    .contains(writing)
                    .doesNotContain(locked);
        });
    }

    @Test
    void aLeaseInTheFormThatEarlierReleasesWriteIsRespectedUntilItExpires() {
        jdbc.sql(
                        "INSERT INTO lease_lock VALUES ('cluster', ?, 'earlier', nextval('lease_epoch'), now() + interval '20s')")
                .param(id.toString())
                .update();

        assertThat(replica("a").acquire(id)).isEmpty();
        elapse(Leases.TIME_TO_LIVE);
        Lease lease = acquire("a");

        assertThat(jdbc.sql("SELECT region || ' ' || client_id || ' ' || epoch FROM lease_lock WHERE lock_key = ?")
                        .param(id.toString())
                        .query(String.class)
                        .list())
                .containsExactly("cluster a " + lease.epoch());
    }

    @Test
    void rowsThatExpiredLongAgoAreDeleted() {
        acquire("a");
        elapse(Duration.ofHours(2));

        replica("b").heartbeat();

        assertThat(jdbc.sql("SELECT lock_key FROM lease_lock")
                        .query(String.class)
                        .list())
                .containsExactly("b");
    }

    /** Runs the work on another thread, and so on a connection of its own. */
    private static <T> T meanwhile(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work)
                .orTimeout(1, TimeUnit.MINUTES)
                .join();
    }

    @Test
    void onlyTheVerdictsThatHaveChangedAreWrittenAgain() {
        Lease lease = acquire("a");
        NodeVerdict same = verdict("same", "web", Verdict.NEEDED);
        LastPass first =
                lastPass(NOW, verdict("changed", "web", Verdict.NEEDED), verdict("gone", "web", Verdict.NEEDED), same);
        LastPass second = lastPass(
                NOW.plusSeconds(1),
                verdict("added", "web", Verdict.STARTING),
                verdict("changed", "web", Verdict.UNNEEDED),
                same);
        commit(lease, first);

        journal().commit(lease, new PassRecord(cluster, second, first, null, List.of(), List.of()));

        assertThat(journal().lastPass(id)).contains(second);
        assertThat(jdbc.sql("""
                        SELECT verdict ->> 'name' FROM report_node JOIN report USING (cluster_id)
                        WHERE cluster_id = ? AND report_node.xmin = report.xmin""").param(id).query(String.class).list()).containsExactlyInAnyOrder("added", "changed");
    }

    @Test
    void onlyClustersThatWerePlannedHaveASummary() {
        commit(acquire("a"), lastPass(NOW));
        UUID neverPlanned = UUID.randomUUID();

        assertThat(reports.summaries(List.of(id, neverPlanned)))
                .isEqualTo(Map.of(id, lastPass(NOW).report().summary()));
        assertThat(reports.summary(neverPlanned)).isEmpty();
        assertThat(reports.summaries(List.of())).isEmpty();
    }

    @Test
    void aDocumentHoldsARecordsComponentsAndNothingThatIsDerivedFromThem() {
        assertThat(JsonDocuments.write(new WithGetters(3))).isEqualTo("{\"size\":3}");
    }

    public record WithGetters(int size) {
        public boolean isEmpty() {
            return size == 0;
        }

        public int getDouble() {
            return 2 * size;
        }
    }
}
