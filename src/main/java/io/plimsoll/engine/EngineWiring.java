package io.plimsoll.engine;

import io.micrometer.core.instrument.MeterRegistry;
import io.plimsoll.cloud.InClusterDiscovery;
import io.plimsoll.cloud.ProviderFactory;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.engine.budget.BudgetReservation;
import io.plimsoll.engine.budget.LedgerCache;
import io.plimsoll.engine.commit.PassCommitter;
import io.plimsoll.engine.commit.SnapshotWriter;
import io.plimsoll.engine.concurrent.EngineExecutor;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.engine.cost.CostMeter;
import io.plimsoll.engine.execution.OperationRunner;
import io.plimsoll.engine.listing.CloudListings;
import io.plimsoll.engine.metrics.ClusterMeters;
import io.plimsoll.engine.ownership.ClusterBalancer;
import io.plimsoll.engine.ownership.FencedConnection;
import io.plimsoll.engine.ownership.FencedJournal;
import io.plimsoll.engine.ownership.OwnedClusters;
import io.plimsoll.engine.price.CloudPrices;
import io.plimsoll.engine.price.ClusterPrices;
import io.plimsoll.engine.publish.ClusterLog;
import io.plimsoll.engine.publish.ClusterReporter;
import io.plimsoll.engine.snapshot.ClusterSession;
import io.plimsoll.engine.snapshot.ClusterView;
import io.plimsoll.engine.snapshot.GroupDiscoveryLoop;
import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Journal;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.Leases;
import io.plimsoll.journal.NoticeStore;
import io.plimsoll.journal.PriceStore;
import io.plimsoll.journal.SnapshotStore;
import io.plimsoll.journal.UsageLedger;
import io.plimsoll.kubernetes.ClusterAccess;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterConnector;
import io.plimsoll.registry.Registrations;
import java.time.Clock;
import java.util.Currency;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** Constructs the engine, and the parts of each cluster's loop. No other class is given more than it uses. */
public record EngineWiring(
        Supplier<UUID> ids,
        MeterRegistry meters,
        Stores stores,
        Clients clients,
        CloudListings listings,
        LedgerCache ledgerCache,
        CloudPrices prices) {
    /** What the engine reads and writes in the database. */
    public record Stores(
            Registrations registrations,
            Leases leases,
            Journal journal,
            SnapshotStore snapshots,
            UsageLedger ledger,
            CostLedger costs,
            NoticeStore notices,
            PriceStore prices) {}

    /**
     * How the engine reaches clusters and clouds.
     *
     * @param inClusterProviders the providers that work through a group's own cluster, such as Cluster API
     * @param currency the one in which prices are counted, and asked for
     */
    public record Clients(
            ClusterConnector connector, List<ProviderFactory> inClusterProviders, Clouds clouds, Currency currency) {}

    public static Engine newEngine(
            Clock clock,
            EngineExecutor executor,
            Supplier<UUID> ids,
            MeterRegistry meters,
            Stores stores,
            Clients clients) {
        TaskScheduler scheduler = new TaskScheduler(clock, executor, meters);
        CloudListings listings =
                new CloudListings(scheduler, clients.clouds(), clients.inClusterProviders(), meters, stores.notices());
        EngineWiring wiring = new EngineWiring(
                ids,
                meters,
                stores,
                clients,
                listings,
                new LedgerCache(stores.ledger(), scheduler),
                new CloudPrices(scheduler, stores.prices(), clients.clouds(), clients.currency(), meters));
        OwnedClusters owned = new OwnedClusters(scheduler, stores.leases(), wiring::newLoop);
        ClusterBalancer balancer = new ClusterBalancer(clock, stores.leases(), stores.journal(), owned);
        return new Engine(scheduler, stores.registrations(), owned, balancer);
    }

    private ClusterLoop newLoop(Lease lease, BooleanSupplier stillOwned, TaskScheduler untagged) {
        ClusterLog log = new ClusterLog(lease.clusterId());
        TaskScheduler scheduler = untagged.withDispatcher((pool, work) -> untagged.execute(pool, log.tagged(work)));
        FencedJournal journal = new FencedJournal(stores.journal(), lease, stillOwned);
        PassTrigger trigger = new PassTrigger(lease.clusterId(), scheduler);
        ClusterView view = newView(journal, stillOwned, scheduler, trigger);
        ClusterReporter reporter = new ClusterReporter(scheduler, view, log, new ClusterMeters(meters));
        PassCommitter committer = new PassCommitter(
                journal,
                new BudgetReservation(lease, stores.ledger(), ledgerCache),
                new SnapshotWriter(lease, stores.snapshots(), scheduler),
                new CostMeter(lease, stores.costs(), scheduler),
                ids);
        return new ClusterLoop(
                trigger,
                view,
                committer,
                new OperationRunner(scheduler, journal, view, reporter, trigger.passTask()),
                new Deregistration(scheduler, journal, stores.ledger(), stores.snapshots(), stores.registrations()),
                reporter);
    }

    private ClusterView newView(
            FencedJournal journal, BooleanSupplier stillOwned, TaskScheduler scheduler, PassTrigger trigger) {
        Function<ClusterAccess, ClusterConnection> connector =
                access -> new FencedConnection(clients.connector().connect(access, trigger), stillOwned);
        GroupDiscoveryLoop discovery = new GroupDiscoveryLoop(
                journal.lease().clusterId(),
                scheduler,
                stores.registrations(),
                clients.clouds(),
                new InClusterDiscovery(clients.inClusterProviders()),
                trigger::changed);
        return new ClusterView(
                journal,
                scheduler,
                stores.registrations(),
                registration ->
                        new ClusterSession(registration, scheduler, clients.clouds(), connector, trigger::changed),
                new ClusterView.CloudSources(listings, discovery, new ClusterPrices(prices, trigger::changed)));
    }
}
