package io.plimsoll.boot;

import io.plimsoll.engine.Engine;
import io.plimsoll.model.ClusterChanged;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;

/** Starts the engine once all else is up, stops it before the database, and passes the API's changes on to it. */
class EngineLifecycle implements SmartLifecycle {
    private final Engine engine;
    private volatile boolean running;

    EngineLifecycle(Engine engine) {
        this.engine = engine;
    }

    @Override
    public void start() {
        engine.start();
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        engine.close();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @EventListener
    void changed(ClusterChanged change) {
        engine.wake(change.clusterId());
    }
}
