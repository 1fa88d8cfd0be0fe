package io.plimsoll.benchmark.contest;

import io.plimsoll.testing.market.Offer;
import java.time.Duration;
import java.util.List;

/** An autoscaler, which manages one cluster at a time through its kwok provider. */
public interface Contender extends AutoCloseable {
    /** More than any benchmark reaches. */
    int MAX_GROUP_SIZE = 5000;

    /** How many loops have ended, and the time that they took together. */
    record Loops(long count, double seconds) {
        static Loops in(String metrics, String timer, String labels) {
            return new Loops(
                    (long) Series.sum(metrics, timer + "_count" + labels),
                    Series.sum(metrics, timer + "_sum" + labels));
        }
    }

    Entrant entrant();

    /**
     * Sets the waits that are minutes long by default to {@code wait}, and has it look every second, so that a benchmark
     * sees scale-downs within minutes. Call it before {@link #manage}.
     */
    void shortenTimers(Duration wait);

    /** Takes the cluster over, with a group for each offer, and returns once it has read it and may buy. */
    void manage(List<Offer> offers);

    /** Lets go of the cluster, and leaves its nodes. */
    void release();

    /** Returns once its loops are as quick as they will get. */
    void warmUp();

    Loops loops();

    ProcessHandle process();

    @Override
    void close();
}
