package io.plimsoll.kubernetes.client;

import static io.plimsoll.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.cloud.kwok.KwokProviderFactory;
import io.plimsoll.cloud.kwok.KwokSettings;
import io.plimsoll.engine.Engine;
import io.plimsoll.engine.EngineWiring;
import io.plimsoll.engine.concurrent.EngineExecutor;
import io.plimsoll.engine.concurrent.ThreadPools;
import io.plimsoll.journal.LastPass;
import io.plimsoll.kubernetes.ClusterConnector;
import io.plimsoll.kubernetes.InstallationId;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.Headroom;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.policy.FleetRules;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.registry.Registration;
import io.plimsoll.registry.cluster.ClusterEndpoint;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.ControlPlaneExtension;
import io.plimsoll.testing.controlplane.Role;
import io.plimsoll.testing.controlplane.SpareApiServer;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.memory.MemoryCostLedger;
import io.plimsoll.testing.memory.MemoryJournal;
import io.plimsoll.testing.memory.MemoryLeases;
import io.plimsoll.testing.memory.MemoryLedger;
import io.plimsoll.testing.memory.MemoryNotices;
import io.plimsoll.testing.memory.MemoryPrices;
import io.plimsoll.testing.memory.MemoryRegistrations;
import io.plimsoll.testing.memory.MemorySnapshots;
import io.plimsoll.testing.scenario.ClusterSetup;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.PolicyFixture;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs the whole engine on a real API server that restarts, expires watches or sheds requests. It removes a node in
 * the first pass that finds it unneeded.
 */
@ExtendWith(ControlPlaneExtension.class)
class RecoveryIT {
    private static final Policy POLICY = new PolicyFixture()
            .noUnneededWait()
            .parallelDrains(3)
            .scanEvery(Duration.ofMillis(100))
            .build();

    private final UUID clusterId = UUID.randomUUID();
    private final UUID groupId = UUID.randomUUID();
    private final Clock clock = Clock.systemUTC();
    private final MemoryLeases leases = new MemoryLeases(clock);
    private final MemoryJournal journal = new MemoryJournal(leases);
    private final MemoryRegistrations registrations = new MemoryRegistrations();

    /** Covers several faults in one test, because a spare API server is slow to start. */
    @Test
    void removesNothingWhileWatchesExpireOrTheApiServerRestartsAndThenCarriesOn(ControlPlane plane) throws Exception {
        ClusterSetup.nodes(plane, "g", "n1", "n2", "n3");
        plane.create(pinnedTo("n1"), pinnedTo("n2"));
        try (SpareApiServer server = plane.spareApiServer();
                ThreadPools tasks = new ThreadPools();
                Fabric8Connector connector =
                        new Fabric8Connector(new InstallationId("test"), Connections.SHORT_WATCHES);
                Engine engine = newEngine(tasks, connector)) {
            ClusterEndpoint endpoint = new ClusterEndpoint.Direct(
                    Connections.access(plane.withToken(Role.values()).cluster("server", server.url())));
            register(endpoint, 3);
            engine.start();
            eventually(() -> assertThat(report().nodes())
                    .map(NodeVerdict::verdict)
                    .containsOnly(Verdict.BLOCKED)
                    .hasSize(3));

            // The empty node may now go, as far as the engine has seen. By the time that it sees again, another is the
            // empty one.
            server.kill();
            eventually(() -> assertThat(connected()).isEqualTo(Condition.FALSE));
            register(endpoint, 0);
            plane.create(pinnedTo("n3"));
            plane.admin().resource(pinnedTo("n2")).withGracePeriod(0).delete();
            eventually(() -> assertThat(report().summary()
                            .nodeGroups()
                            .get(0)
                            .effectiveBounds()
                            .minSize())
                    .isZero());
            assertThat(journal.operations(clusterId)).isEmpty();
            server.start();
            awaitRemovalOf("n2");

            long lists = server.listsOf("pods");
            server.expireWatches();
            eventually(() -> assertThat(server.listsOf("pods")).isGreaterThan(lists));
            Instant relistedAt = Instant.now();
            eventually(() -> assertThat(report().summary().observedAt()).isAfter(relistedAt));
            awaitRemovalOf("n2");
            plane.admin().resource(pinnedTo("n3")).withGracePeriod(0).delete();
            awaitRemovalOf("n2", "n3");

            assertThat(plane.nodes()).map(node -> node.getMetadata().getName()).containsExactly("n1");
        }
    }

    @Test
    void drainsANodeAndAddsAnotherWhileHalfOfAllRequestsAreShed(ControlPlane plane) {
        ClusterSetup.nodes(plane, "g", "n1", "n2");
        ClusterSetup.replicas(plane, Workload.named("web").cpu("100m"), "n1", "n2");
        plane.awaitReady("web", 2);
        Workload large = Workload.named("large").cpu("2500m");
        try (SheddingProxy proxy = new SheddingProxy(plane.url());
                ThreadPools tasks = new ThreadPools();
                Fabric8Connector connector = new Fabric8Connector(new InstallationId("test"));
                Engine engine = newEngine(tasks, connector)) {

            register(
                    new ClusterEndpoint.Direct(
                            Connections.access(plane.withToken(Role.values()).cluster("server", proxy.url()))),
                    1);
            engine.start();
            await("the scale-down")
                    .atMost(Duration.ofMinutes(2))
                    .untilAsserted(() -> assertThat(plane.nodes())
                            .as("%s %s", report().nodes(), journal.operations(clusterId))
                            .hasSize(1));

            plane.create(large.deployment(2));
            await("the scale-up")
                    .atMost(Duration.ofMinutes(2))
                    .until(() -> plane.nodes().size() == 2);
            plane.awaitReady("large", 2);
            plane.awaitReady("web", 2);

            assertThat(proxy.shed.doubleValue() / proxy.requests.get()).isBetween(0.35, 0.65);
        }
    }

    private static HasMetadata pinnedTo(String node) {
        return Workload.named("on-" + node).on(node).barePod();
    }

    /** Waits until exactly these nodes have been removed, with no other operation of any outcome. */
    private void awaitRemovalOf(String... nodes) {
        eventually(() -> assertThat(journal.operations(clusterId))
                .map(operation -> operation.target().node() + " " + operation.step())
                .isEqualTo(Stream.of(nodes).map(node -> node + " SUCCEEDED").toList()));
    }

    private Report report() {
        Optional<LastPass> standing = journal.lastPass(clusterId);
        assertThat(standing).isPresent();
        return standing.orElseThrow().report();
    }

    private String connected() {
        return new PassResult(List.of(), report()).condition("Connected").status();
    }

    private void register(ClusterEndpoint endpoint, int minSize) {
        GroupSettings group = new GroupSettings(
                groupId,
                "g",
                1,
                Mode.ACTIVE,
                minSize,
                3,
                0,
                null,
                NodeTemplate.UNKNOWN,
                POLICY,
                ScaleDownOptions.NONE,
                null,
                Headroom.NONE,
                List.of(),
                0);
        registrations.put(new Registration(
                new ClusterSettings(clusterId, "prod", Map.of(), 1, Mode.ACTIVE, POLICY),
                0,
                endpoint,
                List.of(new Registration.Group(group, new KwokSettings(), false, null, false)),
                Map.of(),
                List.of(),
                FleetRules.NONE,
                null));
    }

    private Engine newEngine(EngineExecutor tasks, ClusterConnector connector) {
        return EngineWiring.newEngine(
                clock,
                tasks,
                UUID::randomUUID,
                new SimpleMeterRegistry(),
                new EngineWiring.Stores(
                        registrations,
                        leases,
                        journal,
                        new MemorySnapshots(),
                        new MemoryLedger(leases),
                        new MemoryCostLedger(leases),
                        new MemoryNotices(),
                        new MemoryPrices()),
                new EngineWiring.Clients(
                        connector,
                        List.of(new KwokProviderFactory()),
                        new Clouds(List.of(), clock),
                        Currency.getInstance("USD")));
    }
}
