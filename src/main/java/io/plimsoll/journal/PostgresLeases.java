package io.plimsoll.journal;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.integration.jdbc.lock.DefaultLockRepository;
import org.springframework.integration.transaction.PseudoTransactionManager;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * One replica's leases, on Spring Integration's lock repository. Its queries are replaced so that the database's clock
 * judges expiry and each acquisition draws an epoch. They still take the repository's parameters, in its order, and
 * ignore the times among them, which come from the JVM's clock.
 *
 * <p>Every statement commits by itself, so a replica that is paused holds no lock here, and each passes over the rows
 * that are locked, so none waits for another cluster's transaction.
 */
public final class PostgresLeases implements Leases {
    private static final String CLUSTER = "cluster";
    private static final String REPLICA = "replica";
    private static final String EXPIRY = "clock_timestamp() + interval '" + TIME_TO_LIVE.toSeconds() + " seconds'";
    private static final String INSERT = """
            INSERT INTO lease_lock (region, lock_key, client_id, epoch, expired_after)
            SELECT given.region, given.key, given.client, nextval('lease_epoch'), %s
            FROM (VALUES (?, ?, ?, ?, ?)) AS given (region, key, client, jvm_now, jvm_expiry)
            ON CONFLICT DO NOTHING""".formatted(EXPIRY);
    private static final String TAKE_OVER = """
            WITH free AS MATERIALIZED (
                SELECT held.region, held.lock_key, given.client
                FROM lease_lock AS held
                JOIN (VALUES (?, ?, ?, ?, ?, ?)) AS given (client, jvm_expiry, region, key, client_again, jvm_now)
                    ON held.region = given.region AND held.lock_key = given.key
                WHERE held.client_id = given.client OR held.expired_after <= clock_timestamp()
                FOR UPDATE OF held SKIP LOCKED)
            UPDATE lease_lock AS held SET client_id = free.client, epoch = nextval('lease_epoch'), expired_after = %s
            FROM free WHERE held.region = free.region AND held.lock_key = free.lock_key""".formatted(EXPIRY);
    private static final String SET_EXPIRY = """
            WITH mine AS MATERIALIZED (
                SELECT epoch FROM lease_lock
                WHERE epoch = ANY (:epochs) AND client_id = :replica AND expired_after > clock_timestamp()
                FOR NO KEY UPDATE SKIP LOCKED)
            UPDATE lease_lock AS held SET expired_after = clock_timestamp() + make_interval(secs => :seconds)
            FROM mine WHERE held.epoch = mine.epoch
            RETURNING held.lock_key, held.epoch""";
    private static final String SWEEP = """
            DELETE FROM lease_lock WHERE epoch IN (
                SELECT epoch FROM lease_lock WHERE expired_after < clock_timestamp() - interval '1 hour'
                FOR UPDATE SKIP LOCKED)""";

    private final DefaultLockRepository clusters;
    private final DefaultLockRepository replicas;
    private final JdbcClient jdbc;
    private final String replica;

    private record Row(String region, String key, String holder) {}

    public PostgresLeases(DataSource dataSource, String replica) {
        this.jdbc = JdbcClient.create(dataSource);
        this.replica = replica;
        this.clusters = locks(dataSource, replica, CLUSTER);
        this.replicas = locks(dataSource, replica, REPLICA);
    }

    /** It also deletes the rows that removed clusters and former replicas have left. */
    @Override
    public void attend() {
        replicas.acquire(replica, TIME_TO_LIVE);
        jdbc.sql(SWEEP).update();
    }

    @Override
    public void resign() {
        replicas.delete(replica);
    }

    @Override
    public Roster roster() {
        List<Row> rows = jdbc.sql(
                        "SELECT region, lock_key, client_id FROM lease_lock WHERE expired_after > clock_timestamp()")
                .query((row, number) ->
                        new Row(row.getString("region"), row.getString("lock_key"), row.getString("client_id")))
                .list();
        return new Roster(
                replica,
                rows.stream()
                        .filter(row -> row.region().equals(REPLICA))
                        .map(Row::holder)
                        .collect(Collectors.toSet()),
                rows.stream()
                        .filter(row -> row.region().equals(CLUSTER))
                        .collect(Collectors.toMap(row -> UUID.fromString(row.key()), Row::holder)));
    }

    @Override
    public Optional<Lease> acquire(UUID clusterId) {
        if (!clusters.acquire(clusterId.toString(), TIME_TO_LIVE)) {
            return Optional.empty();
        }
        return jdbc.sql("SELECT epoch FROM lease_lock WHERE region = ? AND lock_key = ? AND client_id = ?")
                .params(CLUSTER, clusterId.toString(), replica)
                .query((row, number) -> new Lease(clusterId, row.getLong("epoch")))
                .optional();
    }

    /** In one statement, where the repository would take one for each and knows no epoch. */
    @Override
    public Set<Lease> renew(Collection<Lease> leases) {
        return expireIn(TIME_TO_LIVE, leases);
    }

    /** Deleting the row would wait for a write that holds the fence. */
    @Override
    public void release(Lease lease) {
        expireIn(Duration.ZERO, List.of(lease));
    }

    /** Throws unless the lease is current. Until the caller's transaction ends it can be renewed, but not taken over. */
    static void fence(JdbcClient jdbc, Lease lease) {
        boolean current = jdbc.sql("""
                        SELECT epoch FROM lease_lock
                        WHERE region = ? AND lock_key = ? AND epoch = ? AND expired_after > clock_timestamp()
                        FOR KEY SHARE""")
                .params(CLUSTER, lease.clusterId().toString(), lease.epoch())
                .query(Long.class)
                .optional()
                .isPresent();
        if (!current) {
            throw new LeaseLostException(lease);
        }
    }

    private Set<Lease> expireIn(Duration time, Collection<Lease> leases) {
        return jdbc.sql(SET_EXPIRY)
                .param("epochs", leases.stream().mapToLong(Lease::epoch).toArray())
                .param("replica", replica)
                .param("seconds", time.toSeconds())
                .query((row, number) -> new Lease(UUID.fromString(row.getString("lock_key")), row.getLong("epoch")))
                .set();
    }

    private static DefaultLockRepository locks(DataSource dataSource, String replica, String region) {
        DefaultLockRepository locks = new DefaultLockRepository(dataSource, replica);
        locks.setPrefix("lease_");
        locks.setRegion(region);
        locks.setInsertQuery(INSERT);
        locks.setUpdateQuery(TAKE_OVER);
        locks.setTransactionManager(new PseudoTransactionManager());
        locks.afterPropertiesSet();
        locks.afterSingletonsInstantiated();
        return locks;
    }
}
