package io.plimsoll.engine.snapshot;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.cloud.account.Origins;
import io.plimsoll.engine.concurrent.CoalescingTask;
import io.plimsoll.engine.concurrent.EngineExecutor.Pool;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.kubernetes.ClusterAccess;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.Observation;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.registry.Registration;
import io.plimsoll.registry.cluster.ClusterEndpoint;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connects to one cluster endpoint, refreshes its token if it is managed, and checks the permissions to drain. */
public final class ClusterSession implements AutoCloseable {
    private static final Duration PERMISSION_CHECK_INTERVAL = Duration.ofMinutes(1);
    private static final Duration PERMISSION_RETRY_INTERVAL = Duration.ofSeconds(5);

    private final ClusterEndpoint endpoint;
    private final Function<ClusterAccess, ClusterConnection> connector;
    private final Runnable onChange;
    private final Instant openedAt;
    private final CoalescingTask permissionCheck;
    private final @Nullable ClusterTokenRefresher tokenRefresher;
    private volatile @Nullable ClusterConnection connection;
    private volatile String origin = "";
    private volatile boolean anyGroupActive;
    private volatile List<ClusterProblem> missingPermissions = List.of();
    private volatile Deployments.Access reviewedStartFirst = Deployments.Access.PENDING;

    /** @param onChange is called when a problem with the credentials appears or goes away */
    public ClusterSession(
            Registration registration,
            TaskScheduler scheduler,
            Clouds clouds,
            Function<ClusterAccess, ClusterConnection> connector,
            Runnable onChange) {
        this.endpoint = registration.endpoint();
        this.connector = connector;
        this.onChange = onChange;
        this.openedAt = scheduler.instant();
        this.permissionCheck = scheduler.newTask("Checking permissions", Pool.CALLS, this::checkPermissions);
        if (endpoint instanceof ClusterEndpoint.Managed managed) {
            Cloud cloud = clouds.of(registration.account(managed.cluster().account()));
            this.tokenRefresher = new ClusterTokenRefresher(managed, cloud, scheduler, this::connect, onChange);
        } else {
            this.tokenRefresher = null;
            connect(((ClusterEndpoint.Direct) endpoint).access());
        }
    }

    ClusterEndpoint endpoint() {
        return endpoint;
    }

    /** Throws {@link ClusterException} until the cloud has given a managed cluster's address. */
    ClusterConnection connection() {
        ClusterConnection open = connection;
        if (open == null) {
            throw new ClusterException(tokenProblem()
                    .orElse(new ClusterProblem(
                            ClusterProblem.Kind.UNREACHABLE, "The cloud has not yet given the cluster's address.")));
        }
        return open;
    }

    Observation observe() {
        ClusterConnection open = connection;
        Observation observed = open == null ? new Observation(null, ClusterState.UNREAD, List.of()) : open.observe();
        return new Observation(
                observed.uid(),
                anyGroupActive ? withReviewedAccess(observed.state()) : observed.state(),
                Stream.concat(tokenProblem().stream(), observed.problems().stream())
                        .toList());
    }

    /** Returns a key for the server that answers as this cluster. See {@link Origins}. */
    String origin() {
        return origin;
    }

    Instant openedAt() {
        return openedAt;
    }

    /** Checks the permissions and refreshes the token, since the registration may have changed either. */
    void update(Registration registration) {
        anyGroupActive = registration.groups().stream()
                .anyMatch(group -> group.settings().mode() == Mode.ACTIVE);
        permissionCheck.runNow();
        if (tokenRefresher != null) {
            tokenRefresher.refreshNow();
        }
    }

    List<ClusterProblem> missingDrainPermissions() {
        return anyGroupActive ? missingPermissions : List.of();
    }

    @Override
    public synchronized void close() {
        permissionCheck.stop();
        Optional.ofNullable(tokenRefresher).ifPresent(ClusterTokenRefresher::stop);
        Optional.ofNullable(connection).ifPresent(ClusterConnection::close);
    }

    private synchronized void connect(ClusterAccess access) {
        boolean closed = permissionCheck.stopped();
        if (!closed) {
            Optional.ofNullable(connection).ifPresent(ClusterConnection::close);
            origin = Origins.of(access);
            connection = connector.apply(access);
        }
    }

    /** Lets the review decide whether the role is there. A watch that it allows and that has failed will be tried again. */
    private ClusterState withReviewedAccess(ClusterState state) {
        Deployments watched = state.deploymentsOrUnknown();
        Deployments.Access access = reviewedStartFirst;
        if (state.unread() || watched.access() == access || watched.access() == Deployments.Access.UNKNOWN) {
            return state;
        }
        return state.withDeployments(
                watched.with(access == Deployments.Access.DENIED ? access : Deployments.Access.PENDING));
    }

    private Optional<ClusterProblem> tokenProblem() {
        return Optional.ofNullable(tokenRefresher).flatMap(ClusterTokenRefresher::problem);
    }

    /** Asks only while some group is active, because an access review is a POST and an observed cluster gets none. */
    private void checkPermissions() {
        if (!anyGroupActive) {
            return;
        }
        try {
            List<ClusterProblem> missing = connection().missingDrainPermissions();
            reviewedStartFirst = connection().mayStartFirst() ? Deployments.Access.ALLOWED : Deployments.Access.DENIED;
            if (!missing.equals(missingPermissions)) {
                missingPermissions = missing;
                onChange.run();
            }
            permissionCheck.runIn(missing.isEmpty() ? PERMISSION_CHECK_INTERVAL : PERMISSION_RETRY_INTERVAL);
        } catch (ClusterException failure) {
            // The watches report an outage. Where reviews are forbidden, drains must not wait for one for ever.
            if (failure.problem().kind() == ClusterProblem.Kind.FORBIDDEN) {
                reviewedStartFirst = Deployments.Access.DENIED;
            }
            permissionCheck.runIn(PERMISSION_RETRY_INTERVAL);
        }
    }
}
