package io.plimsoll.testing.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.ProviderFactory;
import io.plimsoll.cloud.account.CloudFactory;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.engine.EngineWiring;
import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Journal;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.NoticeStore;
import io.plimsoll.journal.SnapshotStore;
import io.plimsoll.journal.UsageLedger;
import io.plimsoll.kubernetes.ClusterConnector;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.policy.Usage;
import io.plimsoll.sandbox.SandboxAccount;
import io.plimsoll.sandbox.SandboxCloud;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.sandbox.SandboxConnector;
import io.plimsoll.testing.cloud.Rig;
import io.plimsoll.testing.memory.MemoryCostLedger;
import io.plimsoll.testing.memory.MemoryJournal;
import io.plimsoll.testing.memory.MemoryLeases;
import io.plimsoll.testing.memory.MemoryLedger;
import io.plimsoll.testing.memory.MemoryNotices;
import io.plimsoll.testing.memory.MemoryPrices;
import io.plimsoll.testing.memory.MemoryRegistrations;
import io.plimsoll.testing.memory.MemorySnapshots;
import io.plimsoll.testing.memory.VirtualTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Currency;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Runs the whole engine on sandbox clusters and virtual time. Any error that the engine logs fails the test. */
public final class Simulation {
    private static final Duration TICK = Duration.ofSeconds(1);

    private final VirtualTime time = new VirtualTime(Instant.parse("2030-01-07T08:00:00Z"));
    private final MemoryLeases leases = new MemoryLeases(time);
    private final MemoryJournal journal = new MemoryJournal(leases);
    private final MemorySnapshots snapshots = new MemorySnapshots();
    private final MemoryLedger ledger = new MemoryLedger(leases);
    private final MemoryCostLedger costs = new MemoryCostLedger(leases);
    private final MemoryNotices notices = new MemoryNotices();
    private final MemoryRegistrations registrations = new MemoryRegistrations();
    private final SandboxConnector connector = new SandboxConnector(Duration.ZERO);
    private final SandboxCloud cloud = new SandboxCloud();
    private final SandboxAccount account = new SandboxAccount();
    private final MemoryPrices prices = new MemoryPrices();
    private final Set<SandboxCluster> clusters = new LinkedHashSet<>();
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final CallInterceptor interceptor = new CallInterceptor();
    private VirtualTime.ProcessExecutor process;
    private ProviderBackedCloud rigged;
    private Instant downUntil = Instant.MIN;
    private Runnable eachTick = () -> {};
    private boolean errorsExpected;
    private Currency currency = Currency.getInstance("USD");
    private long lastId;
    private int crashes;

    /** Thrown from a hook, it ends the process on the spot, as {@code kill -9} does. A new one then starts. */
    public static final class Crash extends Error {
        private static final long serialVersionUID = 1L;
    }

    public ClusterFixture cluster(String name) {
        return cluster(name, new SandboxCluster(name, time));
    }

    public ClusterFixture cluster(String name, SandboxCluster sandbox) {
        clusters.add(sandbox);
        return new ClusterFixture(this, name, sandbox);
    }

    public void minutes(long count) {
        seconds(count * 60);
    }

    public void seconds(long count) {
        for (long i = 0; i < count; i++) {
            tick();
        }
    }

    /** Runs until the condition holds, for an hour at most. */
    public void until(BooleanSupplier condition) {
        for (int i = 0; i < 3600 && !condition.getAsBoolean(); i++) {
            tick();
        }
        assertThat(condition.getAsBoolean())
                .as("the awaited state, within an hour")
                .isTrue();
    }

    /** Runs on to that time, in steps that are too long for operations to go at their usual pace. */
    public void runTo(Instant end) {
        while (now().isBefore(end)) {
            tick(Collections.min(List.of(Duration.ofSeconds(30), Duration.between(now(), end))));
        }
    }

    /** Moves the clock on with no engine running. The next tick starts one. */
    public void skipTo(Instant later) {
        kill();
        time.advance(Duration.between(now(), later));
    }

    /** Kills the engine, and starts a new one after the given time. */
    public void restartAfter(Duration outage) {
        crashFor(outage);
        seconds(outage.toSeconds());
    }

    /** Kills the engine for the given time, and returns at once. */
    public void crashFor(Duration outage) {
        crashes++;
        kill();
        downUntil = now().plus(outage);
    }

    /** Sets what runs before each tick, including the ticks that pass inside a slow call. */
    public void onTick(Runnable action) {
        eachTick = action;
    }

    /** Gives the lease to another replica, without telling the running engine. */
    public void stealLease(UUID clusterId) {
        leases.acquire(clusterId).ifPresent(leases::release);
        leases.replica("thief").acquire(clusterId);
    }

    public void tolerateErrors() {
        errorsExpected = true;
    }

    /** Uses part of the budgets, as a cluster of another replica would. */
    public void spendElsewhere(Usage usage) {
        Lease lease = leases.replica("other").acquire(newId()).orElseThrow();
        ledger.putIfWithinBudgets(lease, new UsageLedger.Entry(lease.clusterId(), Map.of(), usage), usage, List.of());
    }

    /** Returns the account of the groups that are {@linkplain GroupFixture#launching launching} priced machines. */
    public SandboxAccount account() {
        return account;
    }

    /** Sets the installation's currency, from the engine's next start on. */
    public void countIn(String code) {
        currency = Currency.getInstance(code);
    }

    Currency currency() {
        return currency;
    }

    MemoryPrices prices() {
        return prices;
    }

    public CallInterceptor interceptor() {
        return interceptor;
    }

    public SnapshotStore snapshots() {
        return snapshots;
    }

    public MemoryCostLedger costs() {
        return costs;
    }

    public MeterRegistry meters() {
        return meters;
    }

    public int crashes() {
        return crashes;
    }

    public Instant now() {
        return time.instant();
    }

    /** Lets this fake cloud serve every group that is not the sandbox's own. */
    public void use(Rig rig) {
        rigged = new ProviderBackedCloud(rig);
    }

    public static void crash() {
        throw new Crash();
    }

    public static String nodeOf(Machine machine) {
        return Objects.requireNonNullElse(machine.nodeName(), machine.id());
    }

    ProviderBackedCloud rigged() {
        return rigged;
    }

    public Clock clock() {
        return time;
    }

    UUID newId() {
        return new UUID(0, ++lastId);
    }

    /** Returns the executor for a {@link Replica}. The simulation then runs no engine of its own. */
    VirtualTime.ProcessExecutor otherProcess() {
        downUntil = Instant.MAX;
        return time.newProcess();
    }

    MemoryLeases leases() {
        return leases;
    }

    MemoryLedger ledger() {
        return ledger;
    }

    MemoryJournal journal() {
        return journal;
    }

    MemoryRegistrations registrations() {
        return registrations;
    }

    SandboxConnector connector() {
        return connector;
    }

    SandboxCloud cloud() {
        return cloud;
    }

    private void tick() {
        tick(TICK);
    }

    /** Lets cloud and clusters act once, and then the engine for so long. Called from a hook, it makes that call slow. */
    public void tick(Duration length) {
        eachTick.run();
        cloud.tick();
        if (rigged != null) {
            rigged.tick();
        }
        clusters.forEach(SandboxCluster::tick);
        if (process == null && !now().isBefore(downUntil)) {
            start();
        }
        try {
            time.advance(length);
        } catch (Crash crash) {
            crashes++;
            kill();
        }
        if (!errorsExpected) {
            assertThat(meters.counter("plimsoll.engine.errors").count())
                    .as("errors in the engine's log")
                    .isZero();
        }
    }

    public NoticeStore notices() {
        return notices;
    }

    private void start() {
        process = time.newProcess();
        Provider provider = interceptor.tap(Provider.class, cloud);
        ProviderFactory providers = (settings, cluster) -> Optional.of(
                settings instanceof SandboxCloud.Settings ? provider : interceptor.tap(Provider.class, rigged.open()));
        CloudFactory accounts = (config, budget, clock) -> Optional.of(
                config.settings() instanceof SandboxAccount
                        ? account.open(provider)
                        : interceptor.tap(Cloud.class, (Cloud) rigged.open()));
        EngineWiring.newEngine(
                        time,
                        process,
                        this::newId,
                        meters,
                        new EngineWiring.Stores(
                                registrations,
                                leases,
                                interceptor.tap(Journal.class, journal),
                                interceptor.tap(SnapshotStore.class, snapshots),
                                interceptor.tap(UsageLedger.class, ledger),
                                interceptor.tap(CostLedger.class, costs),
                                interceptor.tap(NoticeStore.class, notices),
                                prices),
                        new EngineWiring.Clients(
                                interceptor.tap(ClusterConnector.class, connector),
                                List.of(providers),
                                new Clouds(List.of(accounts), time),
                                currency))
                .start();
    }

    private void kill() {
        if (process != null) {
            process.kill();
            process = null;
        }
    }
}
