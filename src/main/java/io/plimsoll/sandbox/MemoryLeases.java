package io.plimsoll.sandbox;

import io.plimsoll.journal.Lease;
import io.plimsoll.journal.LeaseLostException;
import io.plimsoll.journal.Leases;
import io.plimsoll.journal.Roster;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One replica's leases, over a store in memory that expires them by the given clock. */
public final class MemoryLeases implements Leases {
    private final Store store;
    private final String replica;

    /** The first replica of a new store. */
    public MemoryLeases(Clock clock) {
        this(new Store(clock), "first");
    }

    private MemoryLeases(Store store, String replica) {
        this.store = store;
        this.replica = replica;
    }

    /** Another replica over the same store. Under a name used before, it is that replica after a restart. */
    public MemoryLeases replica(String name) {
        return new MemoryLeases(store, name);
    }

    @Override
    public void attend() {
        synchronized (store) {
            store.attendsUntil.put(replica, store.clock.instant().plus(TIME_TO_LIVE));
        }
    }

    @Override
    public void resign() {
        synchronized (store) {
            store.attendsUntil.remove(replica);
        }
    }

    @Override
    public Roster roster() {
        synchronized (store) {
            Instant now = store.clock.instant();
            store.attendsUntil.values().removeIf(until -> !now.isBefore(until));
            Map<UUID, String> owners = new HashMap<>();
            store.holds.keySet().forEach(id -> live(id).ifPresent(hold -> owners.put(id, hold.replica())));
            return new Roster(replica, Set.copyOf(store.attendsUntil.keySet()), owners);
        }
    }

    @Override
    public Optional<Lease> acquire(UUID clusterId) {
        synchronized (store) {
            if (live(clusterId).filter(hold -> !hold.replica().equals(replica)).isPresent()) {
                return Optional.empty();
            }
            store.lastEpoch++;
            Lease lease = new Lease(clusterId, store.lastEpoch);
            hold(lease);
            return Optional.of(lease);
        }
    }

    @Override
    public Set<Lease> renew(Collection<Lease> leases) {
        synchronized (store) {
            Set<Lease> renewed = leases.stream().filter(this::mine).collect(Collectors.toSet());
            renewed.forEach(this::hold);
            return renewed;
        }
    }

    @Override
    public void release(Lease lease) {
        synchronized (store) {
            if (mine(lease)) {
                store.holds.remove(lease.clusterId());
            }
        }
    }

    /** Runs a write while no one can take the lease over. */
    <T> T fenced(Lease lease, Supplier<T> write) {
        synchronized (store) {
            if (current(lease).isEmpty()) {
                throw new LeaseLostException(lease);
            }
            return write.get();
        }
    }

    private void hold(Lease lease) {
        store.holds.put(
                lease.clusterId(),
                new Hold(replica, lease.epoch(), store.clock.instant().plus(TIME_TO_LIVE)));
    }

    private boolean mine(Lease lease) {
        return current(lease).filter(hold -> hold.replica().equals(replica)).isPresent();
    }

    private Optional<Hold> current(Lease lease) {
        return live(lease.clusterId()).filter(hold -> hold.epoch() == lease.epoch());
    }

    private Optional<Hold> live(UUID clusterId) {
        return Optional.ofNullable(store.holds.get(clusterId))
                .filter(hold -> store.clock.instant().isBefore(hold.expiresAt()));
    }

    private record Hold(String replica, long epoch, Instant expiresAt) {}

    private static final class Store {
        private final Clock clock;
        private final Map<UUID, Hold> holds = new HashMap<>();
        private final Map<String, Instant> attendsUntil = new HashMap<>();
        private long lastEpoch;

        Store(Clock clock) {
            this.clock = clock;
        }
    }
}
