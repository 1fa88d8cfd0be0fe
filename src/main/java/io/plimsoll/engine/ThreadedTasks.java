package io.plimsoll.engine;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Tasks on real threads: one for timers, one per core for planning, and a bounded number for the network. */
public final class ThreadedTasks implements Tasks, AutoCloseable {
    private static final int MOST_CALLERS = 200;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(threads("timer"));
    private final ExecutorService planners =
            Executors.newFixedThreadPool(Math.max(2, Runtime.getRuntime().availableProcessors()), threads("plan"));
    private final ExecutorService callers = Executors.newCachedThreadPool(threads("call"));
    private final Lane calls = new Lane(callers, MOST_CALLERS);

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A task fails only when it hands work to a pool that is shut down.
    public void after(Duration delay, Runnable task) {
        if (!timer.isShutdown()) {
            timer.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public void plan(Runnable work) {
        planners.execute(work);
    }

    @Override
    public void call(Runnable work) {
        calls.execute(work);
    }

    @Override
    public void close() {
        timer.shutdownNow();
        planners.shutdownNow();
        callers.shutdownNow();
    }

    private static CustomizableThreadFactory threads(String job) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory("plimsoll-" + job + "-");
        factory.setDaemon(true);
        return factory;
    }
}
