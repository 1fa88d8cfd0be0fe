package io.plimsoll.benchmark.live;

import io.plimsoll.benchmark.contest.Entrant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs every contender on every seed. {@code -DatOnce=3} runs that many turns side by side, in place of one. */
public final class Turns {
    public record Turn(long seed, Entrant entrant) {}

    /** What a benchmark does in one turn. */
    public interface Scenario<T> {
        T run(LiveCluster cluster, long seed) throws IOException;
    }

    private Turns() {}

    /** Returns the results in order. {@code -Dseeds=1,2} replaces the usual seeds. */
    public static <T> Map<Turn, T> run(String usualSeeds, List<Entrant> entrants, Path folder, Scenario<T> scenario)
            throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(Integer.getInteger("atOnce", 1));
        try {
            Map<Turn, Future<T>> running = new LinkedHashMap<>();
            for (String text : System.getProperty("seeds", usualSeeds).split(",")) {
                long seed = Long.parseLong(text.strip());
                for (Entrant entrant : entrants) {
                    running.put(new Turn(seed, entrant), pool.submit(() -> {
                        try (LiveCluster cluster = new LiveCluster(entrant, seed, folder)) {
                            T result = scenario.run(cluster, seed);
                            System.out.printf("Seed %d, %s: %s%n", seed, entrant.title(), result);
                            return result;
                        }
                    }));
                }
            }
            Map<Turn, T> results = new LinkedHashMap<>();
            for (var turn : running.entrySet()) {
                results.put(turn.getKey(), turn.getValue().get());
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }
}
