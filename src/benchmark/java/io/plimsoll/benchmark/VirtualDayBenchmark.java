package io.plimsoll.benchmark;

import io.plimsoll.benchmark.contest.Table;
import io.plimsoll.benchmark.contest.Targets;
import io.plimsoll.testing.market.Day;
import io.plimsoll.testing.market.Pace;
import io.plimsoll.testing.market.VirtualDay;
import io.plimsoll.testing.market.VirtualDay.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * The bill over a day, on virtual time, with {@code replace} on and with the default settings. The planner was tuned on
 * seeds 1 to 20, so this runs others unless {@code -DfirstSeed} and {@code -Ddays} say otherwise.
 */
class VirtualDayBenchmark {
    private static final int FIRST_SEED = Integer.getInteger("firstSeed", 101);
    private static final int DAYS = Integer.getInteger("days", 10);
    private static final List<String> PACES =
            List.of(System.getProperty("paces", "real,compressed,sluggish").split(","));
    private static final Map<String, Pace> BY_NAME =
            Map.of("real", Pace.REAL, "compressed", Pace.COMPRESSED, "sluggish", Pace.COMPRESSED.sluggish());

    private final Table table = new Table(
            "The bill over a day, as a multiple of the floor",
            "Pace",
            "Settings",
            "Day",
            "Worst day",
            "Morning",
            "Peak",
            "Afternoon",
            "Evening",
            "Night",
            "Pod-seconds waited",
            "Evictions a pod",
            "Nodes bought",
            "Rollbacks",
            "Outages in all");

    @Test
    void againstTheFloor() {
        Targets targets = new Targets();
        for (String pace : PACES) {
            List<Outcome> replacing = run(pace, true);
            run(pace, false);
            targets.atMost("Outages, " + pace, sum(replacing, Outcome::outages), 0);
            if (!pace.equals("sluggish")) {
                targets.atMost("Bill / floor, " + pace, sum(replacing, Outcome::ratio) / DAYS, 1.2);
            }
        }
        table.print();
        targets.check();
    }

    private List<Outcome> run(String name, boolean replace) {
        Pace pace = Objects.requireNonNull(BY_NAME.get(name), "The paces are real, compressed and sluggish.");
        List<Outcome> days = LongStream.range(FIRST_SEED, FIRST_SEED + DAYS)
                .mapToObj(seed -> new VirtualDay(seed, pace, policy -> policy.replacing(replace)).run())
                .toList();
        List<Object> cells = new ArrayList<>(List.of(name, replace ? "replace" : "default"));
        cells.add(sum(days, Outcome::ratio) / DAYS);
        cells.add(days.stream().mapToDouble(Outcome::ratio).max().orElseThrow());
        for (Day.Phase phase : Day.Phase.values()) {
            cells.add(sum(days, day -> day.ratio(phase)) / DAYS);
        }
        cells.add(Math.round(sum(days, Outcome::podSecondsWaited) / DAYS));
        cells.add(sum(days, Outcome::evictionsPerPod) / DAYS);
        cells.add(sum(days, Outcome::nodesBought) / DAYS);
        cells.add(sum(days, Outcome::rollbacks) / DAYS);
        cells.add(Math.round(sum(days, Outcome::outages)));
        table.row(cells.toArray());
        return days;
    }

    private static double sum(List<Outcome> days, ToDoubleFunction<Outcome> figure) {
        return days.stream().mapToDouble(figure).sum();
    }
}
