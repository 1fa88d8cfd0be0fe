package io.plimsoll.benchmark.contest;

import static io.plimsoll.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.plimsoll.testing.controlplane.BarePlane;
import io.plimsoll.testing.jar.Service;
import io.plimsoll.testing.market.Offer;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.KwokGroup;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The built jar with its embedded PostgreSQL and the default policy. One process serves all of a turn's clusters. */
public final class PlimsollContender implements Contender {
    private static final int WARM_UP_PASSES = Integer.getInteger("warmUpPasses", 200);

    private final Entrant entrant;
    private final Map<String, Object> policy = new HashMap<>();
    private final Map<String, Object> scaleDown = new HashMap<>();
    private final BarePlane plane;
    private final Service service;
    private final ClusterClient cluster;

    PlimsollContender(Entrant entrant, BarePlane plane, Path folder, String... jvmFlags) {
        this.entrant = entrant;
        policy.put("scaleDown", scaleDown);
        if (entrant == Entrant.REPLACING) {
            scaleDown.put("replace", true);
        }
        this.plane = plane;
        service = Service.in(folder.resolve("plimsoll")).withJvmFlags(jvmFlags);
        try {
            cluster = new ClusterClient(service.start().client(), "benchmark");
        } catch (RuntimeException | AssertionError e) {
            service.close();
            throw e;
        }
    }

    @Override
    public Entrant entrant() {
        return entrant;
    }

    @Override
    public void shortenTimers(Duration wait) {
        policy.put("scanInterval", "1s");
        scaleDown.put("unneededFor", wait.toSeconds() + "s");
        scaleDown.put("delayAfterScaleUp", wait.toSeconds() + "s");
    }

    @Override
    public void manage(List<Offer> offers) {
        cluster.client()
                .put(cluster.path(), Map.of("connection", Map.of("kubeconfig", plane.kubeconfig()), "policy", policy))
                .ok();
        cluster.put(offers.stream().map(PlimsollContender::group).toArray(KwokGroup[]::new));
        // It only observes until it knows all the groups, as the peer does from its start.
        offers.forEach(offer -> cluster.awaitGroupCondition(offer.name(), "CanGrow", "True"));
        cluster.activate().awaitCondition("Authorized", "True");
    }

    @Override
    public void release() {
        assertThat(cluster.client().delete(cluster.path()).status()).isEqualTo(204);
        eventually(() -> assertThat(cluster.metrics()).doesNotContain("plimsoll_passes_total{"));
    }

    /** Runs in seconds the passes that would take half an hour, so that the JVM has compiled them. */
    @Override
    public void warmUp() {
        String usual = cluster.get().at("/status/effectivePolicy/scanInterval").asString();
        long until = loops().count() + WARM_UP_PASSES;
        cluster.policy("scanInterval", "100ms");
        await("the warm-up")
                .pollInterval(Duration.ofSeconds(1))
                .atMost(Duration.ofMinutes(5))
                .until(() -> loops().count() >= until);
        cluster.policy("scanInterval", usual).awaitCondition("Authorized", "True");
        cluster.awaitPasses(1);
    }

    @Override
    public Loops loops() {
        return Loops.in(cluster.metrics(), "plimsoll_pass_duration_seconds", "");
    }

    @Override
    public ProcessHandle process() {
        return service.process();
    }

    public ProcessHandle database() {
        return service.postmaster().orElseThrow();
    }

    /** How many it has in its groups. */
    public int nodes() {
        return (int) Series.sum(cluster.metrics(), "plimsoll_node_group_size{");
    }

    @Override
    public void close() {
        try (service) {
            if (Trial.TRACE && cluster.client().get(cluster.path()).status() == 200) {
                cluster.operations().forEach(operation -> System.out.println("operation " + operation));
                cluster.nodes().values().forEach(node -> System.out.println("node " + node));
            }
        }
    }

    private static KwokGroup group(Offer offer) {
        return KwokGroup.group(offer.name(), 0, MAX_GROUP_SIZE)
                .with("hourlyPrice", offer.hourlyPrice())
                .template(
                        "allocatable",
                        Map.of(
                                "cpu",
                                offer.allocatableMilliCpu() + "m",
                                "memory",
                                offer.allocatableMemoryMiB() + "Mi",
                                "pods",
                                String.valueOf(Offer.PODS)));
    }
}
