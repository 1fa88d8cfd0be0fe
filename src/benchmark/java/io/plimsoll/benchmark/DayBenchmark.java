package io.plimsoll.benchmark;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.plimsoll.benchmark.contest.Entrant;
import io.plimsoll.benchmark.contest.Table;
import io.plimsoll.benchmark.contest.Targets;
import io.plimsoll.benchmark.live.LiveCluster;
import io.plimsoll.benchmark.live.Mesh;
import io.plimsoll.benchmark.live.Tally;
import io.plimsoll.benchmark.live.Turns;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.market.App;
import io.plimsoll.testing.market.Day;
import io.plimsoll.testing.market.Offer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The bill over a {@link Day} whose services rise and fall, on a real control plane. The day is compressed: a phase
 * lasts two minutes, and the contenders' timers are shortened alike. The usual seeds are ones that the planner was not
 * tuned on.
 */
class DayBenchmark {
    private static final int PHASE_SECONDS = Integer.getInteger("phaseSeconds", 120);
    private static final double MOST_TIMES_THE_FLOOR = 1.2;

    private record Outcome(Day day, Tally.Sums sums, List<Double> phaseRatios) {
        double timesTheFloor() {
            return sums.priceSeconds() / (PHASE_SECONDS * Day.Phase.values().length) / day.meanFloor();
        }

        double evictionsForEachPod() {
            return sums.evictions()
                    / Stream.of(Day.Phase.values())
                            .mapToInt(day::pods)
                            .average()
                            .orElseThrow();
        }

        String phases() {
            return phaseRatios.stream()
                    .map(ratio -> String.format(Locale.ROOT, "%.2f", ratio))
                    .collect(Collectors.joining(" "));
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.3f times the floor (%s), %s", timesTheFloor(), phases(), sums);
        }
    }

    @Test
    void paysLittleMoreThanTheFloor(@TempDir Path folder) throws InterruptedException, ExecutionException {
        List<Entrant> entrants = Entrant.chosenFrom(Entrant.REPLACING, Entrant.PLIMSOLL, Entrant.EVICTING);
        Map<Turns.Turn, Outcome> outcomes = Turns.run("101,102,103", entrants, folder, DayBenchmark::live);

        Table table = new Table(
                "The bill over a day",
                "Seed",
                "Contender",
                "Times the floor",
                "By phase",
                "Pod-seconds waited",
                "Evictions for each pod",
                "Outages");
        Targets targets = new Targets();
        outcomes.forEach((turn, outcome) -> {
            table.row(
                    turn.seed(),
                    turn.entrant().title(),
                    outcome.timesTheFloor(),
                    outcome.phases(),
                    Math.round(outcome.sums().waitedSeconds()),
                    outcome.evictionsForEachPod(),
                    outcome.sums().outages());
            if (turn.entrant() == Entrant.REPLACING) {
                String seed = ", seed " + turn.seed();
                targets.atMost("Times the floor" + seed, outcome.timesTheFloor(), MOST_TIMES_THE_FLOOR)
                        .atMost("Outages" + seed, outcome.sums().outages(), 0);
                Outcome peer = outcomes.get(new Turns.Turn(turn.seed(), Entrant.EVICTING));
                if (peer != null) {
                    targets.atMost("Bill / the peer's" + seed, outcome.timesTheFloor() / peer.timesTheFloor(), 1)
                            .atMost(
                                    "Waiting / the peer's" + seed,
                                    outcome.sums().waitedSeconds() / peer.sums().waitedSeconds(),
                                    1);
                }
            }
        });
        table.print();
        targets.check();
    }

    private static Outcome live(LiveCluster cluster, long seed) {
        Day day = Day.of(seed);
        day.services().forEach(service -> deploy(cluster, service));
        cluster.contender().manage(Offer.CATALOGUE);
        double start = cluster.trial().now();
        Tally.Sums atStart = cluster.tally().sums();
        List<Double> ratios = new ArrayList<>();
        for (Day.Phase phase : Day.Phase.values()) {
            Tally.Sums before = cluster.tally().sums();
            for (App app : day.apps(phase)) {
                cluster.admin()
                        .apps()
                        .deployments()
                        .withName(app.name())
                        .patch(
                                PatchContext.of(PatchType.JSON_MERGE),
                                "{\"spec\": {\"replicas\": %d}}".formatted(app.replicas()));
            }
            cluster.runUntil(start + (ratios.size() + 1) * PHASE_SECONDS);
            ratios.add(cluster.tally().sums().since(before).priceSeconds() / PHASE_SECONDS / day.floor(phase));
        }
        return new Outcome(day, cluster.tally().sums().since(atStart), ratios);
    }

    private static void deploy(LiveCluster cluster, Day.Service service) {
        Workload workload =
                Workload.named(service.name()).cpu(service.milliCpu() + "m").memory(service.memoryMiB() + "Mi");
        Deployment deployment = workload.deployment(0);
        cluster.create(service.sidecar() ? Mesh.inject(deployment) : deployment);
        if (service.disruptionBudget()) {
            cluster.create(workload.maxUnavailable(1));
        }
    }
}
