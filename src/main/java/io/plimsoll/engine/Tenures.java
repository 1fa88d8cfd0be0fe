package io.plimsoll.engine;

import io.plimsoll.cloud.Provider;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.Leases;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The clusters that this replica owns: it renews their leases together, and lets each go by itself. */
final class Tenures {
    static final Duration RENEW_EVERY = Leases.TIME_TO_LIVE.dividedBy(5);

    private static final Logger LOG = LoggerFactory.getLogger(Tenures.class);
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    /** A step that is still not done by then is in the journal as one in doubt, which the next owner settles. */
    private static final Duration LONGEST_WIND_DOWN = Provider.DEADLINE.plusSeconds(10);

    private final Ports ports;
    private final Accounts accounts;
    private final SharedLedger ledger;
    private final Map<UUID, Tenure> byCluster = new ConcurrentSkipListMap<>();
    private final Job renewal;
    private final Job watch;

    Tenures(Ports ports) {
        this.ports = ports;
        this.accounts = new Accounts(ports);
        this.ledger = new SharedLedger(ports);
        this.renewal = new Job("Renewing leases", ports, ports.tasks()::lease, this::renew);
        this.watch = new Job("Watching leases", ports, Runnable::run, this::watch);
    }

    void start() {
        renewal.runIn(RENEW_EVERY);
        watch.runIn(LOOK_EVERY);
    }

    Collection<Tenure> all() {
        return List.copyOf(byCluster.values());
    }

    Optional<Tenure> of(UUID clusterId) {
        return Optional.ofNullable(byCluster.get(clusterId));
    }

    /** False if the lease is not to be had. */
    boolean take(UUID clusterId) {
        Instant askedAt = ports.clock().instant();
        Optional<Lease> lease = ports.leases().acquire(clusterId);
        lease.ifPresent(held -> byCluster.put(clusterId, new Tenure(held, askedAt, ports, accounts, ledger)));
        return lease.isPresent();
    }

    /** Keeps the lease until the work in hand is done and recorded. */
    void handOver(Tenure tenure) {
        if (!tenure.leaving()) {
            tenure.windDown(() -> drop(tenure));
            // By the lease, so that the timer does not keep a whole cluster in memory.
            Lease lease = tenure.lease();
            ports.tasks()
                    .after(
                            LONGEST_WIND_DOWN,
                            () -> of(lease.clusterId())
                                    .filter(still -> still.lease().equals(lease))
                                    .ifPresent(this::drop));
        }
    }

    /** Returns at once. The cluster cannot be taken again until its loop has stopped. */
    void drop(Tenure tenure) {
        if (tenure.end()) {
            ports.tasks().call(() -> {
                try {
                    release(List.of(tenure));
                    tenure.close();
                } finally {
                    byCluster.remove(tenure.lease().clusterId());
                }
            });
        }
    }

    void close() {
        renewal.stop();
        watch.stop();
        Collection<Tenure> left = all();
        left.forEach(Tenure::end);
        release(left);
        left.forEach(Tenure::close);
        byCluster.clear();
    }

    private void renew(Job job) {
        Instant askedAt = ports.clock().instant();
        List<Tenure> lasting = all().stream().filter(Tenure::lasts).toList();
        Set<Lease> renewed =
                ports.leases().renew(lasting.stream().map(Tenure::lease).toList());
        for (Tenure tenure : lasting) {
            if (renewed.contains(tenure.lease())) {
                tenure.renewed(askedAt);
            } else if (tenure.lasts()) {
                LOG.warn("Lost the lease on cluster {}", tenure.lease().clusterId());
                drop(tenure);
            }
        }
        job.runIn(RENEW_EVERY);
    }

    /** It never touches the database, so it runs on time when nothing else does. */
    private void watch(Job job) {
        long lapsed = all().stream()
                .filter(tenure -> !tenure.leaving() && !tenure.lasts())
                .count();
        if (lapsed > 0) {
            LOG.warn("Stopped acting on {} clusters, whose leases were not renewed in time", lapsed);
        }
        all().stream()
                .filter(tenure -> !tenure.lasts() || tenure.loop().stopped())
                .forEach(this::drop);
        job.runIn(LOOK_EVERY);
    }

    private void release(Collection<Tenure> ended) {
        try {
            ended.forEach(tenure -> ports.leases().release(tenure.lease()));
        } catch (RuntimeException failure) {
            LOG.debug("A lease was not released, and will expire", failure);
        }
    }
}
