package io.plimsoll.engine.concurrent;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the engine on real threads: one for timers, two for leases, a few for planning, up to 160 for calls, and one
 * for each interruption queue.
 */
public final class ThreadPools implements EngineExecutor, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ThreadPools.class);

    /** There are more than cores, so that passes which wait on slow transactions leave threads for the others. */
    private static final int PLANNING_THREADS = Runtime.getRuntime().availableProcessors() + 6;

    private static final int MAX_CALLS = 160;
    private static final int MAX_PUBLISHING_CALLS = 64;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(threads("timer"));
    private final ExecutorService leases = Executors.newFixedThreadPool(2, threads("lease"));
    private final ExecutorService planners = Executors.newFixedThreadPool(PLANNING_THREADS, threads("plan"));
    private final ExecutorService callers = Executors.newCachedThreadPool(threads("call"));
    private final BoundedExecutor calls = new BoundedExecutor(work -> submit(callers, work), MAX_CALLS);
    private final BoundedExecutor publishing = new BoundedExecutor(calls, MAX_PUBLISHING_CALLS);

    private static final class EngineThread extends Thread {
        EngineThread(Runnable work, String name) {
            super(work, name);
            setDaemon(true);
        }
    }

    /** Returns whether the calling thread is one of the engine's. */
    public static boolean ownsCurrentThread() {
        return Thread.currentThread() instanceof EngineThread;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A task reports its own failure.
    public void schedule(Duration delay, Runnable task) {
        if (!timer.isShutdown()) {
            timer.schedule(() -> runLoggingFailure(task), delay.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public void execute(Pool pool, Runnable work) {
        switch (pool) {
            case PLANNING -> submit(planners, work);
            case CALLS -> calls.execute(work);
            case PUBLISHING -> publishing.execute(work);
            case QUEUES -> submit(callers, work);
            case LEASES -> submit(leases, work);
        }
    }

    @Override
    public void close() {
        List.of(timer, leases, planners, callers).forEach(ExecutorService::shutdownNow);
    }

    /** Logs a scheduled task's failure, which would otherwise end up in a future that nobody reads. */
    private static void runLoggingFailure(Runnable task) {
        try {
            task.run();
        } catch (RejectedExecutionException closing) {
            LOG.debug("A task came due during shutdown", closing);
        } catch (RuntimeException | Error failure) {
            LOG.error("A timer's task failed", failure);
        }
    }

    private static void submit(ExecutorService pool, Runnable work) {
        if (!pool.isShutdown()) {
            pool.execute(work);
        }
    }

    private static ThreadFactory threads(String purpose) {
        AtomicInteger count = new AtomicInteger();
        return work -> new EngineThread(work, "plimsoll-" + purpose + "-" + count.incrementAndGet());
    }
}
