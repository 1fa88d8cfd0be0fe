package io.plimsoll.testing.simulation;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.engine.Engine;
import io.plimsoll.engine.EngineWiring;
import io.plimsoll.engine.concurrent.EngineExecutor;
import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Journal;
import io.plimsoll.journal.Leases;
import io.plimsoll.journal.NoticeStore;
import io.plimsoll.journal.PriceStore;
import io.plimsoll.journal.SnapshotStore;
import io.plimsoll.journal.UsageLedger;
import io.plimsoll.kubernetes.ClusterConnector;
import io.plimsoll.registry.Registrations;
import io.plimsoll.testing.memory.VirtualTime;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Runs one of several engines on the clusters and stores of a simulation. */
public final class Replica {
    private final Simulation world;
    private final String name;
    private final VirtualTime.ProcessExecutor process;
    private final CallInterceptor interceptor = new CallInterceptor();
    private final CallInterceptor database = new CallInterceptor();
    private final Engine engine;
    private final List<Runnable> frozen = new ArrayList<>();
    private boolean paused;
    private boolean cutOff;
    private boolean publishingStalled;
    private int connections;

    /** Starts the replica. The simulation then runs no engine of its own. */
    public Replica(Simulation world, String name) {
        this.world = world;
        this.name = name;
        this.process = world.otherProcess();
        Provider provider = interceptor.tap(Provider.class, world.cloud());
        database.before(call -> {
            if (cutOff) {
                throw new IllegalStateException(new SQLException("Connection refused", "08001"));
            }
        });
        interceptor.after(call -> connections += call.is("connect") ? 1 : call.is("close") ? -1 : 0);
        this.engine = EngineWiring.newEngine(
                world.clock(),
                new Pausable(),
                world::newId,
                new SimpleMeterRegistry(),
                new EngineWiring.Stores(
                        database.tap(Registrations.class, world.registrations()),
                        database.tap(Leases.class, world.leases().replica(name)),
                        database.tap(Journal.class, world.journal()),
                        database.tap(SnapshotStore.class, world.snapshots()),
                        database.tap(UsageLedger.class, world.ledger()),
                        database.tap(CostLedger.class, world.costs()),
                        database.tap(NoticeStore.class, world.notices()),
                        database.tap(PriceStore.class, world.prices())),
                new EngineWiring.Clients(
                        interceptor.tap(ClusterConnector.class, world.connector()),
                        List.of((settings, cluster) -> Optional.of(provider)),
                        new Clouds(
                                List.of((account, budget, clock) ->
                                        Optional.of(world.account().open(provider))),
                                world.clock()),
                        Currency.getInstance("USD")));
        engine.start();
    }

    /** Returns the clusters whose leases it holds, according to the store. */
    public Set<UUID> clusters() {
        return world.leases().currentLeases().owners().entrySet().stream()
                .filter(owner -> owner.getValue().equals(name))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** Returns how many clusters it is connected to. */
    public int connections() {
        return connections;
    }

    /** Returns the interceptor of its calls to clusters and clouds. */
    public CallInterceptor interceptor() {
        return interceptor;
    }

    public CallInterceptor database() {
        return database;
    }

    public void leave() {
        engine.leave();
    }

    public void kill() {
        process.kill();
    }

    /** Freezes or continues the replica, as SIGSTOP and SIGCONT do. */
    public void pause(boolean on) {
        paused = on;
        frozen.forEach(task -> new Pausable().schedule(Duration.ZERO, task));
        frozen.clear();
    }

    public void cutOffFromTheDatabase(boolean on) {
        cutOff = on;
    }

    /** Gives Events, soft taints and status writes no more threads. */
    public void stallPublishing() {
        publishingStalled = true;
    }

    private final class Pausable implements EngineExecutor {
        @Override
        public void schedule(Duration delay, Runnable task) {
            process.schedule(delay, () -> {
                if (paused) {
                    frozen.add(task);
                } else {
                    task.run();
                }
            });
        }

        @Override
        public void execute(Pool pool, Runnable work) {
            if (pool != Pool.PUBLISHING || !publishingStalled) {
                schedule(Duration.ZERO, work);
            }
        }
    }
}
