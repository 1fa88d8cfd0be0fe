package io.plimsoll.scenarios;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.jar.JsonValues.deeds;
import static io.plimsoll.testing.jar.JsonValues.text;
import static io.plimsoll.testing.jar.JsonValues.texts;
import static io.plimsoll.testing.scenario.KwokGroup.group;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.jar.JsonValues;
import io.plimsoll.testing.jar.Service;
import io.plimsoll.testing.jar.SharedService;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.ClusterSetup;
import io.plimsoll.testing.scenario.RecordedState;
import io.plimsoll.testing.scenario.Recording;
import io.plimsoll.testing.scenario.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** One test, because a restart is slow. */
@Scenario
class CrashIT {
    @Test
    void aKillLosesNoDrainNoHistoryAndNoLearntTemplate(
            ControlPlane plane, Service service, ClusterClient cluster, Recording recording) {
        setScene(plane);
        RecordedState before = RecordedState.now(plane);
        recording.begin();
        cluster.register()
                .policy("scaleDown.maxParallelDrains", 4)
                .put(
                        group("g", 1, 5),
                        group("labelled", 0, 3),
                        group("tainted", 0, 3).sized().tainted("reserved"))
                .activate();
        eventually(() -> assertThat(texts(cluster.operations("state=SUCCEEDED"), "/node"))
                .containsExactlyInAnyOrder("l1", "t1"));
        JsonNode toFinish = cluster.awaitDrainWaiting("n3", "POD_STOPPING");
        JsonNode toRestore = cluster.awaitDrainWaiting("n4", "POD_STOPPING");
        List<JsonNode> decisions = cluster.decisions();
        List<JsonNode> ended = cluster.operations("state=SUCCEEDED");

        service.kill();
        SharedService.assertClean(service.log(), service);
        plane.create(Workload.named("late").on("n4").barePod());
        service.start();

        assertThat(text(resumed(cluster, toRestore), "/state")).isEqualTo("CANCELLED");
        // The soft taint from its time as an unneeded node is lifted apart from the drain.
        eventually(() -> assertThat(RecordedState.now(plane).node("n4"))
                .usingRecursiveComparison()
                .comparingOnlyFields("spec", "metadata.labels", "metadata.annotations")
                .isEqualTo(before.node("n4")));
        eventually(() -> assertThat(cluster.group("g").at("/status/sizes").toString())
                .isEqualTo("{\"target\":4,\"ready\":3,\"arriving\":0,\"unready\":0,\"draining\":1}"));

        plane.kubelet().release();
        JsonNode finished = resumed(cluster, toFinish);
        assertThat(text(finished, "/state")).as("%s", finished).isEqualTo("SUCCEEDED");
        assertThat(texts(finished.path("steps"), "/step")).containsOnlyOnce("DELETE_SENT");
        assertThat(RecordedState.now(plane).nodeNames()).containsExactly("n1", "n2", "n4");
        plane.awaitReady("web", 2);
        assertThat(cluster.decisions())
                .map(JsonValues::withoutCostsChanged)
                .startsWith(
                        decisions.stream().map(JsonValues::withoutCostsChanged).toArray(JsonNode[]::new));
        assertThat(cluster.operations()).containsAll(ended).hasSize(4);
        assertThat(recording.moments())
                .allMatch(moment -> moment.node("n1").equals(before.node("n1")), "a person's cordon is left alone");

        growsByTheLabelThatOnlyARemovedNodeHad(plane, cluster);
        growsOnceTheTaintIsOffTheTemplate(plane, cluster);
    }

    private static void setScene(ControlPlane plane) {
        plane.create(
                KwokNode.named("n1").group("g").cordoned().build(),
                KwokNode.named("l1").group("labelled").label("x", "y").build(),
                KwokNode.named("t1")
                        .group("tainted")
                        .taint("reserved", "true", "NoSchedule")
                        .build());
        ClusterSetup.nodes(plane, "g", "n2", "n3", "n4");
        plane.create(
                Workload.named("pinned-1").on("n1").barePod(),
                Workload.named("pinned-2").on("n2").barePod());
        ClusterSetup.replicas(
                plane,
                ClusterSetup.slowToStop(Workload.named("web").cpu("1").nodeSelector(KwokNode.GROUP_LABEL, "g")),
                "n3",
                "n4");
        plane.kubelet().holdTermination(pod -> true);
    }

    /** The operation at its end, which must still begin with the steps that it had before the kill. */
    private static JsonNode resumed(ClusterClient cluster, JsonNode interrupted) {
        JsonNode operation = cluster.awaitEnd(interrupted);
        assertThat(operation.path("steps"))
                .startsWith(interrupted.path("steps").valueStream().toArray(JsonNode[]::new));
        assertThat(texts(cluster.decisions(), "/id")).contains(text(operation, "/decisionId"));
        return operation;
    }

    private static void growsByTheLabelThatOnlyARemovedNodeHad(ControlPlane plane, ClusterClient cluster) {
        plane.create(Workload.named("choosy").cpu("1").nodeSelector("x", "y").deployment(1));

        plane.awaitReady("choosy", 1);
        assertThat(deeds(cluster.operations("action=GROW"))).containsExactly("GROW labelled 1");
    }

    private static void growsOnceTheTaintIsOffTheTemplate(ControlPlane plane, ClusterClient cluster) {
        plane.create(Workload.named("intolerant")
                .cpu("1")
                .nodeSelector(KwokNode.GROUP_LABEL, "tainted")
                .deployment(1));
        eventually(() -> assertThat(cluster.pendingPods())
                .anySatisfy(pods -> assertThat(JsonValues.reasons(pods.path("reasons")))
                        .contains("UNTOLERATED_TAINT NodeGroup tainted")));

        cluster.put(group("tainted", 0, 3).sized());

        plane.awaitReady("intolerant", 1);
        assertThat(deeds(cluster.operations("action=GROW"))).containsExactly("GROW labelled 1", "GROW tainted 1");
    }
}
