package io.plimsoll.benchmark.live;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.plimsoll.benchmark.contest.Contender;
import io.plimsoll.benchmark.contest.Entrant;
import io.plimsoll.benchmark.contest.Trial;
import io.plimsoll.testing.controlplane.BarePlane;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;

/** One contender's turn on a real control plane of its own, with the controllers running. */
public final class LiveCluster implements AutoCloseable {
    /** Both contenders wait this long where they would by default wait ten minutes. */
    private static final Duration SCALE_DOWN_WAIT = Duration.ofSeconds(5);

    /** A node boots in from one to one and a half times this. */
    private static final int BOOT_MILLIS = 5000;

    private static final Duration POD_START = Duration.ofSeconds(2);
    private static final Duration POD_STOP = Duration.ofSeconds(2);

    private final BarePlane plane = new BarePlane();
    private final Trial trial;
    private final Tally tally;
    private final Contender contender;

    public LiveCluster(Entrant entrant, long seed, Path folder) throws IOException {
        Random random = new Random(seed);
        plane.startControllers().podsTake(POD_START, POD_STOP);
        trial = new Trial(plane, () -> Duration.ofMillis(BOOT_MILLIS + random.nextInt(BOOT_MILLIS / 2 + 1)));
        tally = new Tally(plane.admin(), trial::now);
        contender = entrant.enter(plane, Files.createTempDirectory(folder, entrant.name()));
        contender.shortenTimers(SCALE_DOWN_WAIT);
    }

    public KubernetesClient admin() {
        return plane.admin();
    }

    public Trial trial() {
        return trial;
    }

    public Tally tally() {
        return tally;
    }

    public Contender contender() {
        return contender;
    }

    public void create(HasMetadata... objects) {
        for (HasMetadata object : objects) {
            admin().resource(object).create();
        }
    }

    /** Lets time pass until the trial's clock shows that many seconds. */
    public void runUntil(double seconds) {
        trial.await("second " + seconds, () -> trial.now() >= seconds);
    }

    @Override
    public void close() {
        try (plane;
                trial;
                tally) {
            contender.close();
        }
    }
}
