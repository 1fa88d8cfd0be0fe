package io.plimsoll.engine.concurrent;

import java.time.Duration;

/** Runs the engine's work: on real threads in production, and on virtual time in tests. */
public interface EngineExecutor {
    /** A kind of work, which has its own share of the threads. */
    enum Pool {
        /** Computes, and waits for nothing but the database. */
        PLANNING,
        /** May wait on the network until its deadline. */
        CALLS,
        /** Makes calls that no scaling depends on, and so must never take all the threads for calls. */
        PUBLISHING,
        /** Waits on interruption queues, one call for each account, and so must take no thread from other calls. */
        QUEUES,
        /** Takes and renews leases, and so must not queue behind the calls of clusters that hang. */
        LEASES
    }

    /** Runs a task after a delay. The task must return at once. */
    void schedule(Duration delay, Runnable task);

    void execute(Pool pool, Runnable work);
}
