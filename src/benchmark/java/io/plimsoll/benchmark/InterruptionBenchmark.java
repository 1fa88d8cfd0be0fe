package io.plimsoll.benchmark;

import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.plimsoll.benchmark.contest.Contender;
import io.plimsoll.benchmark.contest.Entrant;
import io.plimsoll.benchmark.contest.Table;
import io.plimsoll.benchmark.contest.Targets;
import io.plimsoll.benchmark.contest.Trial;
import io.plimsoll.testing.controlplane.BarePlane;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.market.Offer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * How long a doomed node's pods wait for another node to be asked for. The clock runs from just before the node is
 * tainted to the creation of the new node, as this process's own watch sees it.
 */
class InterruptionBenchmark {
    private static final String NOTICE = """
            {"spec": {"taints": [{"key": "aws-node-termination-handler/spot-itn", "effect": "NoSchedule"}]}}""";

    @Test
    void fromASpotNoticeToTheRequestForTheReplacement(@TempDir Path folder) throws IOException {
        int samples = Integer.getInteger("samples", 20);
        List<Double> seconds = new ArrayList<>();
        try (BarePlane plane = new BarePlane().withScheduler();
                Contender plimsoll = Entrant.PLIMSOLL.enter(plane, folder);
                Trial trial = new Trial(plane, () -> Duration.ZERO)) {
            Offer offer = Offer.CATALOGUE.get(0);
            plimsoll.manage(List.of(offer));
            for (int i = 0; i < samples; i++) {
                Workload pod = Workload.named("pod-" + i).cpu(offer.allocatableMilliCpu() - 400 + "m");
                plane.admin().resource(pod.barePod()).create();
            }
            trial.await("each pod to have a node", () -> trial.nodeOfPod().size() == samples);
            for (String node : trial.nodeOfPod().values()) {
                seconds.add(interrupt(plane, trial, node));
            }
        }

        List<Double> sorted = seconds.stream().sorted().toList();
        double median = (sorted.get((samples - 1) / 2) + sorted.get(samples / 2)) / 2;
        Table table = new Table(
                "Seconds from a spot notice to the request for another node", "Samples", "Median", "Slowest", "First");
        table.row(samples, median, sorted.get(samples - 1), seconds.get(0));
        table.print();
        new Targets().atMost("Median", median, 1).check();
    }

    private static double interrupt(BarePlane plane, Trial trial, String node) {
        // A group has one unconfirmed write at a time, so each sample lets the one before be listed.
        double restUntil = trial.now() + 1;
        trial.await("the next sample", () -> trial.now() >= restUntil);
        int bought = trial.purchases().size();
        double from = trial.now();
        plane.admin().nodes().withName(node).patch(PatchContext.of(PatchType.JSON_MERGE), NOTICE);
        trial.await("the replacement", () -> trial.purchases().size() > bought);
        return trial.purchases().get(bought).at() - from;
    }
}
