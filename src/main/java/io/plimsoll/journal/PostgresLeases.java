package io.plimsoll.journal;

import java.util.Optional;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.integration.jdbc.lock.DefaultLockRepository;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.PlatformTransactionManager;

/**
 * One replica's leases, on Spring Integration's lock repository. Its queries are replaced so that the database's clock
 * judges expiry and each acquisition draws an epoch. They still take the repository's parameters, in its order, and
 * ignore the times among them, which come from the JVM's clock.
 */
public final class PostgresLeases implements Leases {
    private static final String REGION = "cluster";
    private static final String EXPIRY = "clock_timestamp() + interval '" + TIME_TO_LIVE.toSeconds() + " seconds'";

    private static final String INSERT = """
            INSERT INTO lease_lock (region, lock_key, client_id, epoch, expired_after)
            SELECT given.region, given.key, given.client, nextval('lease_epoch'), %s
            FROM (VALUES (?, ?, ?, ?, ?)) AS given (region, key, client, jvm_now, jvm_expiry)
            ON CONFLICT DO NOTHING""".formatted(EXPIRY);

    private static final String TAKE_OVER = """
            UPDATE lease_lock AS held SET client_id = given.client, epoch = nextval('lease_epoch'), expired_after = %s
            FROM (VALUES (?, ?, ?, ?, ?, ?)) AS given (client, jvm_expiry, region, key, client_again, jvm_now)
            WHERE held.region = given.region AND held.lock_key = given.key
              AND (held.client_id = given.client OR held.expired_after <= clock_timestamp())""".formatted(EXPIRY);

    private static final String RENEW = """
            UPDATE lease_lock AS held SET expired_after = %s
            FROM (VALUES (?, ?, ?, ?)) AS given (jvm_expiry, region, key, client)
            WHERE held.region = given.region AND held.lock_key = given.key
              AND held.client_id = given.client AND held.expired_after > clock_timestamp()""".formatted(EXPIRY);

    private final DefaultLockRepository locks;
    private final JdbcClient jdbc;
    private final String replica;

    public PostgresLeases(DataSource dataSource, PlatformTransactionManager transactions, String replica) {
        this.jdbc = JdbcClient.create(dataSource);
        this.replica = replica;
        this.locks = new DefaultLockRepository(dataSource, replica);
        locks.setPrefix("lease_");
        locks.setRegion(REGION);
        locks.setInsertQuery(INSERT);
        locks.setUpdateQuery(TAKE_OVER);
        locks.setRenewQuery(RENEW);
        locks.setTransactionManager(transactions);
        locks.afterPropertiesSet();
        locks.afterSingletonsInstantiated();
    }

    @Override
    public Optional<Lease> acquire(UUID clusterId) {
        return locks.acquire(clusterId.toString(), TIME_TO_LIVE) ? held(clusterId) : Optional.empty();
    }

    @Override
    public boolean renew(Lease lease) {
        return isLatest(lease) && locks.renew(lease.clusterId().toString(), TIME_TO_LIVE);
    }

    @Override
    public void release(Lease lease) {
        if (isLatest(lease)) {
            locks.delete(lease.clusterId().toString());
        }
    }

    /** Throws unless the lease is current. No one can take it over until the caller's transaction ends. */
    static void fence(JdbcClient jdbc, Lease lease) {
        boolean current = jdbc.sql("""
                        SELECT epoch FROM lease_lock
                        WHERE region = ? AND lock_key = ? AND epoch = ? AND expired_after > clock_timestamp()
                        FOR SHARE""")
                .params(REGION, lease.clusterId().toString(), lease.epoch())
                .query(Long.class)
                .optional()
                .isPresent();
        if (!current) {
            throw new LeaseLostException(lease);
        }
    }

    /** The repository knows holders only, and this replica may have acquired the cluster again since. */
    private boolean isLatest(Lease lease) {
        return held(lease.clusterId()).filter(lease::equals).isPresent();
    }

    private Optional<Lease> held(UUID clusterId) {
        return jdbc.sql("SELECT epoch FROM lease_lock WHERE region = ? AND lock_key = ? AND client_id = ?")
                .params(REGION, clusterId.toString(), replica)
                .query((row, number) -> new Lease(clusterId, row.getLong("epoch")))
                .optional();
    }
}
