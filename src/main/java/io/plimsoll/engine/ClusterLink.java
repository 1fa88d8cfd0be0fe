package io.plimsoll.engine;

import io.plimsoll.kubernetes.ClusterAccess;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterListener;
import io.plimsoll.kubernetes.ClusterProblem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** One connection to a cluster, with what has been found out about the credentials that it uses. */
final class ClusterLink implements AutoCloseable {
    private static final Duration CHECK_EVERY = Duration.ofMinutes(1);
    private static final Duration RECHECK_AFTER = Duration.ofSeconds(5);

    private final ClusterAccess access;
    private final ClusterConnection connection;
    private final ClusterListener listener;
    private final Instant openedAt;
    private final Job permissionCheck;
    private volatile boolean acting;
    private volatile List<ClusterProblem> missingToDrain = List.of();

    ClusterLink(ClusterAccess access, Ports ports, ClusterListener listener) {
        this.access = access;
        this.listener = listener;
        this.openedAt = ports.clock().instant();
        this.connection = ports.connector().connect(access, listener);
        this.permissionCheck = new Job("Checking permissions", ports, ports.tasks()::call, this::checkPermissions);
    }

    ClusterAccess access() {
        return access;
    }

    ClusterConnection connection() {
        return connection;
    }

    Instant openedAt() {
        return openedAt;
    }

    /** Permissions to drain are asked about only while some group is active, since asking is a POST. */
    void acting(boolean now) {
        acting = now;
        permissionCheck.runNow();
    }

    List<ClusterProblem> missingToDrain() {
        return acting ? missingToDrain : List.of();
    }

    @Override
    public void close() {
        permissionCheck.stop();
        connection.close();
    }

    private void checkPermissions(Job job) {
        if (!acting) {
            return;
        }
        try {
            List<ClusterProblem> missing = connection.missingToDrain();
            if (!missing.equals(missingToDrain)) {
                missingToDrain = missing;
                listener.changed();
            }
            job.runIn(missing.isEmpty() ? CHECK_EVERY : RECHECK_AFTER);
        } catch (ClusterException reportedByTheWatches) {
            job.runIn(RECHECK_AFTER);
        }
    }
}
