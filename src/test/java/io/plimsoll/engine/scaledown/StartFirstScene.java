package io.plimsoll.engine.scaledown;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.sandbox.SandboxPods;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.List;

/** Node g-1 stays, since its pod may not be evicted, and has room for what runs on g-2. */
abstract class StartFirstScene {
    final Simulation world = new Simulation();
    final ClusterFixture cluster = world.cluster("c");
    final GroupFixture group = cluster.group("g", 0, 5).size(2);
    final Workload web =
            app("web").deployment().cpu(1).startsIn(Duration.ofSeconds(40)).stopsIn(Duration.ofSeconds(5));
    long fewestReady = Long.MAX_VALUE;
    long mostPods;

    StartFirstScene() {
        cluster.policy(PolicyFixture::noUnneededWait);
        cluster.run(app("anchor").cpu(0.5).consent(EvictionSettings.Consent.NEVER), "g-1");
        world.onTick(() -> {
            fewestReady = Math.min(fewestReady, cluster.ready(web));
            mostPods = Math.max(mostPods, pods().of(web).size());
        });
    }

    void interrupt() {
        group.slice()
                .giveNotice(
                        "g-2",
                        new InterruptionNotice(
                                InterruptionNotice.Kind.SPOT_INTERRUPTION,
                                "It is taken back.",
                                world.now().plusSeconds(120),
                                InterruptionNotice.GroupReplacement.NEVER));
    }

    void assertRestored() {
        assertThat(pods().of(web)).singleElement().satisfies(pod -> {
            assertThat(pod.name()).isEqualTo("web-2");
            assertThat(pod.shape()).isEqualTo(web.shape());
        });
        assertThat(cluster.closedNodes()).isEmpty();
        assertThat(fewestReady).isEqualTo(1);
    }

    double counted(String step) {
        return world.meters()
                .get("plimsoll.start.first.pods")
                .tag("step", step)
                .counter()
                .count();
    }

    boolean nodeIsGone() {
        return !cluster.nodes().contains("g-2") && cluster.noOpenOperations();
    }

    SandboxPods pods() {
        return cluster.sandbox().pods();
    }

    List<Pod> detached() {
        return pods().all().stream().filter(Pod::detached).toList();
    }

    Operation lastDrain() {
        List<Operation> drains = cluster.operations(ActionType.DRAIN);
        return drains.get(drains.size() - 1);
    }
}
