package io.plimsoll.benchmark.contest;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Node;
import io.plimsoll.testing.controlplane.BarePlane;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.jar.Client;
import io.plimsoll.testing.jar.Service;
import io.plimsoll.testing.market.Offer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cluster Autoscaler with {@code least-waste}. It reads its groups only at start-up, so each cluster gets a new process. */
final class PeerContender implements Contender {
    private static final String NAMESPACE = "kube-system";
    private static final String SETTINGS = """
            apiVersion: v1alpha1
            readNodesFrom: configmap
            configmap: {name: kwok-provider-templates}
            nodegroups: {fromNodeLabelKey: %s}
            nodes: {skipTaint: true}
            """.formatted(KwokNode.GROUP_LABEL);

    private final Entrant entrant;
    private final Path binary;
    private final BarePlane plane;
    private final Path folder;
    private final int port = Service.freePort();
    private final String address = "127.0.0.1:" + port;
    private List<String> timerFlags = List.of();
    private @Nullable Process process;

    PeerContender(Entrant entrant, Path binary, BarePlane plane, Path folder) {
        this.entrant = entrant;
        this.binary = binary;
        this.plane = plane;
        this.folder = folder;
    }

    @Override
    public Entrant entrant() {
        return entrant;
    }

    @Override
    public void shortenTimers(Duration wait) {
        String seconds = wait.toSeconds() + "s";
        timerFlags = List.of(
                "--scan-interval=1s",
                "--scale-down-unneeded-time=" + seconds,
                "--scale-down-delay-after-add=" + seconds,
                "--scale-down-delay-after-failure=" + seconds,
                "--unremovable-node-recheck-timeout=" + seconds,
                // Plimsoll gives the scheduler as long to see its taint.
                "--node-delete-delay-after-taint=2s");
    }

    @Override
    public void manage(List<Offer> offers) {
        List<Node> templates =
                offers.stream().map(offer -> Machines.node(offer, offer.name())).toList();
        configure("kwok-provider-config", "config", SETTINGS);
        configure(
                "kwok-provider-templates",
                "templates",
                plane.admin()
                        .getKubernetesSerialization()
                        .asJson(Map.of("apiVersion", "v1", "kind", "List", "items", templates)));
        try {
            process = launch();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        awaitLoops(1);
    }

    /** Kills it, because its kwok provider deletes all nodes on a clean stop. */
    @Override
    public void release() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            // Plimsoll only observes a cluster in which this status is fresh.
            plane.admin()
                    .configMaps()
                    .inNamespace(NAMESPACE)
                    .withName("cluster-autoscaler-status")
                    .delete();
        }
    }

    /** It is compiled ahead of time, so only its caches have to fill. */
    @Override
    public void warmUp() {
        awaitLoops(loops().count() + 1);
    }

    @Override
    public Loops loops() {
        String metrics =
                new Client(URI.create("http://" + address), "").get("/metrics").text();
        return Loops.in(metrics, "cluster_autoscaler_function_duration_seconds", "{function=\"main\"}");
    }

    @Override
    public ProcessHandle process() {
        return Objects.requireNonNull(process).toHandle();
    }

    @Override
    public void close() {
        release();
    }

    private Process launch() throws IOException {
        Path kubeconfig = Files.writeString(folder.resolve("peer.yaml"), plane.kubeconfig());
        ProcessBuilder builder = new ProcessBuilder(
                binary.toString(),
                "--cloud-provider=kwok",
                "--expander=least-waste",
                "--kubeconfig=" + kubeconfig,
                "--address=" + address,
                "--leader-elect=false");
        builder.command().addAll(entrant.flags());
        builder.command().addAll(timerFlags);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "KWOK_PROVIDER_MODE",
                        "local",
                        "POD_NAMESPACE",
                        NAMESPACE,
                        "KUBECONFIG",
                        kubeconfig.toString()));
        Files.createDirectories(log().getParent());
        return builder.redirectErrorStream(true).redirectOutput(log().toFile()).start();
    }

    private Path log() {
        return Path.of("target", "service-logs", entrant.name().toLowerCase(Locale.ROOT) + "-" + port + ".log");
    }

    private void awaitLoops(long count) {
        await("a loop of the peer, logged in " + log())
                .pollInterval(Duration.ofMillis(250))
                .atMost(Duration.ofMinutes(5))
                .failFast("The peer has stopped, see " + log(), () -> !process().isAlive())
                .ignoreException(UncheckedIOException.class)
                .until(() -> loops().count() >= count);
    }

    private void configure(String name, String key, String text) {
        plane.admin()
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(NAMESPACE)
                        .withName(name)
                        .endMetadata()
                        .addToData(key, text)
                        .build())
                .serverSideApply();
    }
}
