package io.plimsoll.benchmark;

import static io.plimsoll.scenarios.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.plimsoll.controlplane.ControlPlane;
import io.plimsoll.controlplane.ControlPlaneExtension;
import io.plimsoll.controlplane.Role;
import io.plimsoll.controlplane.Workload;
import io.plimsoll.model.decision.Action;
import io.plimsoll.scenarios.ClusterApi;
import io.plimsoll.scenarios.Group;
import io.plimsoll.service.Service;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * How long a lone unschedulable pod waits for its node to be asked for, with the default policy and JVM flags. Both
 * ends are timed by this process's own watches. Run it with {@code mvn verify -Pbenchmark}.
 */
@ExtendWith(ControlPlaneExtension.class)
class ReactionBenchmark {
    private static final int WARM_UPS = 5;
    private static final int MEASURED = 30;

    private final Map<String, Long> unschedulableAt = new ConcurrentHashMap<>();
    private final List<Long> requestedAt = new CopyOnWriteArrayList<>();

    @Test
    void fromUnschedulableToTheRequestForANode(ControlPlane plane, @TempDir Path dataDir) {
        List<Double> seconds = new ArrayList<>();
        String now = plane.admin().nodes().list().getMetadata().getResourceVersion();
        try (Service service = Service.in(dataDir).withDefaultJvmFlags();
                Watch pods = plane.admin().pods().withResourceVersion(now).watch(watcher(this::podChanged));
                Watch nodes = plane.admin().nodes().withResourceVersion(now).watch(watcher(this::nodeChanged))) {
            ClusterApi cluster = new ClusterApi(service.start().client(), "benchmark");
            cluster.client()
                    .put(cluster.path(), Map.of("connection", Map.of("kubeconfig", plane.kubeconfig(Role.values()))))
                    .ok();
            cluster.put(Group.group("workers", 0, 100).sized()).activate().awaitCondition("Authorized", "True");
            cluster.awaitGroupCondition("workers", "CanGrow", "True");

            for (int round = 0; round < WARM_UPS + MEASURED; round++) {
                seconds.add(measure(plane, cluster, round));
            }
        }
        report(seconds);
    }

    private double measure(ControlPlane plane, ClusterApi cluster, int round) {
        String name = "pod-" + round;
        plane.create(Workload.named(name).cpu("3").barePod());
        // Only memory is polled until the node is there, so that the benchmark takes no CPU from the service.
        eventually(() -> assertThat(requestedAt).hasSize(round + 1));
        plane.awaitReady(name, 1);
        eventually(() -> assertThat(cluster.operations("state=SUCCEEDED")).hasSize(round + 1));
        return (requestedAt.get(round) - unschedulableAt.get(name)) / 1e9;
    }

    private void podChanged(Watcher.Action action, Pod pod) {
        if (pod.getStatus().getConditions().stream()
                .anyMatch(condition -> "Unschedulable".equals(condition.getReason()))) {
            unschedulableAt.putIfAbsent(pod.getMetadata().getName(), System.nanoTime());
        }
    }

    private void nodeChanged(Watcher.Action action, Node node) {
        if (action == Watcher.Action.ADDED) {
            requestedAt.add(System.nanoTime());
        }
    }

    private static void report(List<Double> seconds) {
        List<Double> sorted = seconds.stream().skip(WARM_UPS).sorted().toList();
        System.out.printf(
                Locale.ROOT,
                """

                From a lone pod's Unschedulable condition to the request for its node, %d pods after %d warm-ups, %d cores:
                  median  %.3f s  (target: at most 0.4 s)
                  p90     %.3f s
                  max     %.3f s
                  The very first pod after start-up: %.3f s

                """,
                MEASURED,
                WARM_UPS,
                Runtime.getRuntime().availableProcessors(),
                (sorted.get((MEASURED - 1) / 2) + sorted.get(MEASURED / 2)) / 2,
                sorted.get((int) Math.ceil(0.9 * MEASURED) - 1),
                sorted.get(MEASURED - 1),
                seconds.get(0));
    }

    private static <T> Watcher<T> watcher(BiConsumer<Watcher.Action, T> listener) {
        return new Watcher<>() {
            @Override
            public void eventReceived(Action action, T object) {
                listener.accept(action, object);
            }

            @Override
            public void onClose(WatcherException cause) {
                throw new IllegalStateException("A watch of the benchmark ended", cause);
            }
        };
    }
}
