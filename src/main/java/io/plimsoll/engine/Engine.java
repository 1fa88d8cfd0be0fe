package io.plimsoll.engine;

import io.plimsoll.journal.Leases;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a loop running for each registered cluster whose lease this replica can hold. */
public final class Engine implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    /** Replicas never call each other, so this is how soon one learns of a change made through another. */
    private static final Duration POLL_EVERY = Duration.ofSeconds(1);

    private static final Duration RENEW_EVERY = Leases.TIME_TO_LIVE.dividedBy(5);

    private final Ports ports;
    private final Accounts accounts;
    private final SharedLedger ledger;
    private final Map<UUID, ClusterLoop> loops = new ConcurrentHashMap<>();
    private final Job polling;
    private final Job renewal;

    public Engine(Ports ports) {
        this.ports = ports;
        this.accounts = new Accounts(ports);
        this.ledger = new SharedLedger(ports);
        this.polling = new Job("Reading the registry", ports, ports.tasks()::call, this::poll);
        this.renewal = new Job("Renewing leases", ports, ports.tasks()::call, this::renew);
    }

    public void start() {
        polling.runNow();
        renewal.runIn(RENEW_EVERY);
    }

    /** Acts on a change at once, where the next poll would otherwise find it. */
    public void wake(UUID clusterId) {
        ClusterLoop loop = loops.get(clusterId);
        if (loop == null) {
            polling.runNow();
        } else {
            loop.reload();
        }
    }

    /** Leaves open operations as they are stored, for the next owner. */
    @Override
    public synchronized void close() {
        polling.stop();
        renewal.stop();
        loops.values().forEach(ClusterLoop::stop);
        List.copyOf(loops.values()).forEach(this::drop);
    }

    private synchronized void poll(Job job) {
        Map<UUID, Long> revisions = ports.registrations().revisions();
        for (ClusterLoop loop : List.copyOf(loops.values())) {
            if (loop.stopped() || !revisions.containsKey(loop.lease().clusterId())) {
                drop(loop);
            }
        }
        revisions.forEach((clusterId, revision) -> {
            if (!job.stopped() && !loops.containsKey(clusterId)) {
                ports.leases()
                        .acquire(clusterId)
                        .ifPresent(lease -> loops.put(clusterId, new ClusterLoop(lease, ports, accounts, ledger)));
            }
            Optional.ofNullable(loops.get(clusterId)).ifPresent(loop -> loop.expect(revision));
        });
        job.runIn(POLL_EVERY);
    }

    private void renew(Job job) {
        for (ClusterLoop loop : loops.values()) {
            if (!loop.stopped() && !ports.leases().renew(loop.lease())) {
                LOG.warn("Lost the lease on cluster {}", loop.lease().clusterId());
                loop.stop();
            }
        }
        job.runIn(RENEW_EVERY);
    }

    private void drop(ClusterLoop loop) {
        loop.stop();
        loops.remove(loop.lease().clusterId());
        ports.leases().release(loop.lease());
    }
}
