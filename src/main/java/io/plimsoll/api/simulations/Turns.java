package io.plimsoll.api.simulations;

import io.plimsoll.api.ApiException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;

/** Lets only a few simulations run at once, because they share memory and processors with the engine. */
public final class Turns {
    private final Semaphore free;
    private final Duration patience;

    public Turns(int atOnce, Duration patience) {
        this.free = new Semaphore(atOnce, true);
        this.patience = patience;
    }

    public <T> T take(Supplier<T> simulation) {
        try {
            if (!free.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                throw ApiException.of(HttpStatus.TOO_MANY_REQUESTS, "Other simulations are running. Try again.");
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw ApiException.of(HttpStatus.SERVICE_UNAVAILABLE, "The service is stopping. Try again.");
        }
        try {
            return simulation.get();
        } finally {
            free.release();
        }
    }
}
